"""What is happening, in plain words."""

from collections.abc import Sequence
from math import isnan

from gale.exchange.vocabulary import IDEAS
from gale.record import Change

from .control.snapshot import Snapshot
from .text import who

CHANCE = 1 / len(IDEAS)
DONE = {"brain": "edited", "clear": "cleared", "remove": "removed"}
MAX_MARKS = 50
WORDS_TO_JUDGE_BY = 300
STAGES = (
    (0.25, "Babble"),
    (0.45, "A few words are shared"),
    (0.7, "Half a language"),
    (1, "A shared language"),
)


def offer(idea: str) -> str:
    return idea.replace("_", " for ")


def spoken(name: str) -> str:
    return name.replace("_", " ")


def number(value: float) -> str:
    """As short as it can be while it still reads back as the same number."""
    return str(value).removesuffix(".0")


def headline(snapshot: Snapshot) -> tuple[str, str]:
    success = snapshot.curves["recent_success"][-1]
    if not snapshot.population:
        return "Extinct", "No critter is alive."
    if isnan(success):
        if snapshot.picture.used.any():
            return "Silence", "Nobody has spoken in the last 1,000 epochs."
        return "No language yet", "Critters must gather resources before they can haggle."
    stage = next(name for most, name in STAGES if success <= most)
    if snapshot.picture.used.sum() < WORDS_TO_JUDGE_BY:
        stage = "First words"
    return stage, f"{success:.0%} of recent words were understood. Guessing gets {CHANCE:.0%}."


def told(change: Change) -> str:
    match change.action, change.details:
        case "parameters", values:
            return ", ".join(f"{spoken(name)} → {number(new)}" for name, new in values.items())
        case action, {"critter": int(critter)} if critter > 0 and action in DONE:
            return f"critter {who(critter)} {DONE[action]}"
    return change.action


def marks_of(changes: Sequence[Change]) -> list[tuple[int, str]]:
    """The latest changes, with those of one epoch told together."""
    texts: dict[int, dict[str, str]] = {}
    for change in changes[-10 * MAX_MARKS :]:
        text = told(change)
        texts.setdefault(change.epoch, {})[text.partition("→")[0]] = text
    marks = [(epoch, ", ".join([*each.values()][-4:])) for epoch, each in texts.items() if epoch]
    return marks[-MAX_MARKS:]
