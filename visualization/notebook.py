"""The browser's view, in a Jupyter notebook."""

from math import inf
from typing import Any

import reacton

from gale.exchange.model import GaleModel
from gale.experiments.timeline import Timeline
from gale.game import Game
from gale.record import Plan

from .control.session import Session
from .web.budget import Budget
from .web.page import Page
from .web.tab import Tab


class View:
    """Shows a copy of a model, so that playing and rewinding leave the model itself alone."""

    def __init__(self, model: Game | None = None) -> None:
        timeline = Timeline(GaleModel() if model is None else model.copy())
        timeline.advance(timeline.model.epoch)  # which thins its rows
        timeline.take_checkpoint()
        self._tab = Tab(Session.of(timeline, "notebook", Plan().epochs), Budget(inf))
        self._widget, self._context = reacton.render_fixed(Page(self._tab, served=False))

    @property
    def model(self) -> Any:
        """A copy of the model on the screen. Its rows are thinned, and `replay` gives them all."""
        return self._tab.controller.copy_model().result()

    def close(self) -> None:
        """Stop the world, and free its memory."""
        self._context.close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget._repr_mimebundle_(**options)
