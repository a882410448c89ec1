"""`gale tui`."""

import asyncio
import gc
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click

from gale import GaleError
from gale.experiments.scenario import Scenario, locate, shipped_file

from ..text import printable

if TYPE_CHECKING:
    from gale import GaleModel

    from ..control.session import Session
    from ..terminal.app import GaleApp


def watch(source: str, seed: int | None, overrides: dict[str, str]) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise GaleError("gale tui needs a terminal. In a script or a pipe, use gale run.")
    session = _open(source, seed, overrides)
    from ..control.controller import Controller
    from ..terminal.app import GaleApp

    # The world's thread and the screen's hand Python back and forth many times a frame.
    sys.setswitchinterval(0.0005)
    controller = Controller(session)
    app = GaleApp(controller)
    gc.freeze()  # or collecting garbage walks through every imported library, and a key waits
    try:
        asyncio.run(_show(app))
    finally:
        controller.close()
    for folder in app.world.exported:
        click.echo(f"Exported to {printable(folder)}")
    last = controller.snapshot
    click.echo(f"Left {printable(last.scenario)}, seed {last.seed}, at epoch {last.epoch:,}.")
    sys.exit(app.return_code)


def _open(source: str, seed: int | None, overrides: dict[str, str]) -> "Session":
    path = Path(source).parent if Path(source).name == "run.json" else Path(source)
    if not shipped_file(source) and (os.path.isdir(path) or path.suffix == ".npz"):  # noqa: PTH112
        if seed is not None:
            raise GaleError("A saved run has its own seed, so leave out --seed.")
        from ..control.session import Session

        session = Session.of_saved_run(path)
        if overrides:
            session.model.change(**overrides)
        return session

    scenario = Scenario.load(source)
    scenario.checked(overrides)
    from gale.experiments.timeline import Timeline

    from ..control.session import Session

    model = cast("GaleModel", scenario.build(seed, **overrides))
    return Session(Timeline(model), locate(source).stem)


async def _show(app: "GaleApp") -> None:
    """Run the app, and have it restore the terminal when it is told to end."""
    with suppress(NotImplementedError, AttributeError):  # Windows has no such signals
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, app.exit, None, 128 + number)
    await app.run_async()
