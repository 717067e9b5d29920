"""Refuses a request that is too large. Django would first copy all of it to the disk."""

from collections.abc import Awaitable, Callable
from typing import Any

# Above any picture, so that a picture's own refusal can say what to do about it.
MOST_MEGABYTES = 32
IMPORT_PATH, MOST_IMPORT_MEGABYTES = "/import/", 512

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]


class TooLarge(Exception):
    def __init__(self, megabytes: int) -> None:
        super().__init__(f"That is too large to send: the limit is {megabytes} MB.")

    async def answer(self, send: Send) -> None:
        headers = [(b"content-type", b"text/plain; charset=utf-8")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": str(self).encode()})


def limited(scope: dict[str, Any], receive: Receive) -> Receive:
    """A `receive` that raises TooLarge: at once if the length is stated, or else on passing it."""
    megabytes = MOST_IMPORT_MEGABYTES if scope["path"] == IMPORT_PATH else MOST_MEGABYTES
    stated, received = int(dict(scope["headers"]).get(b"content-length", 0)), 0
    if stated > megabytes * 2**20:
        raise TooLarge(megabytes)

    async def counting() -> dict[str, Any]:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > megabytes * 2**20:
            raise TooLarge(megabytes)
        return message

    return counting
