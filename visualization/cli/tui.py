"""`gale tui`."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from gale import GaleError

from ..text import printable
from .opening import opener

if TYPE_CHECKING:
    from ..terminal.app import GaleApp


def watch(source: str, seed: int | None, overrides: dict[str, str]) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise GaleError("gale tui needs a terminal. In a script or a pipe, use gale run.")
    session = opener(source, seed, overrides)()
    from ..control.controller import Controller
    from ..control.pauses import keep_pauses_short
    from ..terminal.app import GaleApp

    controller = Controller(session)
    app = GaleApp(controller)
    keep_pauses_short()
    try:
        asyncio.run(_show(app))
    finally:
        controller.close()
    for folder in app.world.exported:
        click.echo(f"Exported to {printable(folder)}")
    last = controller.snapshot
    click.echo(f"Left {printable(last.scenario)}, seed {last.seed}, at epoch {last.epoch:,}.")
    sys.exit(app.return_code)


async def _show(app: "GaleApp") -> None:
    """Run the app, and have it restore the terminal when it is told to end."""
    with suppress(NotImplementedError, AttributeError):  # Windows has no such signals
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, app.exit, None, 128 + number)
    await app.run_async()
