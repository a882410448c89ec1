"""The options of every command that starts a model."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from gale import GaleError

SHORTCUTS = ("fecundity", "learning_rate")


class ModelCommand(click.Command):
    """Its help ends with the parameters, taken from their declarations."""

    def format_epilog(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        from gale.games import GAMES, parameters_of
        from gale.settings import written

        for game in GAMES:
            fields = parameters_of(game).model_fields.items()
            with formatter.section(f"Parameters of the {game} model, with their defaults"):
                formatter.write_dl(
                    [
                        (f"{name}={written(field.default)}", field.description or "")
                        for name, field in fields
                    ]
                )


def parameter_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `overrides` for the parameters."""

    @click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Set a parameter.")
    @click.option("--fecundity", metavar="X", help="Short for --set fecundity=X.")
    @click.option("--learning-rate", metavar="X", help="Short for --set learning_rate=X.")
    @wraps(command)
    def with_overrides(settings: tuple[str, ...], **options: Any) -> None:
        given = {name: options.pop(name) for name in SHORTCUTS}
        short = [f"{name}={value}" for name, value in given.items() if value is not None]
        command(overrides=named_values([*settings, *short], "--set", "width=50"), **options)

    return with_overrides


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Those, and `seed`."""
    text = "Repeat a run.  [default: drawn and recorded]"
    return click.option("--seed", metavar="S", help=text, callback=_seed)(
        parameter_options(command)
    )


def _seed(context: click.Context, option: click.Parameter, text: str | None) -> int | None:
    from gale.settings import Seed

    return None if text is None else Seed.parse({"seed": text}).seed


def unzipped(context: click.Context, argument: click.Parameter, given: Any) -> Any:
    """The page's download of a run folder is a zip."""
    if str(given).lower().endswith(".zip"):
        raise GaleError(f"Unzip {given} first, and give what is in it.")
    return given


def study_options(command: Callable[..., None]) -> Callable[..., None]:
    """What sweeping and tuning share."""
    options = [
        ("--replicates", "R", "Runs of each setting.  [default: 20]"),
        ("--epochs", "N", "How long each run is.  [default: the scenario's]"),
        ("--every", "K", "Epochs between rows.  [default: a hundredth of the run]"),
        ("--level", "X", "reached_epoch is when recent_success first gets here.  [default: 0.7]"),
        ("--out", "DIR", "Folder to write, or to finish.  [default: in runs/]"),
        ("--workers", "W", "Processes to run in.  [default: one for each core]"),
        ("--cluster", "ADDRESS", "Run on this Dask scheduler's workers instead."),
    ]
    command = model_options(command)
    for name, metavar, text in reversed(options):
        kind = Path if name == "--out" else str
        command = click.option(name, metavar=metavar, type=kind, help=text)(command)
    return command


def named_values(given: Iterable[str], option: str, example: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for each in given:
        name, equals, value = each.partition("=")
        if not equals:
            raise GaleError(f"{option} takes NAME=VALUE, as in {option} {example}, not {each!r}.")
        if name in values:
            raise GaleError(f"{name} is given twice.")
        values[name] = value
    return values
