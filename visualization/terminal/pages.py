"""Draws the pages that are only read: help, and the original's list of statistics."""

from gale.exchange.vocabulary import RESOURCES, Vocabulary

from ..control.snapshot import WorldSnapshot
from ..text import brief
from ..words import diversity_scale, utterances
from .ink import FAINT, KEY, Line, ink
from .tables import Excerpt

_KEYS = [
    ("O T H K", "run 1, 10, 100, 1,000 epochs", "Space", "play or stop"),
    ("B", "back one epoch, undoing edits", "- +", "slower, faster"),
    ("G", "go to any epoch", "P", "parameters"),
    ("D F", "exact, sampled diversity", "X", "export a run folder"),
    ("L", "list used / understood", "V", "colour by one idea"),
    ("E", "edit a brain", "[ ]", "zoom (or the wheel)"),
    ("Tab /", "follow next, by name (or click)", "←↑↓→", "pan"),
    ("Esc", "stop following", "N Q", "new world, quit"),
    ("C", "colour by dialect, and list them", "", ""),
]


def draw_help(vocabulary: Vocabulary) -> list[Line]:
    kinds, said = vocabulary.resources, utterances(vocabulary).capitalize()
    guide = [
        ("A z @", "Critters. Like speech has like colour. # is a wall."),
        (
            (" " * (len(kinds) < 6)).join(RESOURCES[kind] for kind in kinds),
            f"{', '.join(kinds).capitalize()}. One of each makes a widget.",
        ),
        ("./,", "An idea: I give a dot, and want a comma. The table shows"),
        ("", f"the share of critters that say each {vocabulary.noun} with each word."),
        ("Foo? Foo.", "A first and a second offer: ✓ understood, or ✗ not."),
        (
            "Success",
            f"{said} understood in the last 1,000 epochs. Chance: {vocabulary.chance:.0%}.",
        ),
        ("Diversity", f"{diversity_scale(vocabulary)}."),
    ]
    return [
        *(
            [ink(f"{key:<11}", KEY), ink(f"{does:<33}"), ink(f"{key_2:<7}", KEY), ink(does_2)]
            for key, does, key_2, does_2 in _KEYS
        ),
        [],
        *([ink(f"{sign:<11}", "bold"), ink(meaning)] for sign, meaning in guide),
    ]


def draw_usage(snapshot: WorldSnapshot, excerpt: Excerpt) -> list[Line]:
    used, understood = snapshot.picture.used, snapshot.picture.understood

    def cell(word: int, idea: int) -> tuple[str, str]:
        counts = used[word, idea], understood[word, idea]
        style = FAINT if not counts[0] else "bold" * bool(word == understood[:, idea].argmax())
        return "/".join(str(n) if n < 10_000 else brief(n, 4) for n in counts), style

    return [
        *excerpt.draw(cell, 10, "Word:", "({})"),
        [ink(excerpt.place, FAINT)],
        [ink(f"Number of times used/correctly interpreted, up to epoch {snapshot.epoch:,}")],
    ]
