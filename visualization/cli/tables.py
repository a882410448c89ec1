"""The look of every table that a command prints."""

from typing import Any

from rich import box
from rich.table import Column, Table


def table_of(*columns: Column | str, **looks: Any) -> Table:
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, **looks)


def numeric(*headings: str, **looks: Any) -> list[Column]:
    return [Column(heading, justify="right", **looks) for heading in headings]


def ledger() -> Table:
    """Rows of a label, a figure and a note."""
    columns = "", Column(justify="right", style="bold"), Column(style="dim")
    return Table.grid(*columns, padding=(0, 2))
