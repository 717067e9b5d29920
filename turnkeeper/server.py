"""uvicorn, set up for Turnkeeper."""

import gc
import socket
import sys
from collections.abc import Callable
from importlib import import_module

import uvicorn
from django.conf import settings

from campaign.live import hub


class Server(uvicorn.Server):
    def __init__(self, on_ready: Callable[[], object]) -> None:
        super().__init__(
            uvicorn.Config(
                "turnkeeper.asgi:application",
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=settings.ACCESS_LOG,
                proxy_headers=bool(settings.TRUSTED_PROXIES),
                forwarded_allow_ips=settings.TRUSTED_PROXIES,
                server_header=False,
                timeout_graceful_shutdown=2,
            )
        )
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to finish, and a live stream never does.
        hub.close_all()
        await super().shutdown(sockets)


def tune_the_process() -> None:
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    # What is loaded by now stays, and walking it in every full collection would stall play.
    gc.freeze()
    # While a thread draws the GM's panel, the loop waits this long for each step of sending the
    # players' updates. Python's own interval is 5 ms.
    sys.setswitchinterval(0.001)
