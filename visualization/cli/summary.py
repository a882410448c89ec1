"""What `gale run` ends with: the language that emerged."""

from math import isnan
from typing import cast

from rich import box
from rich.console import Console, Group
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from gale.exchange.engine.state import RECENT_EPOCHS
from gale.exchange.model import GaleModel
from gale.exchange.vocabulary import in_words
from gale.experiments.run_folder import RunFolder

from ..text import printable
from ..words import diversity_scale, utterances

RIVAL_SHARE = 0.2  # a second word is named from this share of speakers


def print_summary(run: RunFolder) -> None:
    model = cast(GaleModel, run.model)
    console = Console(highlight=False)
    title = Text.assemble(
        (printable(run.scenario), "bold"), f", seed {model.seed}, epoch {model.epoch:,}"
    )
    language = _language(model) if model.population else _extinction(model)
    console.print(Group(title, "", language, "", _figures(model), ""))
    # Unwrapped, so that the path can be copied.
    console.print(Text.assemble("Files in ", (printable(run.path), "bold")), soft_wrap=True)
    console.print(Text("  ".join(_file_names(run)), "dim"))


def _language(model: GaleModel) -> Table:
    columns = (
        model.vocabulary.noun.capitalize(),
        "Word",
        Column("Speakers", justify="right"),
        "",
        "",
    )
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for idea, shares in (model.speakers / model.population).items():
        (word, share), (rival, rival_share) = shares.nlargest(2).items()
        table.add_row(
            in_words(str(idea)),
            Text(str(word), "bold cyan"),
            f"{share:.0%}",
            ProgressBar(1, share, width=15, complete_style="cyan", finished_style="cyan"),
            Text(f"or {rival} {rival_share:.0%}" if rival_share >= RIVAL_SHARE else ""),
        )
    return table


def _extinction(model: GaleModel) -> Text:
    fate = f"The last critter died in epoch {model.epoch:,}" if model.epoch else "Nobody ever lived"
    return Text(f"Extinct. {fate}, so the run ends there, with no language.", "yellow")


def _figures(model: GaleModel) -> Table:
    table = Table.grid(
        "", Column(justify="right", style="bold"), Column(style="dim"), padding=(0, 2)
    )
    table.add_row("Success", *_success(model))
    table.add_row("Diversity", *_diversity(model))
    table.add_row("Population", *_population(model))
    return table


def _success(model: GaleModel) -> tuple[str, str]:
    window = f"in the last {min(model.epoch, RECENT_EPOCHS):,} epochs"
    if isnan(success := model.recent_success):
        return "none", f"nobody spoke {window}" if model.epoch > 1 else "nobody has spoken"
    said, chance = utterances(model.vocabulary), model.vocabulary.chance
    return f"{success:.0%}", f"of {said} understood {window}; chance is {chance:.0%}"


def _diversity(model: GaleModel) -> tuple[str, str]:
    if isnan(diversity := model.diversity):
        lifespan = model.parameters.diversity_lifespan
        return "none", f"it takes two critters with a lifespan over {lifespan:,}"
    return f"{diversity:.1f}", diversity_scale(model.vocabulary)


def _population(model: GaleModel) -> tuple[str, str]:
    metrics, given = model.metrics, model.parameters
    story = (
        f"{given.initial_critters:,} founders, {metrics['births'].sum():,} born, "
        f"{metrics['deaths'].sum():,} died"
    )
    full = model.population + metrics["resources"].iloc[-1] == given.width * given.height
    return f"{model.population:,}", story + "; the grid is full" * bool(full)


def _file_names(run: RunFolder) -> list[str]:
    names = ("critterN.stats" if path.suffix == ".stats" else path.name for path in run.files)
    return list(dict.fromkeys(names))
