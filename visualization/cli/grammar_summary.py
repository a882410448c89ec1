"""The language that a guessing game has come to."""

import shlex
from math import isnan
from typing import cast

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from gale.experiments.run_folder import RunFolder
from gale.guessing.model import GuessingModel
from gale.guessing.population import RECENT_GAMES

from ..text import printable
from .tables import ledger, table_of

TRIALS, MOST_RIVALS = 200, 2


def parts_of(run: RunFolder) -> list[RenderableType]:
    model = cast(GuessingModel, run.model)
    if not model.epoch:
        return ["The agents have no words and no rules yet."]
    parts: list[RenderableType] = [_language(model), _figures(model)]
    if model.stage != "mix":
        mix = model.parameters.warm_up
        more = f"gale resume {shlex.quote(printable(run.path))} --epochs {2 * mix - model.epoch}"
        news = f"The mix of formulas does not begin until after game {mix:,}. To go on:"
        parts.append(Text(f"{news}\n  {more}"))
    return parts


def _language(model: GuessingModel) -> Table:
    columns = "Meaning", Column("Form", style="bold cyan"), Column("Agents", justify="right")
    table = table_of(*columns, Column(style="dim"))
    for meaning, forms in model.entries:
        (form, agents), *rivals = forms or [("", 0)]
        others = [f"{form} ({count:,})" for form, count in rivals[:MOST_RIVALS]]
        others += ["…"] * (len(rivals) > MOST_RIVALS)
        table.add_row(meaning, form, f"{agents:,}", ", ".join(others))
    return table


def _figures(model: GuessingModel) -> Table:
    last, exam = model.metrics.iloc[-1], model.examine(TRIALS)
    table = ledger()
    for label, share, note in [
        ("Success", last.recent_success, f"of the last {min(model.epoch, RECENT_GAMES):,} games"),
        ("Unmet", exam.unmet_success, f"of {TRIALS} formulas, deeper than any that was played"),
        ("Order", exam.order_agreement, f"of {TRIALS} implications are taken the right way round"),
    ]:
        if not isnan(share):
            table.add_row(label, f"{share:.0%}", note)
    spread = f"in a grammar; from {last.fewest_rules:,.0f} to {last.most_rules:,.0f}"
    table.add_row("Rules", f"{last.mean_rules:,.0f}", spread)
    return table
