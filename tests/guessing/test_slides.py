"""The worked examples of Sierra and Santibáñez's slides, by their numbers."""

import pytest

from gale.guessing.derivations import best, meaning_of, words_of
from gale.guessing.grammar import Grammar
from gale.guessing.induction import chunk_one, chunk_two, simplify
from gale.guessing.rules import Rule

S, C1, C2 = 0, 1, 2
P, Q, R = (0,), (1,), (2,)


def words():
    return Rule(S, "right", "right", 0.25), Rule(S, "light", "light", 0.70)


def construction(connective, *form, score=0.1):
    return Rule(S, (connective, S, S), form, score)


def told(*rules):
    return [(str(rule), rule.score) for rule in rules]


@pytest.mark.parametrize(
    ("connective", "sentence", "halfway", "general"),
    [
        ("and", "andlightright", "s(light ∧ P) ⇒ andlight s(P)", "s(P ∧ Q) ⇒ and s(P) s(Q)"),
        ("or", "orlightright", "s(light ∨ P) ⇒ orlight s(P)", "s(P ∨ Q) ⇒ or s(P) s(Q)"),
        ("or", "lightorright", "s(light ∨ P) ⇒ lightor s(P)", "s(P ∨ Q) ⇒ s(P) or s(Q)"),
    ],
    ids=[9, 10, 11],
)
def test_simplification(connective, sentence, halfway, general):
    (right, light), meaning = words(), (connective, "light", "right")
    first = simplify(Rule(S, meaning, sentence, 0.10), right)
    assert told(first, simplify(first, light)) == [(halfway, 0.01), (general, 0.01)]
    grammar = Grammar([right, light])
    grammar.learn(meaning, sentence)
    assert told(*grammar.rules) == [*told(right, light), (general, 0.01)]


def test_13_chunk_one():
    one, other = construction("and", "and", Q, R), construction("or", "or", Q, R, score=0.3)
    assert told(*chunk_one(one, other, C2)) == [
        ("c2(∧) ⇒ and", 0.01),
        ("c2(∨) ⇒ or", 0.01),
        ("s(Q P R) ⇒ c2(P) s(Q) s(R)", 0.01),
    ]
    grammar = Grammar([*words(), one])
    grammar.learn(("or", "light", "right"), "orlightright")
    assert [*map(str, grammar.rules[2:])] == [*map(str, chunk_one(one, other, C1))]


@pytest.mark.parametrize(
    ("form", "other"), [(("and", Q, R), (Q, "or", R)), ((R, "and", Q), (Q, "or", R))], ids=[14, 15]
)
def test_chunk_one_needs_the_same_places(form, other):
    one, other = construction("and", *form), construction("or", *other)
    assert chunk_one(one, other, C2) is chunk_one(other, one, C2) is None
    grammar = Grammar([*words(), one])
    grammar.learn(("or", "light", "right"), "lightorright")
    assert [rule.shape for rule in grammar.rules[2:]] == [one.shape, other.shape]


def test_17_and_18_chunk_two():
    general = construction(C2, P, Q, R, score=0.2)
    first, third = construction("iff", "iff", Q, R, score=0.5), construction("iff", Q, R, "iff")
    assert told(chunk_two(first, general)) == [("c2(↔) ⇒ iff", 0.01)]
    assert chunk_two(third, general) is None
    grammar = Grammar([*words(), general])
    for sentence in ("ifflightright", "lightrightiff"):
        grammar.learn(("iff", "light", "right"), sentence)
    # The word is known by now, so the second is simplified, and still not chunked.
    assert [*map(str, grammar.rules[3:])] == ["c2(↔) ⇒ iff", "s(Q P R) ⇒ s(Q) s(R) c2(P)"]


def test_21_a_score_is_the_product_of_its_rules():
    meaning = "if", "right", "light"
    usual = Rule(C1, "if", "if", 0.50), construction(C1, P, Q, R, score=0.10)
    rival = Rule(C2, "if", "si", 0.10), construction(C2, P, R, Q, score=0.01)
    grammar = Grammar([*words(), *rival, *usual])
    ways = grammar.generate(meaning)
    assert "".join(words_of(best(ways))) == "ifrightlight"
    assert ways[1] - {*best(ways)} == {*rival}
    assert ways[0][0][0] == pytest.approx(0.50 * 0.25 * 0.70 * 0.10)
    ((score, rules),), _ = grammar.parse("silightright")
    assert (meaning_of(rules), score) == (meaning, pytest.approx(0.10 * 0.25 * 0.70 * 0.01))
