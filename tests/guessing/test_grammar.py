from itertools import product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gale.guessing.derivations import best, heads_of, meaning_of, words_of
from gale.guessing.grammar import Grammar
from gale.guessing.parameters import Parameters
from gale.guessing.play import invent, play
from gale.guessing.rules import Rule
from gale.guessing.topics import Dice
from tests.guessing.test_formulas import formulas
from tests.guessing.test_slides import Q, R, S, construction

# With two letters, words hide in each other all the time.
pairs = st.lists(
    st.tuples(formulas, st.text("xy", min_size=1, max_size=7)), min_size=1, max_size=12
)


def listed(grammar, category, text):
    """Every derivation, by trying every rule and every split."""
    return [
        (rule, *rest)
        for rule in grammar.rules
        if rule.category == category
        for rest in splits(grammar, rule.steps, text)
    ]


def splits(grammar, steps, text):
    if not steps or isinstance(steps[0], str):
        if not steps:
            return [()] * (not text)
        return (
            splits(grammar, steps[1:], text[len(steps[0]) :]) if text.startswith(steps[0]) else []
        )
    return [
        first + rest
        for cut in range(1, len(text) - len(steps) + 2)
        for rest in splits(grammar, steps[1:], text[cut:])
        for first in listed(grammar, steps[0], text[:cut])
    ]


@given(pairs, st.randoms())
def test_induction_loses_no_pair_and_the_chart_agrees_with_listing(taught, random):
    grammar = Grammar()
    for meaning, sentence in taught:
        grammar.learn(meaning, sentence)
    for rule in grammar.rules:
        rule.score = random.random()
    for meaning, sentence in taught:
        every, (ranked, rules) = listed(grammar, S, sentence), grammar.parse(sentence, 4)
        scores = sorted((prod(rule.score for rule in each) for each in every), reverse=True)
        assert meaning in map(meaning_of, every)
        assert [score for score, _ in ranked] == pytest.approx(scores[:4])
        assert rules == {rule for each in every for rule in each}
        assert meaning_of(best(grammar.generate(meaning))) == meaning


def test_a_sentence_with_more_parses_than_could_be_listed():
    either_way = construction("if", Q, "x", R, score=0.5), construction("if", R, "x", Q)
    grammar = Grammar([Rule(S, "a", "y", 1), *either_way])
    ((score, rules),), used = grammar.parse("yx" * 40 + "y")  # there are over 10^33
    assert (score, len(rules), len(used)) == (0.5**40, 81, 3)


def test_whole_sentences_that_share_letters_are_chunked():
    grammar = Grammar()
    grammar.learn(("not", "a"), "nofoo")
    grammar.learn(("not", "b"), "nobar")
    assert [*map(str, grammar.rules)] == ["c1(a) ⇒ foo", "c1(b) ⇒ bar", "s(¬P) ⇒ no c1(P)"]


def test_an_invention_puts_known_parts_in_any_order():
    grammar = Grammar([Rule(S, "a", "A"), Rule(S, "b", "B")])
    said = [invent(grammar, ("if", "a", "b"), Dice(seed)) for seed in range(200)]
    orders = {"".join(c if c in "AB" else "." for c in each) for each in said}
    assert orders == {
        pattern.replace(".", "." * letters)
        for pattern, letters in product((".AB", ".BA", "A.B", "B.A", "AB.", "BA."), range(3, 7))
    }


def scores_after(speaker, hearer, meaning="a", **given):
    grammars = [Grammar(Rule(S, *each) for each in rules) for rules in (speaker, hearer)]
    outcome = play(*grammars, meaning, Parameters(**given), Dice(0))
    return outcome.success, *([(r.meaning, r.form[0], r.score) for r in g.rules] for g in grammars)


def test_a_success_reinforces_what_was_used_and_inhibits_its_competitors():
    speaker = [("a", "foo", 0.95), ("a", "bar", 0.05), ("b", "foo", 0.5)]
    hearer = [("a", "foo", 0.5), ("b", "foo", 0.4), ("a", "baz", 0.9)]
    assert scores_after(speaker, hearer) == (
        True,
        [("a", "foo", 1), ("a", "bar", 0), ("b", "foo", 0.5)],
        [("a", "foo", 0.6), ("b", "foo", 0.3), ("a", "baz", 0.9)],
    )


def test_a_failure_weakens_what_was_used_and_the_hearer_adopts():
    speaker, hearer, lower = [("a", "foo", 0.5)], [("b", "foo", 0.4)], ("b", "foo", 0.3)
    weakened, adopted = [("a", "foo", 0.4)], ("a", "foo", 0.01)
    assert scores_after(speaker, hearer) == (False, weakened, [lower, adopted])
    assert scores_after(speaker, hearer, adoption=0) == (False, weakened, [lower])
    assert scores_after(speaker, [], adoption=0) == (False, weakened, [adopted])


@pytest.mark.parametrize(("connective", "success"), [("and", True), ("if", False)])
def test_success_is_by_equivalence(connective, success):
    meant, heard = (connective, "a", "b"), (connective, "b", "a")
    assert scores_after([(meant, "foo")], [(heard, "foo")], meant)[0] == success


@pytest.mark.parametrize(("score", "uses", "stays"), [(0.11, 30, 0), (0.11, 29, 1), (0.12, 99, 1)])
def test_a_rule_that_has_had_its_chance_is_purged(score, uses, stays):
    grammar = Grammar([rule := Rule(S, "a", "foo", score, uses)])
    grammar.adjust([rule], -0.1)
    assert len(grammar.rules) == bool(grammar.parse("foo")) == bool(grammar.generate("a")) == stays


def test_words_depend_on_their_connective():
    rules = [Rule(S, "a", "x"), Rule(1, "or", "or"), construction(1, R, (0,), Q)]
    grammar = Grammar([*rules, Rule(S, ("()", S), ["ko", Q, "ti"]), Rule(S, ("not", S), [Q, "no"])])
    said = best(grammar.generate(("not", ("()", ("or", "a", "a")))))
    assert words_of(said) == ["ko", "x", "or", "x", "ti", "no"]
    assert heads_of(said) == [6, 3, 1, 3, 1, 0]
