"""What is one click away: the parameters, downloads and help."""

from collections.abc import Callable
from functools import partial
from typing import Any

import solara
from solara import v

from gale.exchange.parameters import LEARNING_RULES, Classic, Parameters
from gale.experiments.scenario import shipped
from gale.settings import written

from ..words import spoken
from .downloads import CHOICES, FOLDER, start_download
from .fields import Choice, Field, button
from .tab import Controls, Tab

EXTRAS = {
    "critter_stats": "with critters.csv",
    "conversations": "with conversations.csv",
    "dialects": "with dialects.csv",
    "classic_files": "with the 1993 files",
}
CHOICES_OF = {"learning_rule": LEARNING_RULES}
HELP = {
    "The world": (
        "Critters (circles) wander a grid that wraps at its edges, and pick up dots, commas and "
        "bars. One of each makes a widget, which lengthens a life. In an epoch, every critter "
        "takes one step. Scroll to zoom, drag to pan, and click a critter to follow it."
    ),
    "Haggling": (
        "A critter with spare dots and no comma wants to offer “dot for comma”. There are six such"
        " offers and six words, and each critter is born with its own idea of which goes with "
        "which. Neighbours each try an offer (Foo?), answer (Bar.), and trade if the answers "
        "match. Slow the speed to see their speech bubbles."
    ),
    "Learning": (
        "A word that is understood is strengthened in both brains, and its rivals weaken. A "
        "misunderstood one weakens. The learning rate is the size of these changes. Fecundity is "
        "the chance of a birth when two healthy critters meet. Children inherit genes, but nothing"
        " learnt."
    ),
    "Death": (
        "Each step costs one unit of lifespan. The “stark fist” also strikes random cells, and "
        "smites any critter there, which costs it more."
    ),
    "What to look for": (
        "The colours draw together, each column of the language gets one dark cell, and success "
        "climbs from 17%, which is guessing. Some runs get stuck with one word for two offers. Pin"
        " the curves, set the learning rate to 0 or raise fecundity, and reset to compare."
    ),
    "Beyond 1993": (
        "All that is the classic world. Under Parameters are other ways to learn and inherit, "
        "specialists who need each other, a noisy channel, more or fewer words and resources, and "
        "sentences of two words. Most have a scenario that shows what they do."
    ),
    "Walls and dialects": (
        "Choose Draw walls or Erase, and drag on the world, even while it runs. Critters that are "
        "kept apart grow different languages. Colour by dialect to find the groups that understand"
        " each other, or watch the scenario islands."
    ),
    "Going back": (
        "The seed and your changes fix the whole history, so the timeline can return to any epoch."
        " Changes made after that epoch are dropped."
    ),
}
CREDIT = "GALE, Genetic Acquisition of a Language of Exchange, is Peter Dudey’s model of 1993."


def _card(title: str, body: list[Any], actions: list[Any]) -> Any:
    parts = [
        v.CardTitle(children=[title]),
        v.CardText(children=body),
        v.CardActions(children=[v.Spacer(), *actions]),
    ]
    return v.Card(class_="gale-dialog", children=parts)


def _text(tag: str, text: str) -> Any:
    return v.Html(tag=tag, children=[text])


def _main_button(label: str, act: Callable[[], object]) -> Any:
    return button(label, act, color="primary", text=False, depressed=True)


@solara.component
def ParametersCard(tab: Tab, controls: Controls) -> Any:
    beyond, show_beyond = solara.use_state(0)

    def field(name: str) -> Any:
        now, hint = getattr(controls.parameters, name), Parameters.model_fields[name].description
        waiting, value = name in controls.pending, written(controls.pending.get(name, now))
        act = partial(tab.set_parameter, name)
        looks: dict[str, Any] = {
            "hint": f"Needs a reset. Until then it is {written(now) or 'empty'}."
            if waiting
            else hint,
            "persistent_hint": True,
            "class_": "gale-waiting" * waiting,
        }
        if choices := ("false", "true") if isinstance(now, bool) else CHOICES_OF.get(name):
            return Choice(spoken(name), value, choices, act, **looks).key(name)
        return Field(spoken(name), value, act, controls.refusals, **looks).key(name)

    def fields(live: bool) -> Any:
        names = [name for name in Parameters.model_fields if Parameters.is_live(name) == live]
        shown = [name for name in names if (name not in Classic.model_fields) == bool(beyond)]
        shown = [name for name in shown if name not in ("map", "events")]  # too long for a field
        return solara.Div([*map(field, shown)], ["gale-fields"])

    tabs = [v.Tab(children=[name]) for name in ("The world of 1993", "Beyond 1993")]
    body = [
        v.Tabs(v_model=beyond, on_v_model=show_beyond, children=tabs, height=34),
        _text("h3", "These act at once"),
        fields(live=True),
        _text("h3", "These shape a new world, so they need a reset"),
        fields(live=False),
    ]
    restore = partial(tab.choose_scenario, controls.scenario)
    actions = [
        button("Reset to the scenario’s", restore, disabled=controls.scenario not in shipped()),
        button("Close", tab.show_dialog),
        _main_button("Reset now", tab.reset),
    ]
    return _card("Parameters", body, actions)


@solara.component
def DownloadCard(tab: Tab) -> Any:
    choice, set_choice = solara.use_state("metrics.csv")
    every, set_every = solara.use_state("1")
    extras, set_extras = solara.use_state(dict.fromkeys(EXTRAS, False))

    def download() -> None:
        if start_download(tab, choice, {"every": every} | (extras if choice == FOLDER else {})):
            tab.show_dialog()

    def extra(name: str) -> Any:
        return v.Checkbox(
            label=EXTRAS[name],
            v_model=extras[name],
            on_v_model=lambda wanted: set_extras(lambda old: old | {name: bool(wanted)}),
            disabled=choice != FOLDER,
            dense=True,
            hide_details=True,
        )

    labels = {name: f"{name}: {holds}" for name, holds in CHOICES.items()}
    labels[FOLDER] = "The run folder, zipped: both tables, and the world to open again"
    radios = [v.Radio(label=label, value=value) for value, label in labels.items()]
    body = [
        _text("p", "The run is replayed from its seed up to now, so every row is exact."),
        v.RadioGroup(v_model=choice, on_v_model=set_choice, children=radios, hide_details=True),
        solara.Div([*map(extra, EXTRAS)], ["gale-extras"]),
        v.TextField(
            label="Epochs between rows",
            v_model=every,
            on_v_model=set_every,
            hint="Counts are sums since the row before, so no event is lost.",
            persistent_hint=True,
            dense=True,
            outlined=True,
        ),
    ]
    return _card(
        "Download", body, [button("Cancel", tab.show_dialog), _main_button("Save", download)]
    )


@solara.component
def HelpCard(tab: Tab) -> Any:
    body = [part for title, text in HELP.items() for part in (_text("h3", title), _text("p", text))]
    return _card(
        "What am I looking at?", [*body, _text("p", CREDIT)], [button("Close", tab.show_dialog)]
    )
