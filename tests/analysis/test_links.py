import json
from collections import Counter
from functools import cache
from itertools import combinations
from math import exp, log, log2
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from gale import GaleError, learn_links
from gale.analysis.links.arcs import arcs
from gale.analysis.links.lexicon import Lexicon, disjuncts_of
from gale.analysis.links.trees import mutual_information, planar_trees
from tests.cli.test_commands import gale


@cache
def graphs(words):
    """Every connected planar one."""
    found, pairs = [], [*combinations(range(words), 2)]
    for count in range(words - 1, 2 * words - 1):
        for links in combinations(pairs, count):
            if not any(a < c < b < d for (a, b), (c, d) in combinations(links, 2)):
                matrix = np.zeros((words, words))
                for link in links:
                    matrix[link] = 1
                found += [links] * (connected_components(matrix)[0] == 1)
    return found


def test_the_listing_has_the_known_numbers_of_graphs_and_trees():
    assert [len(graphs(n)) for n in range(1, 6)] == [1, 1, 4, 23, 156]
    assert sum(len(links) == 4 for links in graphs(5)) == 55


@given(st.text("ab", min_size=1, max_size=6), st.sampled_from([0, 0.5, 3]), st.randoms())
def test_parses_and_their_partition_function_agree_with_listing(words, beta, random):
    counts = Counter()
    for links in random.choices(graphs(len(words)), k=random.randint(1, 80)):
        counts.update(zip(words, disjuncts_of(words, links), strict=True))
    lexicon, costs = Lexicon(counts), {}
    for links in graphs(len(words)):
        used = [*zip(words, disjuncts_of(words, links), strict=True)]
        if all(each in counts for each in used):
            costs[links] = sum(lexicon.costs[word][disjunct] for word, disjunct in used)
    parses, z = lexicon.parse(" ".join(words), beta, 5), sum(exp(-beta * c) for c in costs.values())
    assert (parses.count, parses.log_partition) == (len(costs), pytest.approx(log(z), abs=1e-9))
    assert [each.cost for each in parses.best] == pytest.approx(sorted(costs.values())[:5])
    for each in parses.best:
        assert each.probability == pytest.approx(exp(-beta * costs[tuple(each.links)]) / z)


@pytest.mark.parametrize("words", [2, 3, 6])
def test_the_best_tree_is_the_best_of_all(words):
    pairs = [*combinations(range(words), 2)]
    gains = np.random.default_rng(0).normal(size=(40, len(pairs)))
    trees = [links for links in graphs(words) if len(links) == words - 1]
    for own, found in zip(gains, planar_trees(gains, words), strict=True):
        best = max(trees, key=lambda links, own=own: sum(own[pairs.index(each)] for each in links))
        assert sorted(map(tuple, found)) == [*best]


def test_mutual_information_of_a_worked_example():
    gains = mutual_information(np.array([0, 0, 0, 1]), np.array([2, 2, 3, 3]))
    assert gains == pytest.approx([log2(4 / 3), log2(4 / 3), log2(2 / 3), 1])


def test_a_disjunct_lists_the_words_linked_and_costs_its_share():
    words, links = ["the", "dog", "chased", "the", "cat"], [(0, 1), (1, 2), (2, 4), (3, 4)]
    lexicon = Lexicon(Counter(zip(words, disjuncts_of(words, links), strict=True)))
    (parse,) = lexicon.parse(" ".join(words)).best
    assert (parse.disjuncts[2], parse.links) == ("dog- & cat+", links)
    assert (parse.cost, parse.probability) == (2, 1)
    assert lexicon.parse("cat the").count == 0
    with pytest.raises(GaleError, match="Did you mean 'chased'"):
        lexicon.parse("the dog chases")


def test_arcs_do_not_cross_and_allow_for_wide_letters():
    assert arcs(["猫", "x", "y"], [(0, 1), (0, 2), (1, 2)]).splitlines() == [
        "╭──────╮",
        "│╭─╮╭─╮│",
        "猫 x  y",
    ]


def test_links_that_words_betray_are_recovered_and_neighbours_miss_them():
    """Each opener has its own closer, and between them is anything."""
    opener, inside = np.random.default_rng(0).integers(8, size=(2, 3000))
    said = [f"({a} w{b} {a})" for a, b in zip(opener, inside, strict=True)]
    found = learn_links(pd.DataFrame({"message": said, "true_heads": "0 0 1"})).recovery()
    assert (found.by_trees, found.by_parses, found.by_neighbours) == (1, 1, 0)
    with pytest.raises(GaleError, match="row 0, true_heads needs a number from 0 to 3"):
        learn_links(pd.DataFrame({"message": said, "true_heads": "0 4 1"})).recovery()


@pytest.mark.parametrize("scenario", ["classic", "compositional", "logic"])
def test_every_games_corpus_has_links(scenario):
    gale(f"run {scenario} --seed 1 --epochs 8000 --every 8000 --out run")
    found = json.loads(gale("analyze run --links --json").stdout)["links"]
    assert bool(found["links"]) == bool(found["parses"]) == (scenario != "classic")
    assert bool(found["recovery"]) == (scenario == "logic")


def test_a_text_file_gives_arcs_and_a_lexicon():
    Path("said.txt").write_text("[b]x =1\n" * 3 + "[b]x y\n" + "z " * 201)
    shown = gale("analyze said.txt --lexicon lexicon.csv --parse", "[b]x =1").stdout
    assert " ╭───╮\n[b]x =1   cost 0.42, probability 1\n" in shown
    assert pd.read_csv("lexicon.csv").iloc[0].tolist()[:3] == ["[b]x", "'=1+", 3]
    assert "exists already" in gale("analyze said.txt --lexicon lexicon.csv").stderr


def test_prose_is_divided_into_words_and_marks():
    Path("said.txt").write_text("The dog didn't run.\n'Run,' the dog said.\n")
    assert "See --prose" in gale("analyze said.txt --links").stderr
    (parse, *_) = learn_links("said.txt", prose=True).parse("the Dog didn't run.").best
    assert parse.words == ["the", "dog", "didn't", "run", "."]
