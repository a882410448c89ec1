"""A guessing game's shared language, or one agent's rules."""

from typing import Any

from ...control.runner import Status
from ...words import grammar_headline
from .panel import MainPanel, pager

MOST_RIVALS = 2


class GrammarPanel(MainPanel):
    game = "guessing"

    def describe(self, status: Status) -> Any:
        snapshot, agent = status.snapshot, status.snapshot.followed
        return {
            "frame": self.frame,
            "epoch": f"{snapshot.epoch:,}",
            "headline": grammar_headline(snapshot),
            "population": snapshot.parameters.population,
            "entries": [
                (meaning, forms[: 1 + MOST_RIVALS], len(forms) > 1 + MOST_RIVALS)
                for meaning, forms in snapshot.entries
            ],
            "agent": agent,
            "pager": agent
            and pager("agent", range(agent - 1, agent), snapshot.parameters.population),
            "rules": snapshot.rules,
            "ruleCount": snapshot.rule_count,
        }

    def vue_follow(self, agent: int | None) -> None:
        count = self.tab.controller.snapshot.parameters.population
        chosen = None if agent is None else 1 + (int(agent) - 1) % count
        self.tab.attempt(self.tab.controller.follow(chosen))
