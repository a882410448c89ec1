"""The guessing game, its parser, and links."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measures import command, seconds
from gale import GuessingModel, learn_links
from gale.guessing.grammar import Grammar
from gale.guessing.rules import SENTENCE, Rule
from gale.settings import written

RUNS = [
    (15_000, {}),
    (150_000, {}),
    (15_000, {"depth": 6, "atoms": 20}),
    (15_000, {"population": 50}),
    (150_000, {"population": 50}),
    (15_000, {"population": 50, "stages": 1000}),
    (15_000, {"stages": 0}),
]


def print_games():
    print("| `gale run logic`, with | games | seconds | peak MB |\n|---|---|---|---|")
    for games, given in RUNS:
        settings = [f"{name}={written(value)}" for name, value in given.items()]
        usage = command(
            "run", "logic", "--seed=0", f"--epochs={games}", *(f"--set={s}" for s in settings)
        )
        named = ", ".join(f"`{each}`" for each in settings) or "the defaults"
        print(f"| {named} | {games:,} | {usage.seconds:.1f} | {usage.megabytes:.0f} |", flush=True)
    print(f"\n15,000 games from Python: {seconds(lambda: GuessingModel(rng=0).run(15_000)):.2f} s")


def print_parsing():
    """Every way to bracket the sentence is a parse, with each → either way round."""
    orders = [(1,), "imp", (2,)], [(2,), "imp", (1,)]
    rules = [Rule(SENTENCE, ("if", SENTENCE, SENTENCE), order) for order in orders]
    grammar, before = Grammar([Rule(SENTENCE, "a", "foo"), *rules]), None
    print("\n| atoms | seconds | times the row before |\n|---|---|---|")
    for atoms in (20, 40, 80, 160):
        taken = seconds(lambda atoms=atoms: grammar.parse("imp".join(["foo"] * atoms)))
        print(f"| {atoms} | {taken:.3f} | {f'{taken / before:.1f}' if before else ''} |")
        before = taken


def print_links():
    print("\n| `gale analyze --links` | seconds | peak MB |\n|---|---|---|")
    learn_links(GuessingModel.repeat("tests/saved/guessing-2"))  # to compile
    rng = np.random.default_rng(0)
    with TemporaryDirectory() as folder:
        for rows, words in ((100_000, 10_000), (100_000, 20), (1_000_000, 10_000)):
            shares = 1 / np.arange(1, words + 1)
            said = rng.choice(words, (rows, 10), p=shares / shares.sum())
            np.savetxt(path := Path(folder, "corpus.txt"), said, "w%d")
            usage = command("analyze", path, "--links")
            name = f"{rows:,} sentences of ten words, out of {words:,}"
            print(f"| {name} | {usage.seconds:.1f} | {usage.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    print_games()
    print_parsing()
    print_links()
