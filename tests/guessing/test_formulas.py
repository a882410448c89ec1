from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gale.guessing.formulas import bare, bracketed, equivalent, in_signs
from gale.guessing.typed import TypingError, read_formula, read_sentence

formulas = st.recursive(
    st.sampled_from("abc"),
    lambda inner: (
        st.tuples(st.just("not"), inner)
        | st.tuples(st.sampled_from(["and", "or", "if", "iff"]), inner, inner)
    ),
    max_leaves=6,
)


def holds(formula, case):
    if isinstance(formula, str):
        return case[formula]
    p, q = holds(formula[1], case), holds(formula[-1], case)
    return {"not": not p, "and": p and q, "or": p or q, "if": p <= q, "iff": p == q}[formula[0]]


@given(st.lists(formulas, min_size=6, max_size=6))
def test_equivalence_is_by_truth_tables(some):
    cases = [dict(zip("abc", row, strict=True)) for row in product((False, True), repeat=3)]
    for one, other in product(some, repeat=2):
        is_same = all(holds(one, case) == holds(other, case) for case in cases)
        assert equivalent(bracketed(one), other) == is_same


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("a & b", "b ∧ a", True),
        ("a -> b", "b -> a", False),
        ("a => b", "!a || b", True),
        ("NOT [a or b]", "~a and ¬b", True),
        ("a | b & c", "(a | b) & c", False),
        ("a -> b -> c", "a & b implies c", True),
        ("a <-> a", "b \\/ -b", True),
    ],
)
def test_formulas_as_people_type_them(one, other, is_same):
    assert equivalent(read_formula(one, "abc"), read_formula(other, "abc")) == is_same


@given(formulas)
def test_a_formula_reads_back(formula):
    for each in (formula, bracketed(formula)):
        assert read_formula(in_signs(each), "abc") == bare(each) == formula


@pytest.mark.parametrize(
    ("text", "place", "problem"),
    [
        ("", 0, "the formula ends"),
        ("a & ", 3, "the formula ends"),
        ("a & x", 4, "found 'x'"),
        ("a b", 2, "found 'b'"),
        ("(a | b]", 6, "to close character 1"),
        ("a | b)", 5, "or the end"),
        ("(" * 400, 40, "nested 20 deep"),
        ("~" * 21 + "a", 0, "nested 20 deep"),
        ("a&" * 21 + "a", 41, "nested 20 deep"),
        ("a" * 501, 500, "500 characters"),
    ],
)
def test_a_mistake_is_pointed_at(text, place, problem):
    with pytest.raises(TypingError, match=problem) as caught:
        read_formula(text, "abc")
    _, excerpt, pointer = str(caught.value).split("\n")
    assert caught.value.place == place
    assert excerpt[pointer.index("^") :][:1] == text[place : place + 1]


@given(st.lists(st.sampled_from([*"ab()[]~&|<->İ\n\x1b ", "->", "not "])).map("".join) | st.text())
def test_any_text_is_read_or_pointed_at(text):
    try:
        formula = read_formula(text, "abc")
    except TypingError as error:
        lines, place = str(error).split("\n"), error.place
    else:
        assert read_formula(in_signs(formula), "abc") == formula
        return
    assert place <= len(text)
    assert [line.isprintable() for line in lines] == [True] * 3


def test_a_sentence_is_its_letters():
    assert read_sentence(" Foo\tbar ") == "foobar"
    with pytest.raises(TypingError, match="At character 4"):
        read_sentence("foo?")
