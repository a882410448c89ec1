"""What is one click away: the parameters, downloads and help."""

from collections.abc import Callable
from functools import partial
from typing import Any

import solara
from solara import v

from gale.experiments.scenario import shipped
from gale.settings import written

from ..words import spoken
from .downloads import CHOICES, FOLDER, start_download
from .fields import Choice, Field, button
from .help import HELP
from .tab import Controls, Tab

EXTRAS = {
    "critter_stats": "with critters.csv",
    "conversations": "with conversations.csv",
    "dialects": "with dialects.csv",
    "classic_files": "with the 1993 files",
}
TABS = {  # of parameters: each is named with its first
    "exchange": {"The world of 1993": "width", "Beyond 1993": "learning_rule"},
    "signalling": {"The game": "states", "Learning": "learner", "Complex signals": "attributes"},
    "guessing": {"The game": "population"},
}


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
    chosen, choose = solara.use_state(0)
    kind = type(controls.parameters)
    names, firsts = [*kind.model_fields], TABS[kind.game]
    starts = [*map(names.index, firsts.values()), len(names)]

    def field(name: str) -> Any:
        now, hint = getattr(controls.parameters, name), kind.model_fields[name].description
        waiting, value = name in controls.pending, written(controls.pending.get(name, now))
        act = partial(tab.set_parameter, name)
        looks: dict[str, Any] = {
            "hint": f"Needs a reset. Until then it is {written(now) or 'empty'}."
            if waiting
            else hint,
            "persistent_hint": True,
            "class_": "gale-waiting" * waiting,
        }
        if choices := kind.choices(name):
            return Choice(spoken(name), value, choices, act, **looks).key(name)
        return Field(spoken(name), value, act, controls.refusals, **looks).key(name)

    def section(title: str, live: bool) -> list[Any]:
        shown = [
            name
            for name in names[starts[chosen] : starts[chosen + 1]]
            if kind.is_live(name) == live
        ]
        shown = [name for name in shown if name not in ("map", "events")]  # too long for a field
        return [_text("h3", title), solara.Div([*map(field, shown)], ["gale-fields"])] * bool(shown)

    tabs = [v.Tab(children=[name]) for name in firsts]
    body = [
        v.Tabs(v_model=chosen, on_v_model=choose, children=tabs, height=34),
        *section("These act at once", live=True),
        *section("These shape a new world, so they need a reset", live=False),
    ]
    restore = partial(tab.choose_scenario, controls.scenario)
    actions = [
        button("Reset to the scenario’s", restore, disabled=controls.scenario not in shipped()),
        button("Close", tab.show_dialog),
        _main_button("Reset now", tab.reset),
    ]
    return _card("Parameters", body, actions)


@solara.component
def DownloadCard(tab: Tab, game: str) -> Any:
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

    labels = {name: f"{name}: {holds}" for name, holds in CHOICES[game].items()}
    labels[FOLDER] = "The run folder, zipped: its tables, and the world to open again"
    radios = [v.Radio(label=label, value=value) for value, label in labels.items()]
    body = [
        _text("p", "The run is replayed from its seed up to now, so every row is exact."),
        v.RadioGroup(v_model=choice, on_v_model=set_choice, children=radios, hide_details=True),
        solara.Div([*map(extra, EXTRAS)] if game == "exchange" else [], ["gale-extras"]),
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
def HelpCard(tab: Tab, game: str) -> Any:
    texts, credit = HELP[game]
    body = [
        part for title, text in texts.items() for part in (_text("h3", title), _text("p", text))
    ]
    return _card(
        "What am I looking at?", [*body, _text("p", credit)], [button("Close", tab.show_dialog)]
    )
