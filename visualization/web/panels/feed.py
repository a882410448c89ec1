"""The latest conversations in plain words, and until there are any, a welcome."""

from typing import Any

from gale.exchange.meetings import Meeting, Utterance

from ...control.runner import Status
from ...text import who
from ...words import offer
from .panel import Panel


class FeedPanel(Panel):
    game = "exchange"
    seconds = 1.5  # long enough to read a line

    def describe(self, status: Status) -> Any:
        snapshot = status.snapshot
        followed, (*others, last) = snapshot.followed, snapshot.vocabulary.resources
        return {
            "title": f"Conversations of {who(followed.id)}" if followed else "Conversations",
            "welcome": snapshot.population > 1 and not (followed or snapshot.picture.used.any()),
            "needs": ", ".join(f"a {kind}" for kind in others) + f" and a {last}",
            "meetings": [_told(meeting) for meeting in reversed(snapshot.conversations)],
        }

    def vue_follow(self, critter_id: int) -> None:
        self.tab.attempt(self.tab.controller.follow(critter_id))

    def vue_tour(self, _: object) -> None:
        self.tab.tour.start()


def _told(meeting: Meeting) -> dict[str, Any]:
    mover, other = who(meeting.mover), who(meeting.other)
    ending = "No trade."
    if meeting.trade:
        ending = "{} trades a {} for {}’s {}.".format(
            mover, meeting.trade.split("_")[0], other, meeting.trade.split("_")[1]
        )
    return {
        "epoch": f"{meeting.epoch:,}",
        "pair": [(meeting.mover, mover), (meeting.other, other)],
        "lines": [
            {
                "speaker": who(said.speaker),
                "word": said.word,
                "meant": offer(said.meant),
                "understood": said.understood,
                "reply": _reply(said),
            }
            for said in meeting.utterances
        ],
        "traded": bool(meeting.trade),
        "ending": ending + (f" Their child {who(meeting.child)} is born." if meeting.child else ""),
    }


def _reply(said: Utterance) -> str:
    taken = "understands" if said.understood else f"hears {offer(said.heard)}"
    if said.heard_word != said.word:
        taken = f"mishears it as {said.heard_word}, {'yet' if said.understood else 'so'} {taken}"
    return f"{who(said.hearer)} {taken}."
