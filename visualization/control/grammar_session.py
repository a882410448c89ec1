"""A watched guessing game."""

from dataclasses import dataclass

from gale.guessing.language import Entry
from gale.guessing.parameters import Parameters
from gale.guessing.population import Played

from .play_session import PlaySession
from .snapshot import Snapshot

MOST_RULES = 100


@dataclass(frozen=True)
class GrammarSnapshot(Snapshot):
    parameters: Parameters
    stage: str
    entries: list[Entry]
    games: list[Played]  # the latest is last
    followed: int | None  # an agent
    rules: list[tuple[str, float, int]]  # its best, with their scores and uses
    rule_count: int

    @property
    def stages(self) -> list[tuple[int, str]]:
        """The start and the name of each that has any games."""
        given = self.parameters
        return [*dict(zip(given.stage_starts, given.stage_names, strict=True)).items()]


class GrammarSession(PlaySession):
    figures = (
        *("recent_success", "last_ten_success", "unmet_success", "order_agreement"),
        *("mean_rules", "fewest_rules", "most_rules"),
    )

    @property
    def size(self) -> int:
        return int(self.model.size)

    def follow(self, number: int | None) -> None:
        self.followed = number

    def snapshot(self) -> GrammarSnapshot:
        model = self.model
        rules = model.grammars[self.followed - 1].ranked if self.followed else []
        return GrammarSnapshot(
            **self._basics(),
            stage=model.stage,
            entries=model.entries,
            games=model.latest_games,
            followed=self.followed,
            rules=[(str(rule), rule.score, rule.uses) for rule in rules[:MOST_RULES]],
            rule_count=len(rules),
        )
