"""Draws conversations as the original prints them."""

from collections.abc import Sequence

from rich.segment import Segment

from gale.exchange.meetings import Meeting, Utterance
from gale.exchange.vocabulary import RESOURCES, Vocabulary, critter_name

from ..text import who
from .ink import FAINT, KEY, Line, goodies, ink


def draw_welcome(vocabulary: Vocabulary) -> list[Line]:
    glyphs = " ".join(RESOURCES[kind] for kind in vocabulary.resources)
    return [
        [ink("Letters are critters. They live on widgets, each made of one of every kind of")],
        [ink(f"resource ( {glyphs} ). To trade for what they lack they must talk, but they")],
        [ink("have no words in common yet. Critters that speak alike get like colours.")],
        [],
        [
            ink("Press "),
            ink("Space", KEY),
            ink(" and watch a language form, or "),
            ink("?", KEY),
            ink(" for help."),
        ],
    ]


def draw_feed(conversations: Sequence[Meeting], width: int, height: int) -> list[Line]:
    """As many whole conversations as fit, with the latest last."""
    lines: list[Line] = []
    for meeting in reversed(conversations):
        block = _conversation(meeting, width) + [[]] * bool(lines)
        if lines and len(block) + len(lines) > height:
            break
        lines = block + lines
    return lines[:height]


def _conversation(meeting: Meeting, width: int) -> list[Line]:
    (x, y), mover, other = meeting.place, who(meeting.mover), who(meeting.other)
    opening = (
        f"Critter {meeting.mover} ({critter_name(meeting.mover)}) at ({x} . {y}) moving. "
        f"Lifespan: {meeting.lifespan} Goodies: "
    )
    heading = opening + goodies(meeting.hoard, width - len(opening))
    when = f"  epoch {meeting.epoch:,}"
    if meeting.trade:
        given, got = meeting.trade.upper().split("_")
        ending = [ink(f"{mover} trades {given} for {other}'s {got}", "bold yellow")]
    else:
        ending = [ink("No trade.", FAINT)]
    if meeting.child:
        ending.append(ink(f"  Their child {who(meeting.child)} is born."))
    return [
        [ink(heading, "bold"), ink(when * (len(heading + when) <= width), FAINT)],
        *(_utterance(said, width) for said in meeting.utterances),
        ending,
    ]


def _utterance(said: Utterance, width: int) -> Line:
    mark, colour = ("✓", "green") if said.understood else ("✗", "red")
    meant, heard = (f"({idea.upper().replace('_', ' . ')})" for idea in (said.meant, said.heard))
    opening = [
        ink(f"{mark} ", f"bold {colour}"),
        ink(f"{who(said.speaker)}: "),
        ink(said.word + "?."[said.round - 1], "bold"),
        ink(f" [misheard: {said.heard_word}]" * (said.heard_word != said.word), "yellow"),
    ]
    whole = [*opening, ink(f" (meaning {meant}, interpreted as "), ink(heard, colour), ink(")")]
    if Segment.get_line_length(whole) <= width:
        return whole
    return [*opening, ink(f" {meant} as "), ink(heard, colour)]
