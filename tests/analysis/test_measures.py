import json
from math import log2
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from gale import GaleModel, analyze
from tests.analysis import pair_by_pair
from tests.cli.test_commands import gale, words_of

approx = pytest.approx

CLEAN = "colour,shape,message\nred,box,r x\nred,ball,r o\nblé,box,b x\nblé,ball,b o\n"


def of_four(*messages):
    return analyze(pd.DataFrame({"colour": [*"rrbb"], "shape": [*"xoxo"], "message": messages}))


def test_a_symbol_for_each_value_is_wholly_compositional():
    report = of_four("r x", "r o", "b x", "b o")
    assert (report.topsim, report.posdis, report.bosdis) == approx((1, 1, 1))
    assert (report.message_entropy, report.symbol_entropy, report.mutual_information) == (2, 2, 2)
    assert (report.synonymy, report.homonymy, report.zipf_slope) == approx((0, 0, 0))


def test_shared_symbols_need_their_positions():
    """The count of a tells half a bit of each attribute, so it is no nearer to either."""
    report = of_four("a a", "a b", "b a", "b b")
    assert (report.topsim, report.posdis, report.bosdis) == approx((1, 1, 0))


def test_an_entangled_position_halves_posdis():
    """The second symbol is colour xor shape. Meanings are 1 1 2 2 1 1 apart, and messages
    1 2 1 1 2 1, so both have ranks 2.5 and 5.5, and never a 2 together: r is −1/2."""
    report = of_four("r e", "r u", "b u", "b e")
    assert (report.topsim, report.posdis, report.bosdis) == approx((-0.5, 0.5, 0.5))


def test_synonyms_homonyms_and_zipf():
    """Meaning 1 has two words, and meanings 2 and 3 share one."""
    report = analyze(pd.DataFrame({"meaning": [1, 1, 2, 3], "message": [*"abcc"]}))
    assert (report.synonymy, report.homonymy, report.mutual_information) == (0.5, 0.5, 1)
    assert (report.meaning_entropy, report.message_entropy) == (1.5, 1.5)
    words = analyze(pd.DataFrame({"message": ["a " * 12, "b b b b b b c c c c", "d d d"]}))
    assert (words.zipf_slope, words.mean_length) == approx((-1, 25 / 3))
    assert words.message_entropy == approx(log2(3))


@pytest.mark.parametrize("seed", range(8))
def test_the_quick_measures_are_the_plain_ones(seed):
    rng = np.random.default_rng(seed)
    meanings = rng.integers(4, size=(60, 3))
    messages = [
        [*np.append(row, rng.integers(6, size=3))[: rng.integers(1, 7)].tolist()]
        for row in meanings
    ]
    report = analyze(pd.DataFrame(meanings).assign(message=messages))
    positions = [[each[at] if at < len(each) else None for each in messages] for at in range(6)]
    counts = [[each.count(symbol) for each in messages] for symbol in range(6)]
    assert report.topsim == approx(pair_by_pair.topsim(meanings, messages))
    assert report.posdis == approx(pair_by_pair.disentanglement(meanings, positions))
    assert report.bosdis == approx(pair_by_pair.disentanglement(meanings, counts))
    baseline = report.shuffled["topsim"]
    assert report.topsim > baseline.mean + 3 * baseline.deviation > 0


@pytest.mark.parametrize(
    ("columns", "reasons"),
    [
        ({"a": [1, 2, 3, 1], "message": [*"xyzx"]}, {"posdis": "two attributes", "bosdis": "two"}),
        (
            {"a": [1, 2], "b": [1, 2], "message": ["x", "x"]},
            dict.fromkeys(["topsim", "posdis", "bosdis"], "same") | {"zipf_slope": "one symbol"},
        ),
        (
            {"a": [1, 2, 1], "b": [1, 2, 2], "message": ["x y", "y x", "x y"]},
            {"bosdis": "same symbols"},
        ),
        ({"a": [1, 2, 3], "b": [1, 2, 3], "message": [*"xxy"]}, {"topsim": "meanings are equally"}),
        ({"a": [1, 2, 2], "b": [1, 2, 3], "message": [*"xyz"]}, {"topsim": "messages are equally"}),
    ],
)
def test_what_is_undefined_is_null_and_named(columns, reasons):
    pd.DataFrame(columns).to_csv("c.csv")
    report = json.loads(gale("analyze c.csv --json").stdout)
    assert {name for name, value in report.items() if value is None} == reasons.keys()
    assert all(reason in report["undefined"][name] for name, reason in reasons.items())


