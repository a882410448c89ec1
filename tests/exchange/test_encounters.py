"""The two encounters in Dudey's description of 1993."""

import numpy as np

from tests.exchange.worlds import brain, face_to_face


def lines(meeting):
    return [(u.round, u.speaker, u.word, u.meant, u.heard) for u in meeting.utterances]


def as_printed(stage, first_wish):
    """Who moves first, and the order of the other's wishes, are drawn. These drew as printed."""
    runs = [(model, *pair, model.watch(1)[0]) for model, *pair in map(stage, range(30))]
    printed = [
        run for run in runs if (run[-1].mover, run[-1].utterances[1].meant) == (1, first_wish)
    ]
    assert 0 < len(printed) < len(runs)
    return printed


C_BRAIN = brain(Bar__bar_comma=1, Baz__bar_dot=1)
S_BRAIN = brain(Bar__comma_dot=1, Baz__bar_comma=1, Baz__dot_comma=1)


def c_meets_s(seed):
    model, c, s = face_to_face((1, 0, 4), (2, 0, 2), seed)
    c.brain, s.brain = C_BRAIN, S_BRAIN
    return model, c, s


def test_c_falls_silent_and_nothing_is_traded_or_learnt():
    for _, c, s, meeting in as_printed(c_meets_s, "bar_comma"):
        assert lines(meeting) == [
            (1, 1, "Bar", "bar_comma", "comma_dot"),
            (1, 2, "Baz", "bar_comma", "bar_dot"),
            (2, 2, "Baz", "dot_comma", "bar_dot"),
        ]
        assert meeting.trade is None
        assert meeting.hoard == c.hoard == {"dot": 1, "comma": 0, "bar": 4}
        assert np.array_equal(c.brain, C_BRAIN)
        assert np.array_equal(s.brain, S_BRAIN)


L_BRAIN = brain(Flugblogs__bar_dot=1, Foo__dot_bar=1)
F_BRAIN = brain(Flugblogs__dot_comma=1, Foo__comma_bar=1, Foo__dot_bar=1)


def l_meets_f(seed):
    model, ell, f = face_to_face((0, 1, 2), (2, 2, 0), seed)
    ell.brain, f.brain = L_BRAIN, F_BRAIN
    return model, ell, f


def test_l_trades_a_bar_for_fs_dot():
    for _, ell, f, meeting in as_printed(l_meets_f, "comma_bar"):
        assert lines(meeting) == [
            (1, 1, "Flugblogs", "bar_dot", "dot_comma"),
            (1, 2, "Foo", "comma_bar", "dot_bar"),
            (2, 1, "Flugblogs", "bar_dot", "dot_comma"),
            (2, 2, "Foo", "dot_bar", "dot_bar"),
        ]
        assert meeting.trade == "bar_dot"
        assert (ell.trades["bar_dot"], f.trades["dot_bar"]) == (1, 1)
        # The trade completes a widget for each.
        assert list(ell.hoard.values()) == [0, 0, 0]
        assert list(f.hoard.values()) == [0, 1, 0]
        assert ell.lifespan == f.lifespan == 1000 - 1 + 50


def test_l_and_f_strengthen_foo_and_weaken_flugblogs():
    foo_means_dot_bar = np.zeros((6, 6))
    foo_means_dot_bar[0, :] = foo_means_dot_bar[:, 1] = -3
    foo_means_dot_bar[0, 1] = 3
    for _, ell, f, _ in as_printed(l_meets_f, "comma_bar"):
        assert np.array_equal(ell.brain, L_BRAIN + foo_means_dot_bar + brain(Flugblogs__bar_dot=-3))
        assert np.array_equal(f.brain, F_BRAIN + foo_means_dot_bar + brain(Flugblogs__dot_comma=-3))
