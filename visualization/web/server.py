"""Serves the page, with Solara set to need no internet and to tell nobody."""

import os
import socket
import warnings
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from ipaddress import ip_address
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from ..control.pauses import keep_pauses_short
from ..control.session import Session
from .budget import Budget
from .guards import Departures, OwnPagesOnly, refuse_calls_by_name

SOLARA_SETTINGS = {  # Solara reads them as it is imported
    "SOLARA_APP": f"{__package__}.app",
    "SOLARA_MODE": "production",
    "SOLARA_TELEMETRY_MIXPANEL_ENABLE": "false",
    "SOLARA_TELEMETRY_SERVER_USER_ID": "none",
    "SOLARA_ASSETS_PROXY": "true",
    "SOLARA_ASSETS_FONTAWESOME_ENABLED": "false",
    "SOLARA_THEME_SHOW_BANNER": "false",
    "SOLARA_THEME_FORCE_REFRESH": "true",  # a page whose world is gone reloads, and replays it
    "SOLARA_THEME_LOADER": "plain",
    "SOLARA_THEME_TITLE": "GALE",
    "SOLARA_KERNEL_CULL_TIMEOUT": "10m",  # for a lost connection to come back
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
            keep_pauses_short()
            ready()
            yield

    routes = [
        # Solara's own route would fetch from the internet whatever it was asked for.
        Mount("/_solara/cdn", StaticFiles(directory=settings.assets.proxy_cache_dir)),
        *(route for route in solara_server.routes if route.path != "/resourcez"),
    ]
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or a frame waits 40 ms
    local = ip_address(listener.getsockname()[0]).is_loopback
    guards = [Middleware(OwnPagesOnly, local), Middleware(Departures, Site.left)]
    site = Starlette(routes=routes, lifespan=lifespan, middleware=guards)
    config = uvicorn.Config(
        site, log_level="error", ws_per_message_deflate=False, timeout_graceful_shutdown=2
    )
    uvicorn.Server(config).run([listener])
