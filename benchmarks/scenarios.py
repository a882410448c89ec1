"""How each shipped scenario ends, over many seeds: `python -m benchmarks.scenarios`."""

from scipy import stats

from gale.experiments.scenario import shipped
from tests.experiments.outcomes import outcomes

SEEDS, FEWER_SEEDS = 200, {"dialects": 30}


def interval(values, digits):
    margin = stats.t.ppf(0.975, len(values) - 1) * values.sem()
    return f"{values.mean():,.{digits}f} ± {margin:.{digits}f}"


if __name__ == "__main__":
    print("| scenario | seeds | success | least–most | diversity | population |")
    print("|---|---|---|---|---|---|")
    for name in shipped():
        runs = outcomes(name, FEWER_SEEDS.get(name, SEEDS))
        success = runs.recent_success
        print(
            f"| `{name}` | {len(runs)} | {interval(success, 3)} "
            f"| {success.min():.2f}–{success.max():.2f} "
            f"| {interval(runs.diversity, 1)} | {interval(runs.population, 1)} |"
        )
    runs = outcomes("dialects", FEWER_SEEDS["dialects"])
    print(f"\ndialects: near {interval(runs.near, 2)}, far {interval(runs.far, 2)}")
