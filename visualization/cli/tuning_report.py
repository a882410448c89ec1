"""What `gale tune` ends with: the winner beside the defaults, on seeds that chose neither."""

import shlex
from pathlib import Path

import pandas as pd
from rich.console import Console
from rich.text import Text

from gale.experiments.studies.summary import Estimate, difference_of, mean_of
from gale.experiments.studies.tables import read_runs
from gale.experiments.studies.tuning import Tuning

from ..text import plus_minus, printable
from .sweep_report import heading, plain_table, print_failures, print_whole


def print_tuning(tuning: Tuning, folder: Path) -> bool:
    """Returns whether there is a winner."""
    runs, console = read_runs(folder), Console(highlight=False)
    winner, defaults = (runs[runs["stage"] == stage] for stage in ("winner", "defaults"))
    console.print(
        heading(tuning, f"{tuning.trials:,} settings in {len(runs):,} runs"), "", sep="\n"
    )
    print_failures(runs, [*tuning.ranges])
    if not len(winner):
        console.print(Text(_why_none(tuning, runs), "yellow"))
        console.print(
            Text(f"Every setting is in {printable(folder / 'trials.csv')}"), soft_wrap=True
        )
        return False

    table = plain_table("", "best", "defaults", "difference")
    table.columns[0].justify = "left"
    for name in tuning.ranges:
        table.add_row(name, *(f"{each[name].iloc[0]:g}" for each in (winner, defaults)), "")
    table.add_section()
    metrics = dict.fromkeys([tuning.metric, *(bound.metric for bound in tuning.bounds)])
    for metric in metrics:
        best, usual = (tuning.values(each, metric) for each in (winner, defaults))
        cells = [_written(mean_of(each), len(each)) for each in (best, usual)]
        style = "bold" * (metric == tuning.metric)
        table.add_row(metric, *cells, _written(difference_of(best, usual), 0), style=style)
    if "reached_epoch" in metrics:
        never = (f"{each['reached_epoch'].isna().sum():,}" for each in (winner, defaults))
        table.add_row(f"never reached {tuning.level:g}", *never, "")
    print_whole(console, table)
    note = f"\nMeans of {len(winner):,} runs each, on fresh seeds, with 95% intervals."
    if "reached_epoch" in metrics:
        note += f" A run that never got there counts as {tuning.epochs:,}."
    console.print(Text(note, "dim"), *_verdicts(tuning, winner, defaults), sep="\n")
    best_file = shlex.quote(printable(folder / "best.toml"))
    console.print(Text.assemble("\nWatch it: ", (f"gale web {best_file}", "bold")), soft_wrap=True)
    return True


def _written(estimate: Estimate, runs: int) -> str:
    text = plus_minus(estimate.value, estimate.high - estimate.value)
    return text + f" in {estimate.runs}" * (0 < estimate.runs < runs)


def _verdicts(tuning: Tuning, winner: pd.DataFrame, defaults: pd.DataFrame) -> list[Text]:
    gain = difference_of(*(tuning.values(each, tuning.metric) for each in (winner, defaults)))
    better, worse = (gain.low > 0, gain.high < 0)[:: 1 if tuning.maximize else -1]
    verdict = "beats" if better else "does worse than" if worse else "is not clearly better than"
    verdicts = [Text(f"The best setting {verdict} the defaults.", "green" if better else "yellow")]
    for who, runs in (("On fresh seeds it misses", winner), ("The defaults miss", defaults)):
        verdicts += [
            Text(f"{who} {bound}.", "yellow")
            for bound in tuning.bounds
            if not bound.shortfall(mean_of(tuning.values(runs, bound.metric)).value) <= 0
        ]
    return verdicts


def _why_none(tuning: Tuning, runs: pd.DataFrame) -> str:
    which = "No setting met all of these"
    if len(final := runs[runs["stage"] == "final"]):
        which, runs = "On fresh seeds, no finalist met all of these", final
    lines = [f"{which}, with {tuning.metric} defined in every run:"]
    for bound in tuning.bounds:
        means = tuning.values(runs, bound.metric).groupby(runs["trial"]).mean()
        nearest = means.max() if bound.least else means.min()
        lines.append(f"  {bound} (the best mean for it was {nearest:,.4g})")
    return "\n".join([*lines, "Loosen them with --require, or search other ranges."])
