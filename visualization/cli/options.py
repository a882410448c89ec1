"""The options of every command that starts a model."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from gale import GaleError

SHORTCUTS = ("fecundity", "learning_rate")


class ModelCommand(click.Command):
    """Its help ends with the parameters, taken from their declarations."""

    def format_epilog(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        from gale.experiments.games import GAMES, parameters_of

        for game in GAMES:
            fields = parameters_of(game).model_fields.items()
            with formatter.section(f"Parameters of the {game} model, with their defaults"):
                formatter.write_dl(
                    [
                        (f"{name}={field.default:g}", field.description or "")
                        for name, field in fields
                    ]
                )


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `seed`, and `overrides` for the scenario's parameters."""

    @click.option("--seed", metavar="S", help="Repeat a run.  [default: drawn and recorded]")
    @click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, help="Set a parameter.")
    @click.option("--fecundity", metavar="X", help="Short for --set fecundity=X.")
    @click.option("--learning-rate", metavar="X", help="Short for --set learning_rate=X.")
    @wraps(command)
    def with_overrides(seed: str | None, settings: tuple[str, ...], **options: Any) -> None:
        from gale.settings import Seed

        shortcuts = [(name, options.pop(name)) for name in SHORTCUTS]
        given = [
            *map(_name_and_value, settings),
            *(pair for pair in shortcuts if pair[1] is not None),
        ]
        overrides: dict[str, str] = {}
        for name, value in given:
            if name in overrides:
                raise GaleError(f"{name} is given twice.")
            overrides[name] = value
        number = None if seed is None else Seed.parse({"seed": seed}).seed
        command(seed=number, overrides=overrides, **options)

    return with_overrides


def _name_and_value(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not equals:
        raise GaleError(f"--set takes NAME=VALUE, as in --set width=50, not {setting!r}.")
    return name, value
