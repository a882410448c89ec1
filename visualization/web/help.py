"""What the ? button says about each game, and whom it credits."""

WORLD = {
    "The world": (
        "Critters (circles) wander a grid that wraps at its edges, and pick up dots, commas and "
        "bars. One of each makes a widget, which lengthens a life. In an epoch, every critter "
        "takes one step. Scroll to zoom, drag to pan, and click a critter to follow it."
    ),
    "Haggling": (
        "A critter with spare dots and no comma wants to offer “dot for comma”. There are six such"
        " offers and six words, and each critter is born with its own idea of which goes with "
        "which. Neighbours each try an offer (Foo?), answer (Bar.), and trade if the answers "
        "match. Slow the speed to see their speech bubbles."
    ),
    "Learning": (
        "A word that is understood is strengthened in both brains, and its rivals weaken. A "
        "misunderstood one weakens. The learning rate is the size of these changes. Fecundity is "
        "the chance of a birth when two healthy critters meet. Children inherit genes, but nothing"
        " learnt."
    ),
    "Death": (
        "Each step costs one unit of lifespan. The “stark fist” also strikes random cells, and "
        "smites any critter there, which costs it more."
    ),
    "What to look for": (
        "The colours draw together, each column of the language gets one dark cell, and success "
        "climbs from 17%, which is guessing. Some runs get stuck with one word for two offers. Pin"
        " the curves, set the learning rate to 0 or raise fecundity, and reset to compare."
    ),
    "Beyond 1993": (
        "All that is the classic world. Under Parameters are other ways to learn and inherit, "
        "specialists who need each other, a noisy channel, more or fewer words and resources, and "
        "sentences of two words. Most have a scenario that shows what they do."
    ),
    "Walls and dialects": (
        "Choose Draw walls or Erase, and drag on the world, even while it runs. Critters that are "
        "kept apart grow different languages. Colour by dialect to find the groups that understand"
        " each other, or watch the scenario islands."
    ),
    "Going back": (
        "The seed and your changes fix the whole history, so the timeline can return to any epoch."
        " Changes made after that epoch are dropped."
    ),
}
CREDIT = "GALE, Genetic Acquisition of a Language of Exchange, is Peter Dudey’s model of 1993."
SIGNALLING = {
    "A play": (
        "Nature picks a state. The sender sees it and sends a message. The receiver sees only the "
        "message, and picks a state. If it picks the right one, both succeed. An epoch is one play."
    ),
    "The tables": (
        "On the left, each row says how likely the sender is to send each message in that state. "
        "On the right, each column says how likely the receiver is to pick each state on that "
        "message."
    ),
    "Learning": (
        "A player has an urn for each thing that it can see, with a ball for each thing that it "
        "can do. It draws a ball to choose, and adds another like it after a success. Parameters "
        "has other learners, populations, and messages of several symbols."
    ),
    "What to look for": (
        "If the two tables come to the same pattern, with one message for each state, that is a "
        "signalling system. With three or more states, some runs get stuck in partial pooling: one "
        "message for two states. Draw another seed, or add some forgetting."
    ),
    "Going back": WORLD["Going back"],
}
GUESSING = {
    "A game": (
        "A speaker thinks of a formula of logic, and says it as one string of letters. A hearer "
        "parses that, and succeeds if its formula is equivalent. An epoch is one game. The games "
        "go through stages: atoms, each connective, brackets, and then a mix with nesting."
    ),
    "Learning": (
        "A speaker with no way to say something invents one, and a hearer that fails adopts it. "
        "Each then looks for parts that it knows, and for rules that differ in only one word. "
        "Rules gain by a success and lose by a failure, and those that keep losing are dropped."
    ),
    "The rules": (
        "s(P → Q) ⇒ foo s(Q) s(P) says an implication as foo, then its second part, then its "
        "first. In s(Q P R), P is any connective of a category such as c1. The number of agents "
        "beside a form is how many of them like it best."
    ),
    "What to look for": (
        "Success dips at each new stage, and grammars swell with rival words and then shrink. At "
        "the end, type a formula deeper than any that they have met. Under Parameters, turn "
        "brackets off or set stages to 0, to see what those are for."
    ),
    "Going back": WORLD["Going back"],
}
HELP = {
    "exchange": (WORLD, CREDIT),
    "signalling": (SIGNALLING, "The game is David Lewis’s, of 1969."),
    "guessing": (GUESSING, "The game is Josefina Sierra and Josefina Santibáñez’s."),
}
