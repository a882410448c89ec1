"""What Solara's server runs for each tab."""

from collections.abc import Callable
from typing import Any, ClassVar
from weakref import WeakValueDictionary

import solara
from solara.server import kernel_context

from gale import GaleError

from ..control.session import Session
from . import page
from .budget import Budget
from .links import Recipe
from .tab import Tab


class Site:
    start: ClassVar[Callable[[], Session]]  # the server sets these two before the first tab opens
    budget: ClassVar[Budget]
    tabs: ClassVar[WeakValueDictionary[str, Tab]] = WeakValueDictionary()  # by kernel

    @classmethod
    def left(cls, kernel: str, for_good: bool) -> None:
        """A world that nobody can see is paused, and freed if its tab will not come back."""
        if tab := cls.tabs.get(kernel):
            tab.controller.stop()
        if for_good and (context := kernel_context.contexts.get(kernel)):
            with context.lock:
                if not context.closed_event.is_set():
                    context.close()


@solara.component
def Layout(children: list[Any]) -> Any:
    return solara.Div([*children, solara.Title("GALE")])


@solara.component
def Page() -> Any:
    query = solara.use_router().search
    tab = solara.use_memo(lambda: _open_tab(query or ""), [])
    if isinstance(tab, str):
        return solara.v.Alert(type="error", class_="ma-4", children=[solara.Text(tab)])
    Site.tabs[solara.get_kernel_id()] = tab
    return page.Page(tab, served=True)


def _open_tab(query: str) -> Tab | str:
    """The link's run, or else the server's, or else why there can be neither."""
    start, budget = Site.start, Site.budget
    mistake = None
    if query:
        try:
            recipe = Recipe.of_link(query)
            tab = Tab(budget.make(recipe), budget)
        except GaleError as error:
            mistake = GaleError(f"That link cannot be opened, so this is another world. {error}")
        else:
            tab.attempt(tab.controller.go_to(recipe.epoch))
            return tab
    try:
        tab = Tab(budget.admit(start), budget)
    except GaleError as error:
        return str(error)
    tab.tell(mistake)
    return tab
