"""Serves the page, with Solara set to need no internet and to tell nobody."""

import gc
import os
import socket
import sys
import warnings
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ..control.session import Session
from .budget import Budget

SOLARA_SETTINGS = {  # Solara reads them as it is imported
    "SOLARA_APP": f"{__package__}.app",
    "SOLARA_MODE": "production",
    "SOLARA_TELEMETRY_MIXPANEL_ENABLE": "false",
    "SOLARA_TELEMETRY_SERVER_USER_ID": "none",
    "SOLARA_ASSETS_PROXY": "true",
    "SOLARA_ASSETS_FONTAWESOME_ENABLED": "false",
    "SOLARA_THEME_SHOW_BANNER": "false",
    "SOLARA_THEME_LOADER": "plain",
    "SOLARA_THEME_TITLE": "GALE",
    "SOLARA_KERNEL_CULL_TIMEOUT": "15s",  # for a tab that goes without saying so
    "SOLARA_KERNEL_MAX_COUNT": "200",
}


def serve(
    listener: socket.socket, start: Callable[[], Session], budget: Budget, ready: Callable[[], None]
) -> None:
    """Serve until interrupted. Each tab begins with a session from `start`."""
    os.environ.update(SOLARA_SETTINGS)
    warnings.filterwarnings("ignore", "Cookies with samesite|websockets.legacy")
    from solara.server import settings
    from solara.server import starlette as solara_server

    from .app import Site

    Site.start, Site.budget = start, budget
    settings.assets.extra_locations = [str(Path(__file__).with_name("assets"))]
    refuse_calls_by_name()

    @asynccontextmanager
    async def lifespan(server: Starlette) -> AsyncIterator[None]:
        async with solara_server.lifespan(server):
            gc.freeze()  # or collecting garbage walks through every library, and a frame is late
            ready()
            yield

    routes = [
        # Solara's own route would fetch from the internet whatever it was asked for.
        Mount("/_solara/cdn", StaticFiles(directory=settings.assets.proxy_cache_dir)),
        *(route for route in solara_server.routes if route.path != "/resourcez"),
    ]
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or a frame waits 40 ms
    local = ip_address(listener.getsockname()[0]).is_loopback
    site = Starlette(routes=routes, lifespan=lifespan, middleware=[Middleware(OwnPagesOnly, local)])
    sys.setswitchinterval(0.0005)  # threads hand Python back and forth many times a frame
    config = uvicorn.Config(
        site, log_level="error", ws_per_message_deflate=False, timeout_graceful_shutdown=2
    )
    uvicorn.Server(config).run([listener])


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
