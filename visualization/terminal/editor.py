"""A critter's brain and genes, to read and to edit."""

import asyncio
from collections.abc import Iterable

from textual.widget import Widget
from textual.widgets import Input

from gale.exchange.vocabulary import in_words

from ..control.controller import Controller
from ..control.snapshot import Portrait
from ..text import brief, who
from .canvas import Canvas
from .dialogs import Dialog, Entry, on_keys
from .ink import FAINT, WORD_WIDTH, Line, goodies, ink, keys
from .tables import Excerpt

CHOOSING = keys(
    ("←↑↓→", "choose"), ("S", "set"), ("C", "clear both"), ("Tab", "next critter"), ("Q", "back")
)
TYPING = keys(("Enter", "set the weight"), ("Esc", "leave it"))


class Editor(Dialog):
    AUTO_FOCUS = ""
    BINDINGS = [
        on_keys("escape", "leave"),
        on_keys("q", "leave"),
        on_keys("c", "clear"),
        on_keys("s", "set"),
        on_keys("enter", "set"),
        on_keys("up", "move(-1, 0)"),
        on_keys("down", "move(1, 0)"),
        on_keys("left", "move(0, -1)"),
        on_keys("right", "move(0, 1)"),
        on_keys("tab", "turn(1)"),
        on_keys("shift+tab", "turn(-1)"),
    ]

    def __init__(self, controller: Controller, critter: Portrait) -> None:
        super().__init__("Brain and genes", CHOOSING)
        self._controller, self._critter = controller, critter
        self._vocabulary, self._word, self._idea = controller.snapshot.vocabulary, 0, 0
        self._weights = Canvas(self._draw())
        self._entry = Entry(compact=True, max_length=40)
        self._entry.display = False

    def body(self) -> Iterable[Widget]:
        return self._weights, self._entry

    def on_mount(self) -> None:
        self._describe_choice()

    def redraw(self) -> None:
        self._critter = self._controller.snapshot.followed or self._critter
        self._weights.show(self._draw())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "leave" or not self._entry.display

    def action_move(self, down: int, right: int) -> None:
        words, meanings = self._vocabulary.shape
        self._word, self._idea = (self._word + down) % words, (self._idea + right) % meanings
        self._describe_choice()
        self.redraw()

    async def action_turn(self, by: int) -> None:
        await asyncio.wrap_future(self._controller.follow_next(by))
        self.redraw()

    def action_clear(self) -> None:
        self.attempt(self._controller.clear(self._critter.id), lambda: self.say("Cleared."))

    def action_set(self) -> None:
        self._entry.value = f"{self._critter.brain[self._word, self._idea]:.15g}"
        self._type(True)

    def action_leave(self) -> None:
        self._type(False) if self._entry.display else self.close()

    def on_input_submitted(self, entry: Input.Submitted) -> None:
        done = self._controller.set_weight(self._critter.id, self._word, self._idea, entry.value)
        self.attempt(done, lambda: self._type(False))

    def _type(self, typing: bool) -> None:
        self._entry.display = typing
        self.set_focus(self._entry if typing else None)
        self._entry.select_all()
        self.hints.show([TYPING if typing else CHOOSING])
        self._describe_choice()

    def _describe_choice(self) -> None:
        word, meaning = self._vocabulary.words[self._word], self._vocabulary.meanings[self._idea]
        self.say(f"The weight between {word} and: {in_words(meaning)}.")

    def _draw(self) -> list[Line]:
        critter = self._critter

        def brain_cell(word: int, idea: int) -> tuple[str, str]:
            said = "bold underline" * bool(critter.brain[:, idea].argmax() == word)
            chosen = " reverse" * ((word, idea) == (self._word, self._idea))
            return brief(critter.brain[word, idea]), said + chosen

        shown = Excerpt.around(self._vocabulary, self._word, self._idea)
        brain = shown.draw(brain_cell, 6)
        genes = shown.draw(lambda word, idea: (str(critter.genes[word, idea]), FAINT), 4)
        gap = 6 * len(shown.meanings) - 4
        origin = "child of " + " and ".join(map(who, critter.parents))
        return [
            [
                ink(f"Critter {critter.id} ({critter.name})", "bold"),
                ink(f", {origin if critter.parents else critter.origin}, "),
                ink("at ({} . {})".format(*critter.place)),
                ink(f", a {critter.specialty} specialist" if critter.specialty else ""),
            ],
            [
                ink(f"Lifespan: {critter.lifespan:,} Goodies: {goodies(critter.hoard, 22)} "),
                ink(f"Trades: {critter.trades:,}"),
            ],
            [ink(shown.place, FAINT)],
            [
                ink(" " * (WORD_WIDTH + 3) + "Brain", "bold"),
                ink((" (it says the underlined)" * (gap > 25)).ljust(gap), FAINT),
                ink("Genes", "bold"),
            ],
            *(
                [*left, ink("  │", FAINT), *right[1:]]
                for left, right in zip(brain, genes, strict=True)
            ),
        ]
