"""From a meaning to its sentences."""

from gale.guessing.derivations import Ways, both, either, starting_with
from gale.guessing.index import Index
from gale.guessing.rules import Meaning, at, fits

Known = dict[tuple[int, Meaning], Ways | None]  # by category, and what is said in it


def generate(rules: Index, category: int, meaning: Meaning, known: Known) -> Ways | None:
    if (category, meaning) in known:
        return known[category, meaning]
    found = None
    for rule in rules.that_may_say(category, meaning):
        if fits(rule.meaning, meaning):
            ways = starting_with(rule)
            for path in rule.variables:
                if not (part := generate(rules, at(rule.meaning, path), at(meaning, path), known)):
                    break
                ways = both(ways, part, 1)
            else:
                found = either(found, ways, 1)
    known[category, meaning] = found
    return found
