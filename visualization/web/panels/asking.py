"""Type a formula and see what each agent says, or a sentence and see how each reads it."""

from collections.abc import Callable, Iterable
from typing import Any

from gale import GaleError
from gale.guessing.model import GuessingModel

from ...control.runner import Status
from .panel import Panel

MOST_NAMED, MOST_ROWS = 8, 30


class AskingPanel(Panel):
    game = "guessing"
    _answer: dict[str, Any] | None = None

    def describe(self, status: Status) -> Any:
        snapshot, answer = status.snapshot, self._answer
        first, second, *_ = snapshot.parameters.atom_names
        is_of_this_run = answer and answer["run"] == (snapshot.seed, snapshot.first_parameters)
        return {
            "example": f"{first} -> not {second}",
            "epoch": snapshot.epoch,
            "answer": answer | {"run": None} if answer and is_of_this_run else None,
        }

    def vue_say(self, formula: str) -> None:
        self._ask("say", str(formula), _sayings)

    def vue_parse(self, sentence: str) -> None:
        self._ask("parse", str(sentence), _readings)

    def _ask(self, verb: str, text: str, rows: Callable[[GuessingModel, str], list[Any]]) -> None:
        def ask(model: GuessingModel) -> None:
            run = model.seed, self.tab.controller.snapshot.first_parameters
            answer = {"verb": verb, "text": text[:2000], "epoch": model.epoch, "run": run}
            try:
                found = rows(model, text)
                self._answer = answer | {"rows": found[:MOST_ROWS], "more": len(found[MOST_ROWS:])}
            except GaleError as error:
                self._answer = answer | {"error": str(error)}

        self.tab.attempt(self.tab.controller.ask(ask))


def _sayings(model: GuessingModel, formula: str) -> list[Any]:
    groups = model.say(formula).fillna({"words": ""}).groupby("words")
    ranked = sorted(groups, key=lambda group: -len(group[1]))
    return [(words, _named(rows.index, model)) for words, rows in ranked]


def _readings(model: GuessingModel, sentence: str) -> list[Any]:
    table = model.parse(sentence)
    table = table.assign(is_best=~table.index.duplicated())
    groups = sorted(table.groupby("formula"), key=lambda group: -group[1].is_best.sum())
    rows: list[Any] = [
        {
            "formula": formula,
            "words": rows.words.iloc[0],
            "score": f"{rows.score.max():.2g}",
            "best": _named(rows.index[rows.is_best], model),
            "other": _named(rows.index[~rows.is_best], model),
        }
        for formula, rows in groups
    ]
    lost = _named(sorted({*range(1, len(model.grammars) + 1)} - {*table.index}), model)
    return rows + [{"formula": None, "best": lost}] * bool(lost)


def _named(agents: Iterable[int], model: GuessingModel) -> str:
    names = [*map(str, agents)]
    if len(names) == len(model.grammars):
        return f"all {len(names):,} agents"
    if len(names) > MOST_NAMED:
        return f"{len(names):,} agents"
    return f"agent{'s' * (len(names) > 1)} {', '.join(names)}" if names else ""
