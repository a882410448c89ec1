"""From a string of letters to its meanings, by a chart.

The chart fills from the last letter to the first, so all that can follow a place is known. The
time is at most the cube of the sentence's length, times the length of the rules.
"""

from gale.errors import GaleError
from gale.guessing.derivations import Ways, both, either, starting_with
from gale.guessing.index import Index
from gale.guessing.rules import SENTENCE, Rule

Found = dict[int, Ways]  # by the place where they end
Chart = dict[int, dict[int, Found]]  # by the place where they start, and their category


def parse(rules: Index, sentence: str, most: int, room: float) -> Ways | None:
    """With the `most` best derivations. It gives up once the chart has over `room` phrases."""
    chart: Chart = {}
    for start in reversed(range(len(sentence))):
        for rule in rules.by_start.get(sentence[start], ()):
            if sentence.startswith(word := rule.steps[0], start):
                _enter(rule, start, {start + len(word): starting_with(rule)}, sentence, chart, most)
        if start in chart:
            _build_on(rules, start, sentence, chart, most)
            if (room := room - sum(map(len, chart[start].values()))) < 0:
                raise GaleError("The sentence has too many readings. Try a shorter one.")
    return chart.get(0, {}).get(SENTENCE, {}).get(len(sentence))


def _build_on(rules: Index, start: int, sentence: str, chart: Chart, most: int) -> None:
    """Shortest first. No form is a lone variable, so what is built on a phrase is longer."""
    phrases = chart[start]
    waiting = {(end, category) for category, found in phrases.items() for end in found}
    while waiting:
        end, category = shortest = min(waiting)
        waiting.remove(shortest)
        for then in (sentence[end : end + 1], *chart.get(end, ())):
            for rule in rules.by_start.get((category, then), ()):
                begun = {end: both(starting_with(rule), phrases[category][end], most)}
                for later in _enter(rule, start, begun, sentence, chart, most):
                    waiting.add((later, rule.category))


def _enter(rule: Rule, start: int, so_far: Found, sentence: str, chart: Chart, most: int) -> Found:
    """Match the steps after a rule's first, and put the phrases that they finish in the chart."""
    for step in rule.steps[1:]:
        further: Found = {}
        for place, ways in so_far.items():
            if isinstance(step, str):
                if sentence.startswith(step, place):
                    further[place + len(step)] = ways
            elif place in chart:
                for end, part in chart[place].get(step, {}).items():
                    further[end] = either(further.get(end), both(ways, part, most), most)
        if not (so_far := further):
            return so_far
    found = chart.setdefault(start, {}).setdefault(rule.category, {})
    for end, ways in so_far.items():
        found[end] = either(found.get(end), ways, most)
    return so_far
