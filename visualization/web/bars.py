"""The two bars of controls: which world, and how it runs."""

from functools import partial
from typing import Any

import solara
import solara.lab
from solara import v

from gale.experiments.scenario import shipped
from gale.settings import written

from ..control.runner import SPEEDS
from ..words import spoken
from .fields import Field, Notches, button
from .tab import Controls, Tab

PAGES = ("World", "Experiments")
STEPS = (1, 10, 100, 1000)


@solara.component
def WorldBar(
    tab: Tab,
    scenario: str,
    seed: int,
    pending: int,
    refusals: int,
    can_undo: bool,
    page: str,
    game: str,
    served: bool,
) -> Any:
    chosen, set_chosen = solara.use_state(scenario)
    solara.use_effect(lambda: set_chosen(scenario), [scenario, refusals])
    select = v.Select(
        label="Scenario",
        items=[
            {"text": name, "disabled": name not in shipped()} for name in {**shipped(), scenario: 0}
        ],
        v_model=chosen,
        on_v_model=set_chosen,
        dense=True,
        outlined=True,
        hide_details=True,
        class_="gale-scenario",
    )
    v.use_event(select, "change", lambda _, __, name: tab.choose_scenario(name))
    brand = [
        v.Html(tag="h1", children=["GALE"]),
        *(
            button(name, partial(tab.show_page, name), classes=["gale-here"] * (name == page))
            for name in PAGES * (game == tab.experiments.game)
        ),
    ]
    which = [
        select,
        Field("Seed", str(seed), tab.set_seed, refusals, hide_details=True, class_="gale-seed"),
        button("", tab.draw_seed, "dice-5-outline", "Start again with a new seed"),
        button(
            "Reset to apply" if pending else "Reset",
            tab.reset,
            "restart",
            "Start again with this seed and these parameters",
            color="primary" if pending else None,
            text=not pending,
        ),
        button("", tab.undo, "undo", "Back to the run before", disabled=not can_undo),
        button("Parameters", partial(tab.show_dialog, "parameters"), "tune"),
    ]
    files = [
        button("Download", partial(tab.show_dialog, "download"), "download"),
        tab.upload,
        *[tab.link] * served,
        button(
            "", partial(tab.show_dialog, "help"), "help-circle-outline", "What am I looking at?"
        ),
        *(
            [
                v.Html(
                    tag="span",
                    attributes={"title": "Light, dark or automatic"},
                    children=[solara.lab.ThemeToggle()],
                )
            ]
            if served
            else []
        ),
    ]
    groups = [solara.Div(group, ["gale-group"]) for group in (which, files)]
    return solara.Div([solara.Div(brand, ["gale-brand"]), *groups], ["gale-bar"])


@solara.component
def RunBar(tab: Tab, controls: Controls) -> Any:
    label, icon = ("Pause", "pause") if controls.moving else ("Play", "play")
    looks: dict[str, Any] = {"text": False, "small": False, "depressed": True, "color": "primary"}
    play = button(label, tab.play_or_pause, icon, classes=["gale-play"], **looks)
    speeds = tuple(speed.name for speed in SPEEDS)
    given, fields = controls.parameters, type(controls.parameters).model_fields
    dials = [
        Dial(
            tab, name, getattr(given, name), stops, fields[name].description, controls.refusals
        ).key(name)
        for name, (_, stops) in given.tuned.items()
    ]
    return solara.Div(
        [
            solara.Div([play, Steps(tab)], ["gale-group"]),
            Notches("Speed", controls.speed, speeds, tab.controller.set_speed, named=True),
            *dials,
        ],
        ["gale-card", "gale-run"],
    )


@solara.component
def Steps(tab: Tab) -> Any:
    def step(epochs: int) -> Any:
        hint = f"Run {epochs:,} epoch{'s' * (epochs > 1)}"
        return button(f"+{epochs:,}", lambda: tab.attempt(tab.controller.step(epochs)), hint=hint)

    return solara.Div([*map(step, STEPS)], ["gale-steps"])


@solara.component
def Dial(
    tab: Tab, name: str, value: float, stops: tuple[float, ...], hint: str, refusals: int
) -> Any:
    """A parameter in plain view: a slider over useful values, and a field for any other."""
    label = spoken(name).capitalize()
    nearest = min(range(len(stops)), key=lambda notch: abs(stops[notch] - value))
    act = partial(tab.set_parameter, name)
    slider = Notches(label, nearest, [*map(written, stops)], lambda notch: act(stops[notch]))
    field = Field(
        "", written(value), act, refusals, hide_details=True, attributes={"aria-label": label}
    )
    return v.Html(
        tag="div", class_="gale-dial", attributes={"title": hint}, children=[slider, field]
    )
