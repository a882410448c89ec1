"""The simple game once more, as a plain NumPy loop: the cross-check and the speed baseline."""

import numpy as np


def draw(rng, weights):
    totals = weights.cumsum()
    return totals.searchsorted(rng.random() * totals[-1], "right")


def successes(seed, plays, states, signals, chances=None, forgetting=0, punishment=0):
    rng, chances = np.random.default_rng(seed), np.array(chances or [1] * states)
    sender, receiver = np.ones((states, signals)), np.ones((signals, states))
    total = 0
    for _ in range(plays):
        state = draw(rng, chances)
        signal = draw(rng, sender[state])
        act = draw(rng, receiver[signal])
        total += act == state
        for urn, ball in ((sender[state], signal), (receiver[signal], act)):
            if forgetting:
                urn *= 1 - forgetting
            if act == state:
                urn[ball] += 1
            elif punishment and urn[ball] > 1:
                urn[ball] = max(urn[ball] - punishment, 1)
    return total
