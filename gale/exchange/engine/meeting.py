"""What happens when a critter ends its move beside another."""

from gale.chance import happens
from gale.compiled import rule
from gale.exchange.engine.economy import Wishes, carry_out, converse, draw_wishes
from gale.exchange.engine.grid import claim, entry_within_reach, place_of
from gale.exchange.engine.heredity import inherit
from gale.exchange.engine.language import hear, speak, transmit
from gale.exchange.engine.learning import forget, learn
from gale.exchange.engine.notes import note_birth, note_meeting, note_trade, note_utterance
from gale.exchange.engine.population import add_critter
from gale.exchange.engine.state import NONE, Critter, Utterance, World

FIRST_ROUND, SECOND_ROUND = 0, 1


@rule
def meet(world: World, mover: Critter, other: Critter) -> None:
    note_meeting(world, mover, other)
    if happens(world.rng, world.laws.fecundity) and both_fit(world, mover, other):
        breed(world, mover, other)
    if (mover.wish_count > 0) & (other.wish_count > 0):
        haggle(world, mover, other)


@rule
def haggle(world: World, mover: Critter, other: Critter) -> None:
    mover_wishes = draw_wishes(world, mover)
    other_wishes = draw_wishes(world, other)

    question = say(world, FIRST_ROUND, mover, other, mover_wishes.first)
    answer = say(world, FIRST_ROUND, other, mover, other_wishes.first)

    mover_wish = second_thought(world, mover_wishes, answer)
    other_wish = second_thought(world, other_wishes, question)
    offer = say(world, SECOND_ROUND, mover, other, mover_wish)
    counteroffer = say(world, SECOND_ROUND, other, mover, other_wish)
    if mover_wish == NONE or other_wish == NONE:
        return

    # Both now show what they meant, so a trade does not depend on what they understood.
    if other_wish == converse(world, mover_wish):
        trade(world, mover, other, mover_wish)
    forget(world, mover)
    forget(world, other)
    learn(world, mover, other, offer)
    learn(world, other, mover, counteroffer)


@rule
def say(world: World, round_: int, speaker: Critter, hearer: Critter, meant: int) -> Utterance:
    if meant == NONE:
        return Utterance((NONE, NONE), (NONE, NONE), NONE, NONE)
    said = speak(world, speaker, meant)
    caught = transmit(world, said)
    utterance = Utterance(said, caught, meant, hear(world, hearer, caught))
    note_utterance(world, round_, speaker, utterance)
    return utterance


@rule
def second_thought(world: World, wishes: Wishes, reply: Utterance) -> int:
    """Repeat the first wish if the other seemed to want that trade. If not, try the second."""
    return wishes.first if reply.heard == converse(world, wishes.first) else wishes.second


@rule
def trade(world: World, mover: Critter, other: Critter, offer: int) -> None:
    carry_out(world, mover, offer)
    carry_out(world, other, converse(world, offer))
    note_trade(world)


@rule
def both_fit(world: World, mother: Critter, father: Critter) -> bool:
    return bool(min(mother.lifespan, father.lifespan) >= world.laws.breeding_lifespan)


@rule
def breed(world: World, mother: Critter, father: Critter) -> None:
    cradle = entry_within_reach(world, place_of(mother))
    if cradle == NONE:
        return
    child = add_critter(world, claim(world, cradle), world.laws.child_lifespan)
    child.parents[0], child.parents[1] = mother.id, father.id
    inherit(world, child, mother, father)
    mother.lifespan -= world.laws.breeding_cost
    father.lifespan -= world.laws.breeding_cost
    note_birth(world, child)
