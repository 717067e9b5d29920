"""uvicorn, set up for Turnkeeper."""

import socket
from collections.abc import Callable

import uvicorn

from campaign.live import hub


class Server(uvicorn.Server):
    def __init__(self, on_ready: Callable[[], object]) -> None:
        super().__init__(
            uvicorn.Config(
                "turnkeeper.asgi:application",
                lifespan="off",
                ws="none",
                log_config=None,
                # Invitations and sign-in links carry their tokens in the path.
                access_log=False,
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