def test_a_large_corpus_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr("gale.analysis.report.MOST_COMPARED", 30)
    Path("c.csv").write_text(CLEAN + CLEAN.partition("\n")[2] * 24, "utf-8")
    shown = words_of(gale("analyze c.csv").stdout)
    assert "100 messages" in shown
    assert "random sample of 30 rows" in shown


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        ("sep=,\n" + CLEAN.replace("\n", ",,\n") + ",,,,\n\n").encode("utf-8-sig"),
        (
            "My corpus,,\n,,\n" + CLEAN.replace("message", " Message ").replace("r o", '"r  o "')
        ).encode(),
        CLEAN.replace(",", ", ").replace("\n", "\r").encode(),
    ],
)
def test_a_corpus_as_a_spreadsheet_saves_it_reads_like_a_clean_one(content):
    Path("c.csv").write_bytes(content)
    assert analyze("c.csv") == of_four("r x", "r o", "b x", "b o")


def test_options_and_plain_sentences():
    Path("c.csv").write_text(CLEAN.replace(" ", "").replace("\n", ",x\n"), "utf-8")
    assert analyze("c.csv", characters=True, ignore=["X"]) == of_four("r x", "r o", "b x", "b o")
    Path("s.txt").write_text("the dog, he ran\n\nthe cat\n")
    report = analyze("s.txt")
    assert (report.rows, report.distinct_symbols, report.topsim) == (2, 5, None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("message", "signal"), "no column called message"),
        (CLEAN.replace("r o", ""), "Line 3 has no message"),
        (CLEAN.replace("red,ball", ",ball"), "Line 3 has no colour"),
        (CLEAN.replace("b x", "b,x"), "Line 4 cannot be read: it has 4 cells under 3 headings"),
        (CLEAN.replace("b o", '"b o'), "Line 5 cannot be read"),
        (CLEAN.replace("shape", "Colour"), "Two columns are called 'colour'"),
        ("a,message\n", "A corpus has 1 to"),
        ("message\n" + "a " * 1001, "A message may have 1,000 symbols"),
    ],
)
def test_a_malformed_corpus_is_refused(content, message):
    Path("c.csv").write_text(content, "utf-8")
    result = gale("analyze c.csv")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_the_exchange_worlds_sentences_are_compositional_and_its_words_are_not():
    reports = []
    for sentences in (True, False):
        model = GaleModel(rng=0, initial_critters=0, resource_kinds=4, sentences=sentences)
        model.add_strangers(5)
        reports.append(analyze(model))
    assert (reports[0].topsim, reports[0].rows) == (approx(1), 60)
    assert reports[0].posdis > 0.7
    assert reports[1].posdis == approx(0)


def test_speakers_who_only_agree_are_no_better_than_their_baseline():
    model = GaleModel(rng=0, initial_critters=0)
    model.add_strangers(30)
    report = analyze(model)
    assert report.topsim == approx(report.shuffled["topsim"].mean)
    assert report.topsim > 0.5


def test_an_id_and_values_that_are_nearly_the_same_get_a_warning():
    table = pd.DataFrame({"id": [1, 2, 3], "hue": ["red", "Red.", "red"], "n": [1, -1, 1]})
    table.assign(message="a").to_csv("c.csv")
    first, second = gale("analyze c.csv --json").stderr.splitlines()
    assert "give --ignore 'id'" in first
    assert "hue has both 'red' and 'Red.'" in second
    assert "cannot be ignored" in gale("analyze c.csv --ignore message").stderr
