"""What `gale sweep` ends with: each point's result, with its interval."""

from pathlib import Path
from typing import Any

import pandas as pd
from rich.console import Console
from rich.table import Table
from rich.text import Text

from gale.experiments.studies.study import Study, point_text
from gale.experiments.studies.summary import summarize
from gale.experiments.studies.sweep import Sweep
from gale.settings import written

from ..text import plus_minus, printable
from .tables import numeric, table_of

MAX_POINTS, MAX_FAILURES = 200, 5


def print_sweep(sweep: Sweep, runs: pd.DataFrame, folder: Path) -> None:
    summary, console = summarize(runs), Console(highlight=False)
    counts = [*sweep.parameter_type.fates, *["failed"] * bool(summary["failed"].any())]
    headings = [*sweep.vary, "success", "reached", "median epoch", *counts]
    table = plain_table(*(each.replace("_", "\n") for each in headings))
    shown = summary
    if len(summary) > MAX_POINTS:
        shown = summary.nlargest(MAX_POINTS // 10, "recent_success_mean")
    for row in shown.to_dict("records"):
        values = (written(row[name]) for name in sweep.vary)
        reached = f"{row['reached']}/{row['runs']}"
        tallies = (_tally(row, name) for name in counts)
        table.add_row(*values, _success(row), reached, _time(row, sweep.every), *tallies)

    console.print(heading(sweep, f"{sweep.runs:,} runs"), "", sep="\n")
    print_whole(console, table)
    notes = [
        "Success is the mean recent_success at the end, with its 95% interval. Reached counts the "
        f"runs in which it got to {sweep.level:g}, and the median epoch says when."
    ]
    if summary["extinct"].any():
        notes.append("A run that died out counts as it was when it ended.")
    if shown is not summary:
        notes.append(f"These are the best {len(shown)} of {len(summary):,} points.")
    console.print(Text("\n" + " ".join(notes), "dim"))
    print_failures(runs, [*sweep.vary], " The same command tries them again.")
    console.print(Text.assemble("\nFiles in ", (printable(folder), "bold")), soft_wrap=True)
    console.print(Text("  ".join(sweep.reports + sweep.results), "dim"))


def heading(study: Study, what: str) -> Text:
    rest = f", {what} of {study.epochs:,} epochs, seed {study.seed}"
    return Text.assemble((printable(study.scenario), "bold"), rest)


def plain_table(*headings: str) -> Table:
    return table_of(*numeric(*headings))


def print_whole(console: Console, table: Table) -> None:
    """In a narrow window Rich would cut numbers short."""
    table.width = console.measure(table, options=console.options.update_width(10**4)).maximum
    console.print(table, crop=False)


def print_failures(runs: pd.DataFrame, varied: list[str], advice: str = "") -> None:
    failed, console = runs[runs["error"].notna()], Console(stderr=True, highlight=False)
    if len(failed):
        console.print(Text(f"\n{len(failed):,} of {len(runs):,} runs failed.{advice}", "red"))
    for row in failed.head(MAX_FAILURES).to_dict("records"):
        point = point_text({name: row[name] for name in varied})
        console.print(Text(printable(f"  {point} seed {row['seed']}: {row['error']}")))


def _tally(row: dict[Any, Any], name: str) -> Text:
    """How many runs met a fate. Of most, the summary has the share."""
    if name in row:
        return Text(str(row[name]), "yellow" if row[name] else "dim")
    share, runs = row.get(f"{name}_mean"), row.get(f"{name}_n")
    return Text(str(round(share * runs)) if share and runs else "0")


def _success(row: dict[Any, Any]) -> str:
    mean, high, known = (row[f"recent_success_{part}"] for part in ("mean", "high", "n"))
    return plus_minus(mean, high - mean, 3) + f" in {known}" * bool(0 < known < row["runs"])


def _time(row: dict[Any, Any], every: int) -> str:
    median, low, high = (row[f"reached_epoch_{part}"] for part in ("median", "low", "high"))
    if pd.isna(median):
        return "none" if row["failed"] == row["runs"] else "not by the end"
    if median <= every:  # the first row, which only a smaller --every would see behind
        return f"by {median:,.0f}"
    if pd.isna(low):
        return f"{median:,.0f}"
    return f"{median:,.0f} ({low:,.0f}–{'later' if pd.isna(high) else f'{high:,.0f}'})"
