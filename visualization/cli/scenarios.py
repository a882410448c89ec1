"""`gale scenarios`."""

import click
from rich.console import Console
from rich.table import Column

from gale.errors import unknown
from gale.experiments.scenario import Scenario, shipped, shipped_file
from gale.text_files import shipped_files

from .tables import table_of


def list_scenarios() -> None:
    table = table_of(
        Column("Scenario", style="bold cyan", no_wrap=True),
        Column("Epochs", justify="right", no_wrap=True),
        "What it shows",
        leading=1,
    )
    for name in shipped():
        scenario = Scenario.load(name)
        table.add_row(name, f"{scenario.epochs:,}", scenario.description)
    console = Console(highlight=False)
    console.print(table)
    console.print("\nRun one:   [bold]gale run no-births[/]")
    console.print("Copy one:  [bold]gale scenarios classic > mine.toml[/]")


def print_scenario(name: str) -> None:
    maps = {path.name: path for path in shipped_files("*.txt")}
    if (path := shipped_file(name.removesuffix(".toml")) or maps.get(name)) is None:
        raise unknown("scenario", name, [*shipped(), *maps])
    click.echo(path.read_bytes(), nl=False)
