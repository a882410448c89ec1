"""The layout of the view, for a served page and a notebook alike."""

from pathlib import Path
from typing import Any

import solara
from solara import v

from .bars import RunBar, WorldBar
from .dialogs import DownloadCard, HelpCard, ParametersCard
from .fields import button
from .messages import Notice
from .tab import Tab

STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
NOTICE_MILLISECONDS = 12_000


@solara.component
def Page(tab: Tab, served: bool) -> Any:
    controls, set_controls = solara.use_state(tab.controls)

    def connect() -> Any:
        tab.on_controls = set_controls
        tab.refresh()
        return tab.close

    solara.use_effect(connect, [])
    game = controls.parameters.game
    dialog, close = controls.dialog, tab.show_dialog
    cards = {
        "parameters": lambda: ParametersCard(tab, controls),
        "download": lambda: DownloadCard(tab, game),
        "help": lambda: HelpCard(tab, game),
    }
    which = controls.scenario, controls.seed, len(controls.pending), controls.refusals
    parts = [
        WorldBar(tab, *which, controls.can_undo, controls.page, game, served),
        RunBar(tab, controls),
        Panels(tab, game).key(game),
        tab.experiments if game == tab.experiments.game else solara.Div(),
        v.Dialog(
            v_model=bool(dialog),
            on_v_model=lambda is_open: None if is_open else close(),
            max_width=720 if dialog == "download" else 860,
            scrollable=True,
            children=[cards[dialog]()] if dialog else [],
        ),
        Message(tab, controls.notice),
    ]
    frame = solara.Div(
        [solara.Div(parts, ["gale-page", f"gale-on-{controls.page.lower()}"])],
        ["gale", "gale-served" * served],
    )
    return solara.Div([solara.Style(STYLE), frame, tab.download])


@solara.component
def Panels(tab: Tab, game: str) -> Any:
    if game == "signalling":
        main = solara.Div([tab.matrices, tab.timeline], ["gale-card", "gale-main"])
        areas = [main, solara.Div([tab.plays], ["gale-talk"]), tab.trends]
        return solara.Div(areas, ["gale-panels", "gale-of-signalling"])
    if game == "guessing":
        main = solara.Div([tab.grammar, tab.timeline], ["gale-card", "gale-main"])
        areas = [main, tab.asking, solara.Div([tab.plays], ["gale-talk"]), tab.trends]
        return solara.Div(areas, ["gale-panels", "gale-of-guessing"])
    areas = [
        solara.Div([tab.world, tab.timeline], ["gale-card", "gale-main"]),
        solara.Div([tab.lexicon, tab.dialects, tab.critter], ["gale-detail"]),
        solara.Div([tab.feed], ["gale-talk"]),
        tab.trends,
        tab.rivals,
    ]
    return solara.Div(areas, ["gale-panels"])


@solara.component
def Message(tab: Tab, notice: Notice | None) -> Any:
    if notice is None:
        return solara.Div()
    return v.Snackbar(
        v_model=True,
        on_v_model=lambda is_open: None if is_open else tab.tell(None),
        timeout=NOTICE_MILLISECONDS * (1 + notice.is_error),
        class_="gale-error" if notice.is_error else "gale-news",
        children=[
            solara.Text(notice.text),
            button("", lambda: tab.tell(None), "close", "Dismiss", dark=True),
        ],
    ).key(str(id(notice)))  # so that each has its full time
