"""The code that a signalling game has come to."""

from math import isnan, log2
from typing import cast

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from gale.experiments.run_folder import RunFolder
from gale.signalling.code import Code
from gale.signalling.engine.state import RECENT_PLAYS
from gale.signalling.model import SignallingModel

from ..words import code_headline
from .tables import ledger, numeric, table_of

MOST_STATES = 32


def parts_of(run: RunFolder) -> list[RenderableType]:
    model = cast(SignallingModel, run.model)
    outcome, news = code_headline(code := model.code, model.epoch)
    if model.parameters.distractors:
        news += " The table and the held-out figure are for naming a state out of all states."
    return [_table(code), Text.assemble((f"{outcome}. ", "bold"), news), _figures(model, code)]


def _table(code: Code) -> Table:
    sent, success = numeric("Sent", "Success")
    columns = "State", Column("Message", style="bold cyan"), sent, "Taken for", success, ""
    table = table_of(*columns)
    for state, row in code.table[:MOST_STATES].iterrows():
        act = Text(row["act"], "" if row["act"] == state else "yellow")
        cells = row["message"], f"{row['share']:.0%}", act, f"{row['success']:.0%}"
        table.add_row(str(state), *cells, "" if row["chance"] else "held out")
    if (more := len(code.chances) - MOST_STATES) > 0:
        table.add_row(Text(f"{more:,} more", "dim"))
    return table


def _figures(model: SignallingModel, code: Code) -> Table:
    last, given = model.metrics.iloc[-1], model.parameters
    window, most = min(model.epoch, RECENT_PLAYS), -sum(p * log2(p) for p in code.chances if p)
    table = ledger()
    for label, name, note in [
        (
            "Success",
            "recent_success",
            f"of the last {window:,} plays; guessing gets {code.guessing:.0%}",
        ),
        ("Cumulative", "cumulative_success", "of all plays"),
        (
            "Held out",
            "held_out_success",
            f"expected on the {given.held_out_count:,} states never seen",
        ),
    ]:
        if not isnan(last[name]):
            table.add_row(label, f"{last[name]:.0%}", note)
    table.add_row("Information", f"{last['information']:.2f}", f"bits in a message, of {most:.2f}")
    if given.variable_length:
        table.add_row("Length", f"{last['mean_length']:.2f}", "symbols in a message")
    if given.invention:
        table.add_row("Signals", f"{last['repertoire']:,.0f}", "exist")
    return table
