"""The language that emerged in an exchange world."""

from math import isnan
from typing import cast

from rich.console import Group, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from gale.exchange.engine.state import RECENT_EPOCHS
from gale.exchange.model import GaleModel
from gale.exchange.vocabulary import in_words
from gale.experiments.run_folder import RunFolder

from ..control.snapshot import expects_dialects
from ..words import diversity_scale, utterances
from .tables import ledger, numeric, table_of

MOST_DIALECTS = 8
RIVAL_SHARE = 0.2  # a second word is named from this share of speakers


def parts_of(run: RunFolder) -> list[RenderableType]:
    model = cast(GaleModel, run.model)
    if not model.population:
        return [_extinction(model), _figures(model)]
    with_dialects = run.plan.dialects or expects_dialects(model.parameters)
    return [_language(model), *([_dialects(model)] if with_dialects else []), _figures(model)]


def _language(model: GaleModel) -> Table:
    columns = (
        model.vocabulary.noun.capitalize(),
        "Word",
        Column("Speakers", justify="right"),
        "",
        "",
    )
    table = table_of(*columns)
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


def _dialects(model: GaleModel) -> RenderableType:
    found = model.dialects().table
    if found.empty:
        return Text("No group understands itself well enough to be a dialect.")
    figures = numeric("Critters", "Inside", "Outside")
    table = table_of(*figures, "Words")
    for _, row in found[:MOST_DIALECTS].iterrows():
        outside = "" if isnan(row["outside"]) else f"{row['outside']:.0%}"
        words = Text(" ".join(row.filter(like="word_")), "cyan")
        table.add_row(f"{row['size']:,}", f"{row['inside']:.0%}", outside, words)
    count = f"{len(found):,} dialect{'s' * (len(found) > 1)}"
    which = f"The largest of {count}" if len(found) > MOST_DIALECTS else count
    return Group(Text(f"{which}, and understanding inside and outside each:", "bold"), table)


def _extinction(model: GaleModel) -> Text:
    fate = f"The last critter died in epoch {model.epoch:,}" if model.epoch else "Nobody ever lived"
    return Text(f"Extinct. {fate}, so the run ends there, with no language.", "yellow")


def _figures(model: GaleModel) -> Table:
    table = ledger()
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
    lifespan = model.parameters.diversity_lifespan
    if isnan(diversity := model.diversity):
        return "none", f"it takes two critters with a lifespan over {lifespan:,}"
    return f"{diversity:.1f}", diversity_scale(model.vocabulary) + "; the frail aside" * bool(
        lifespan
    )


def _population(model: GaleModel) -> tuple[str, str]:
    metrics, given = model.metrics, model.parameters
    born, died = metrics["births"].sum(), metrics["deaths"].sum()
    strangers = model.population + died - born - given.initial_critters
    arrivals = f"{given.initial_critters:,} founders" + f", {strangers:,} strangers" * bool(
        strangers
    )
    story = f"{arrivals}, {born:,} born, {died:,} died"
    full = model.population + metrics["resources"].iloc[-1] == (~model.walls).sum()
    return f"{model.population:,}", story + "; the grid is full" * bool(full)
