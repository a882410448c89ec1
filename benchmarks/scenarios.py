"""How each shipped scenario ends, over many seeds: `python -m benchmarks.scenarios`."""

import pandas as pd
from scipy import stats

from gale import learn_links
from gale.experiments.scenario import Scenario, shipped
from gale.settings import written
from tests.experiments.outcomes import meetings_of_languages, outcomes

SEEDS, FEWER_SEEDS = 200, {"dialects": 30}
COLUMNS = {
    "recent_success": 3,
    "intelligibility": 2,
    "gene_intelligibility": 2,
    "population": 1,
    "births": 0,
}
VARIATIONS = [
    ("classic", {}),
    ("classic", {"forgetting": 0.05}),
    ("classic", {"schooling": 1}),
    ("fluent", {}),
    ("classic", {"learning_rule": "offer"}),
    ("classic", {"learning_rule": "smith"}),
    ("classic", {"learning_rule": "smith", "change_idea_only": 0, "change_word_only": 0}),
    ("classic", {"proportional_choice": True}),
    ("classic", {"breeding_cost": 200}),
    ("classic", {"words": 12}),
    ("noisy-channel", {}),
    ("few-words", {}),
    ("specialists", {}),
    ("specialists", {"learning_rate": 0}),
    ("specialists", {"epochs": 300_000, "mutation": 0.002}),
    ("specialists", {"epochs": 300_000, "mutation": 0.002, "learning_rate": 0}),
    ("many-ideas", {"epochs": 3000}),
    ("sentences", {"epochs": 3000}),
    ("sentences", {"words": 5}),
    ("many-ideas", {"forgetting": 0.05}),
]
GRAMMARS = [
    (20, None, {}),
    (100, None, {}),
    (20, None, {"depth": 4}),
    (20, None, {"brackets": False}),
    (20, None, {"brackets": False, "depth": 1}),
    (20, None, {"inhibition": 0}),
    (5, None, {"stages": 0}),
    (5, 150_000, {"population": 50}),
]
GAMES = [
    ("lewis", {}),
    ("lewis", {"forgetting": 0.01}),
    ("lewis", {"punishment": 0.5}),
    ("lewis", {"learner": "bush_mosteller"}),
    ("lewis", {"learner": "bayesian"}),
    ("lewis", {"invention": 1}),
    ("lewis", {"skew": 2}),
    ("holistic", {}),
    ("compositional", {}),
    ("compositional", {"signals": 4}),
    ("compositional", {"forgetting": 0}),
    ("compositional", {"aggregation": "bag"}),
    ("compositional", {"distractors": 2}),
]


def interval(values, digits):
    margin = stats.t.ppf(0.975, len(values) - 1) * values.sem()
    return f"{values.mean():,.{digits}f} ± {margin:.{digits}f}"


def print_endings():
    print("| scenario | seeds | success | least–most | diversity | population |")
    print("|---|---|---|---|---|---|")
    for name in (name for name in shipped() if Scenario.load(name).model == "exchange"):
        runs = outcomes(name, FEWER_SEEDS.get(name, SEEDS))
        success = runs.recent_success
        print(
            f"| `{name}` | {len(runs)} | {interval(success, 3)} "
            f"| {success.min():.2f}–{success.max():.2f} "
            f"| {interval(runs.diversity, 1)} | {interval(runs.population, 1)} |"
        )
    runs = outcomes("dialects", FEWER_SEEDS["dialects"])
    print(f"\ndialects: near {interval(runs.near, 2)}, far {interval(runs.far, 2)}")


def print_variations():
    print("\n| scenario | with | success | intelligibility | of genes | population | births |")
    print("|---|---|---|---|---|---|---|")
    for name, changes in VARIATIONS:
        runs = outcomes(name, SEEDS, **changes)
        given = ", ".join(f"`{each}={written(value)}`" for each, value in changes.items())
        cells = (interval(runs[column], digits) for column, digits in COLUMNS.items())
        print(f"| `{name}` | {given} | {' | '.join(cells)} |", flush=True)


def print_meetings():
    stories = {
        "`islands`": meetings_of_languages("islands", SEEDS),
        "`strangers`": meetings_of_languages("strangers", SEEDS),
        "ten stubborn": meetings_of_languages("strangers", SEEDS, strangers=10, conviction=1e6),
    }
    print(f"\n| | {' | '.join(stories)} |\n|---|---|---|---|")
    for runs in stories.values():
        runs["four_before"], runs["one_at_end"] = (
            runs.dialects_before == 4,
            runs.dialects_at_end == 1,
        )
    for column in stories["`islands`"]:
        cells = (interval(runs[column].astype(float), 2) for runs in stories.values())
        print(f"| {column.replace('_', ' ')} | {' | '.join(cells)} |")


def print_games():
    columns = ["expected_success", "held_out_success", "signalling_system", "topsim"]
    print(f"\n| scenario | with | {' | '.join(columns)} |\n|---|---|---|---|---|---|")
    for name, changes in GAMES:
        runs = outcomes(name, SEEDS, **changes).reindex(columns=columns).astype(float)
        given = ", ".join(f"`{each}={written(value)}`" for each, value in changes.items())
        cells = (interval(runs[each].dropna(), 2) if runs[each].count() else "" for each in columns)
        print(f"| `{name}` | {given} | {' | '.join(cells)} |", flush=True)


def print_grammars():
    columns = {"recent_success": 3, "unmet_success": 3, "order_agreement": 3, "mean_rules": 0}
    print(f"\n| with | seeds | {' | '.join(columns)} | least |\n|---|---|---|---|---|---|---|")
    for seeds, epochs, changes in GRAMMARS:
        runs = outcomes("logic", seeds, epochs, **changes)
        given = ", ".join(f"`{each}={written(value)}`" for each, value in changes.items())
        cells = " | ".join(interval(runs[name], digits) for name, digits in columns.items())
        print(f"| {given} | {seeds} | {cells} | {runs.recent_success.min():.3f} |", flush=True)


def print_links():
    found = []
    for seed in range(20):
        model = Scenario.load("logic").build(seed)
        model.run(15_000, every=15_000)
        found.append(learn_links(model).recovery().model_dump())
    for name, shares in pd.DataFrame(found).filter(like="by_").items():
        print(f"{name}: {interval(shares, 2)}")


if __name__ == "__main__":
    print_endings()
    print_variations()
    print_meetings()
    print_games()
    print_grammars()
    print_links()
