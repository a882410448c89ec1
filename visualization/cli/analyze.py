"""`gale analyze`."""

from typing import Any

import click
from pydantic_core import to_json
from rich.console import Console
from rich.table import Column
from rich.text import Text

from gale.analysis.report import Report, analyze
from gale.analysis.sources import corpus_of
from gale.settings import Seed

from ..text import printable
from .tables import table_of

MEASURES = {
    "topsim": ("Topographic similarity", "like meanings, like messages"),
    "posdis": ("Disentangled by position", "a position tells one attribute"),
    "bosdis": ("Disentangled as a bag", "a symbol tells one attribute"),
    "message_entropy": ("Entropy of messages", "bits"),
    "symbol_entropy": ("Entropy of symbols", "bits"),
    "meaning_entropy": ("Entropy of meanings", "bits"),
    "mutual_information": ("Mutual information", "bits of meaning in a message"),
    "synonymy": ("Synonymy", "bits; 0 is one message each"),
    "homonymy": ("Homonymy", "bits; 0 is one meaning each"),
    "mean_length": ("Length", "symbols in a message"),
    "zipf_slope": ("Zipf slope", "about −1 for human words"),
}


def report_on(
    source: str,
    as_json: bool,
    characters: bool,
    prose: bool,
    ignore: tuple[str, ...],
    seed: str,
    links: bool,
    **of_links: Any,
) -> None:
    corpus, found = corpus_of(source, characters, prose, ignore), None
    if links or any(of_links.values()):
        from .links import LinkReport

        found = LinkReport.of(corpus, Seed.value_of("seed", seed), **of_links)
    report = analyze(corpus, seed=seed)
    for warning in report.warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)
    if as_json:
        extra = {"links": found.model_dump()} if found else {}
        click.echo(
            to_json(report.model_dump() | extra, indent=2, ensure_ascii=True, inf_nan_mode="null")
        )
        return
    _print(report, source, characters)
    if found:
        found.print()


def _print(report: Report, source: str, characters: bool) -> None:
    columns = (
        "",
        Column("value", justify="right", style="bold"),
        Column("shuffled", justify="right", no_wrap=True),
        Column("", style="dim"),
    )
    table = table_of(*columns, padding=(0, 1, 0, 0))
    for name, (label, note) in MEASURES.items():
        value, baseline = getattr(report, name), report.shuffled.get(name)
        shuffled = f"{baseline.mean:z.2f} ± {baseline.deviation:.2f}" if baseline else ""
        text = "undefined" if value is None else f"{value:z.3f}"
        table.add_row(label, text, shuffled, report.undefined.get(name, note))
    counts = (
        f": {report.rows:,} messages, {report.distinct_messages:,} of them distinct, and an "
        f"alphabet of {report.distinct_symbols:,}"
    )
    may_be_unsplit = not characters and source.lower().endswith((".csv", ".tsv", ".txt"))
    title = Text.assemble((printable(source), "bold"), counts)
    attributes = Text(printable(f"Attributes: {', '.join(report.attributes) or 'none'}"))
    Console(highlight=False).print(
        title, attributes, "", table, *_notes(report, may_be_unsplit), sep="\n"
    )


def _notes(report: Report, may_be_unsplit: bool) -> list[Text]:
    notes = [
        "The first three are at most 1. "
        f"Shuffled is the mean ± standard deviation over {report.shuffles} shuffles of meanings."
    ] * bool(report.shuffled)
    if 0 < report.topsim_rows < report.rows:
        notes.append(
            f"Topographic similarity is of a random sample of {report.topsim_rows:,} rows."
        )
    if report.mean_length == 1 and may_be_unsplit:
        notes.append(
            "Each message is one symbol. If its characters are the symbols, give --characters."
        )
    return [Text("\n" + " ".join(notes), "dim")] * bool(notes)
