"""What stands between a browser and Solara's server."""

from collections.abc import Callable
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.status import WS_1001_GOING_AWAY
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose


class Departures:
    """Solara hears of a closed tab only from a script, which a browser does not always run."""

    def __init__(self, app: ASGIApp, left: Callable[[str, bool], None]) -> None:
        """`left` is given the kernel's id, and whether its tab has gone for good."""
        self._app, self._left = app, left

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        codes = []

        async def overhear() -> Message:
            if (message := await receive())["type"] == "websocket.disconnect":
                codes.append(message["code"])
            return message

        await self._app(scope, overhear, send)
        if codes and (kernel := scope.get("path_params", {}).get("kernel_id")):
            await run_in_threadpool(self._left, kernel, codes[0] == WS_1001_GOING_AWAY)


class OwnPagesOnly:
    """A page from any other site could otherwise open the socket, and drive a world."""

    def __init__(self, app: ASGIApp, local: bool) -> None:
        self._app, self._local = app, local

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan" and not self._allows(Headers(scope=scope)):
            refusal = PlainTextResponse("Open GALE at the address that gale web printed.", 403)
            app = refusal if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send)

    def _allows(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            own_origin = urlsplit(headers.get("origin", f"//{host}")).netloc == host
            # Another site's name can be made to resolve to this machine.
            own_name = not self._local or name == "localhost" or ip_address(name).is_loopback
        except ValueError:
            return False
        return own_origin and own_name


def refuse_calls_by_name() -> None:
    """ipyvue lets a browser name any Python function to be called. The page needs only events."""
    from ipyvue.VueTemplateWidget import Events

    handle = Events._handle_event

    def events_only(self: Any, widget: Any, content: dict[str, Any], buffers: Any) -> None:
        if content.keys() <= {"event", "data"}:
            handle(self, widget, content, buffers)

    Events._handle_event = events_only
