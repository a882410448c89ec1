"""`gale replicate`."""

import secrets
import sys

from rich.console import Console
from rich.text import Text

from gale.errors import unknown
from gale.experiments.findings import REPLICATIONS
from gale.experiments.studies.workers import hire
from gale.settings import Seed

from .progress import progress_bar


def rerun(study: str | None, quick: bool, seed: str | None, workers: str | None) -> None:
    if study and study.lower() not in REPLICATIONS:
        raise unknown("study", study, REPLICATIONS)
    number = Seed.value_of("seed", secrets.randbits(32) if seed is None else seed)
    console, disagreements = Console(highlight=False), 0
    with hire(workers, None, forked=True) as crew:
        from gale.experiments.replication import ERRORS, replicate

        from .sweep_report import plain_table, print_whole

        for each in [REPLICATIONS[study.lower()]] if study else REPLICATIONS.values():
            runs = each.quick_runs if quick else each.runs
            with progress_bar(each.model, "run", runs * len(each.experiments)) as progress:
                verdicts = [*replicate(each, runs, number, crew, progress)]
            table = plain_table("", each.source, "ours", "95% interval", "")
            table.columns[0].justify = "left"
            for finding, value, low, high, agrees in verdicts:
                digits = 3 if finding.value < 1 else 1 if finding.value < 1000 else 0
                ours = f"{value:,.{digits}f}", f"{low:,.{digits}f}–{high:,.{digits}f}"
                verdict = Text("agrees", "green") if agrees else Text("DIFFERS", "bold red")
                table.add_row(finding.label, finding.known, *ours, verdict)
                disagreements += not agrees
            console.print(
                Text.assemble((each.title, "bold"), f", {runs:,} runs each, seed {number}\n")
            )
            print_whole(console, table)
            console.print(Text(f"\n{each.note}\n", "dim"))
    console.print(
        Text(
            f"To agree is to be within rounding and {ERRORS} standard errors of the difference.",
            "dim",
        )
    )
    sys.exit(1 if disagreements else 0)
