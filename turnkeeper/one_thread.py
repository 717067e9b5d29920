from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def middleware(get_response: Handler) -> Handler:
    """Goes last. It isn't async, so Django runs the middleware above it in one trip to a thread.

    Otherwise each of them makes a trip of its own on the way in, and another on the way out.
    """
    return get_response
