"""What happens when a critter ends its move beside another."""

from gale.chance import happens
from gale.compiled import rule
from gale.exchange.engine.economy import CONVERSE, NO_IDEA, Wishes, carry_out, wishes_of
from gale.exchange.engine.language import Utterance, hear, inherit, learn, speak
from gale.exchange.engine.notes import note_birth, note_meeting, note_trade, note_utterance
from gale.exchange.engine.population import add_critter
from gale.exchange.engine.state import Critter, World

FIRST_ROUND, SECOND_ROUND = 0, 1
SILENCE = Utterance(NO_IDEA, NO_IDEA, NO_IDEA)


@rule
def meet(world: World, mover: Critter, other: Critter) -> None:
    note_meeting(world, mover, other)
    if happens(world.rng, world.laws.fecundity) and can_breed(world, mover, other):
        breed(world, mover, other)
    if has_a_wish(mover) & has_a_wish(other):
        haggle(world, mover, other)


@rule
def haggle(world: World, mover: Critter, other: Critter) -> None:
    mover_wishes = rank_wishes(world, mover)
    other_wishes = rank_wishes(world, other)

    question = say(world, FIRST_ROUND, mover, other, mover_wishes.first)
    answer = say(world, FIRST_ROUND, other, mover, other_wishes.first)

    offer = say(world, SECOND_ROUND, mover, other, second_thought(mover_wishes, answer))
    counteroffer = say(world, SECOND_ROUND, other, mover, second_thought(other_wishes, question))
    if offer.meant == NO_IDEA or counteroffer.meant == NO_IDEA:
        return

    # Both now show what they meant, so a trade does not depend on what they understood.
    if counteroffer.meant == CONVERSE[offer.meant]:
        trade(world, mover, other, offer.meant)
    learn(world, mover, other, offer)
    learn(world, other, mover, counteroffer)


@rule
def has_a_wish(critter: Critter) -> bool:
    return wishes_of(critter).first != NO_IDEA


@rule
def rank_wishes(world: World, critter: Critter) -> Wishes:
    """Which of two wishes comes first is drawn anew at each meeting."""
    first, second = wishes_of(critter)
    if happens(world.rng, 0.5) & (second != NO_IDEA):
        first, second = second, first
    return Wishes(first, second)


@rule
def say(world: World, round_: int, speaker: Critter, hearer: Critter, meant: int) -> Utterance:
    if meant == NO_IDEA:
        return SILENCE
    word = speak(speaker.brain, meant)
    utterance = Utterance(word, meant, hear(hearer.brain, word))
    note_utterance(world, round_, speaker, utterance)
    return utterance


@rule
def second_thought(wishes: Wishes, reply: Utterance) -> int:
    """Repeat the first wish if the other seemed to want that trade. If not, try the second."""
    return wishes.first if reply.heard == CONVERSE[wishes.first] else wishes.second


@rule
def trade(world: World, mover: Critter, other: Critter, offer: int) -> None:
    carry_out(world, mover, offer)
    carry_out(world, other, CONVERSE[offer])
    note_trade(world)


@rule
def can_breed(world: World, mother: Critter, father: Critter) -> bool:
    both_fit = min(mother.lifespan, father.lifespan) >= world.laws.breeding_lifespan
    return bool(both_fit and world.now.empty_cells > 0)


@rule
def breed(world: World, mother: Critter, father: Critter) -> None:
    child = add_critter(world, world.laws.child_lifespan)
    child.parents[0], child.parents[1] = mother.id, father.id
    inherit(world, child, mother, father)
    note_birth(world, child)
