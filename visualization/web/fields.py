"""Inputs that show the value in force, and act only once the user has finished."""

from collections.abc import Callable, Sequence
from typing import Any

import solara
from solara import v


@solara.component
def Field(label: str, value: str, act: Callable[[str], object], refusals: int, **looks: Any) -> Any:
    """Acts on Enter or on leaving it. After a refusal it shows `value` again."""
    text, set_text = solara.use_state(value)
    solara.use_effect(lambda: set_text(value), [value, refusals])
    field = v.TextField(
        label=label, v_model=text, on_v_model=set_text, dense=True, outlined=True, **looks
    )
    v.use_event(field, "change", lambda _, __, typed: typed != value and act(typed))
    return field


@solara.component
def Choice(
    label: str, value: str, choices: Sequence[str], act: Callable[[str], object], **looks: Any
) -> Any:
    items = [*dict.fromkeys([*choices, value])]
    select = v.Select(label=label, items=items, v_model=value, dense=True, outlined=True, **looks)
    v.use_event(select, "change", lambda _, __, chosen: act(chosen))
    return select


@solara.component
def Notches(
    label: str, notch: int, names: Sequence[str], act: Callable[[int], object], named: bool = False
) -> Any:
    """A slider over a few values. It acts on release, so that one drag is one change."""
    held, set_held = solara.use_state(notch)
    solara.use_effect(lambda: set_held(notch), [notch])
    slider = v.Slider(
        v_model=held,
        on_v_model=set_held,
        max=len(names) - 1,
        dense=True,
        hide_details=True,
        attributes={"aria-label": f"{label} slider"},
    )
    v.use_event(slider, "change", lambda _, __, chosen: act(chosen))
    value = names[held] if named or held != notch else ""
    caption = [v.Html(tag="b", children=[label]), " ", value]
    return solara.Div([solara.Div(caption, classes=["gale-caption"]), slider], ["gale-notches"])


def button(
    label: str, act: Callable[[], object], icon: str = "", hint: str = "", **looks: Any
) -> Any:
    """With `icon` and no label, the hint names it."""
    attributes = {"title": hint} | ({} if label else {"aria-label": hint})
    picture = (
        [v.Icon(children=[f"mdi-{icon}"], left=bool(label), small=bool(label))] if icon else []
    )
    looks = {"small": True, "text": bool(label), "icon": not label} | looks
    return solara.Button(children=[*picture, label], on_click=act, attributes=attributes, **looks)
