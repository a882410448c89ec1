"""What is happening, in plain words."""

from collections.abc import Sequence
from math import isnan

from gale.exchange.vocabulary import Vocabulary
from gale.guessing.formulas import SIGNS
from gale.guessing.population import Played
from gale.record import Change
from gale.settings import GameParameters, written
from gale.signalling.code import Code
from gale.signalling.model import Play

from .control.code_session import CodeSnapshot
from .control.grammar_session import GrammarSnapshot
from .control.snapshot import WorldSnapshot
from .control.survey import Survey
from .text import who

DONE = {"brain": "edited", "clear": "cleared", "remove": "removed"}
MAX_MARKS = 50
WORDS_TO_JUDGE_BY = 300
BABBLE = 0.1  # above chance
LOCAL = 0.6  # any two critters do only this well, beside those that meet
SETTLED = 0.25  # the chance of a favourite message
STAGES = (
    (0.45, "A few words are shared"),
    (0.7, "Half a language"),
    (1, "A shared language"),
)


def offer(idea: str) -> str:
    return idea.replace("_", " for ")


def spoken(name: str) -> str:
    return name.replace("_", " ")


def utterances(vocabulary: Vocabulary) -> str:
    return "sentences" if vocabulary.sentences else "words"


def diversity_scale(vocabulary: Vocabulary) -> str:
    return f"1 if all speak alike, about {vocabulary.random_diversity:.0f} if at random"


def headline(snapshot: WorldSnapshot) -> tuple[str, str]:
    success = snapshot.curves["recent_success"][-1]
    if not snapshot.population:
        return "Extinct", "No critter is alive."
    if isnan(success):
        if snapshot.picture.used.any():
            return "Silence", "Nobody has spoken in the last 1,000 epochs."
        return "No language yet", "Critters must gather resources before they can haggle."
    stage = next(name for most, name in STAGES if success <= most)
    if success < snapshot.vocabulary.chance + BABBLE:
        stage = "Babble"
    elif success > STAGES[0][0] and snapshot.curves["intelligibility"][-1] < LOCAL * success:
        stage = "Local languages"
    if snapshot.picture.used.sum() < WORDS_TO_JUDGE_BY:
        stage = "First words"
    names = snapshot.vocabulary
    news = f"{success:.0%} of recent {utterances(names)} were understood."
    return stage, f"{news} Guessing gets {names.chance:.0%}."


def pooling(code: Code, most: int = 3) -> str:
    """The homonyms, in a sentence."""
    pools = [
        f"{messages:.40} means {' or '.join(states[:4])}{' or others' * (len(states) > 4)}"
        for messages, states in code.homonyms.items()
    ]
    return "; ".join(pools[:most] + [f"and {len(pools) - most:,} more"] * (len(pools) > most))


def code_headline(code: Code, plays: int) -> tuple[str, str]:
    if not plays:
        return "No code yet", "Every message is as likely as any other."
    if code.outcome == "signalling system":
        return "A signalling system", "Each state has a message that is taken to mean it."
    if code.outcome == "total pooling":
        return "Total pooling", "The receiver picks the same, whatever the state."
    if code.chances @ code.sending.max(axis=1) < SETTLED:
        return "No code yet", "The sender has hardly any favourite messages."
    return "Partial pooling", f"{pooling(code) or 'Some states are mistaken for others'}."


def dials_of(given: GameParameters) -> str:
    return ", ".join(f"{spoken(name)} {written(getattr(given, name))}" for name in given.tuned)


def _told_play(play: Play, numbered: bool) -> tuple[str, str, str]:
    """What comes before the message, the message, and what comes after."""
    sender, receiver = (f" {each}" * numbered for each in (play.sender, play.receiver))
    return (
        f"Sender{sender} sees {play.state} and sends ",
        play.message,
        f"; receiver{receiver} picks {play.act}.",
    )


def _told_game(game: Played) -> tuple[str, str, str]:
    outcome = "understands" if game.heard == game.formula else f"guesses {game.heard}"
    outcome = (outcome if game.heard else "cannot parse it") + ", and adopts it" * game.adopted
    verb = "invents" if game.invented else "says"
    return (
        f"Agent {game.speaker} means {game.formula} and {verb} ",
        "".join(game.words),
        f"; agent {game.hearer} {outcome}.",
    )


def latest_plays(
    snapshot: CodeSnapshot | GrammarSnapshot,
) -> list[tuple[int, bool, tuple[str, str, str]]]:
    """The epoch of each, whether it succeeded, and its story. The latest is last."""
    if isinstance(snapshot, GrammarSnapshot):
        return [(game.epoch, game.success, _told_game(game)) for game in snapshot.games]
    numbered = snapshot.parameters.pairs > 1
    return [
        (play.epoch, play.act == play.state, _told_play(play, numbered)) for play in snapshot.plays
    ]


def stage_label(stage: str) -> str:
    return {**SIGNS, "brackets": "( )"}.get(stage, stage)


def grammar_headline(snapshot: GrammarSnapshot) -> tuple[str, str]:
    if not snapshot.epoch:
        return "No language yet", "The agents have no words and no rules."
    success, stage = snapshot.curves["recent_success"][-1], snapshot.stage
    news = f"{success:.0%} of recent games succeeded."
    if stage != "mix":
        about = f"{SIGNS[stage]} ({stage})" if stage in SIGNS else stage
        return f"Learning {about}", news
    unmet = snapshot.curves["unmet_success"][-1]
    name = (
        "A shared grammar" if unmet >= 0.95 else "Part of a grammar" if success > 0.5 else "Babble"
    )
    return name, f"Success is {success:.0%}, and {unmet:.0%} with unmet formulas."


def dialect_notes(survey: Survey, shown: int) -> str:
    """What a table of the largest dialects leaves out."""
    found, more = survey.found, len(survey.numbers) - shown
    notes = [f"{more:,} more"] * (more > 0) + [
        f"{len(found.members) - found.sizes.sum():,} in none"
    ]
    notes += [f"frustration {found.frustration:.0%}"] * (not isnan(found.frustration))
    return ", ".join(notes)


def told(change: Change) -> str:
    match change.action, change.details:
        case "parameters", values:
            return ", ".join(f"{spoken(name)} → {written(new)}" for name, new in values.items())
        case "open" | "close" as action, {"wall": wall}:
            name = f"wall {wall}" if isinstance(wall, int) else "a wall"
            return f"{name} {'opened' if action == 'open' else 'closed'}"
        case "strangers", {"strangers": int(count)}:
            landed = change.details.get("landed", count)
            return (
                f"{landed} of " * bool(landed != count) + f"{count:,} stranger{'s' * (count > 1)}"
            )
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
