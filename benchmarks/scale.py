"""Every kind of run, at its usual size and ten times that, through every interface."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.browser import rates, settings
from benchmarks.measures import command
from benchmarks.terminal import FULL_SPEED, tui
from gale.experiments.scenario import Scenario
from tests.web.browsing import Visitor, chromium, serving

SECONDS = 2


def world(times, width=35, height=15, critters=26, food=2, **others):
    """`times` the cells, the critters and the food."""
    across, down = (1, 1) if times == 1 else (4, 2.5)
    return {
        "width": width * across,
        "height": round(height * down),
        "initial_critters": critters * times,
        "resources_per_epoch": food * times,
        "smites_per_epoch": times,
    } | others


RUNS = {
    "classic": ("classic", world),
    "dense": ("classic", lambda n: world(n, critters=300, food=30)),
    "sparse": ("classic", lambda n: world(n, 200, 100, food=4)),
    "`fecundity=0.8`": ("classic", lambda n: world(n, fecundity=0.8)),
    "`words=64`": ("classic", lambda n: world(n, words=64)),
    "`sentences`": ("sentences", lambda n: world(n, food=4)),
    "`islands`, a map": (
        "islands",
        lambda n: world(n, 64, 28, 100, 8) | {"width": 64 * min(n, 5), "height": 28 * min(n, 2)},
    ),
    "`lewis`, 3 and 30 states": ("lewis", lambda n: {"states": 3 * n}),
    "`compositional`, 1 and 10 pairs": ("compositional", lambda n: {"pairs": n}),
    "`logic`, 5 and 50 agents": ("logic", lambda n: {"population": 5 * n}),
}
FILES = ("--conversations", "--critter-stats", "--dialects", "--classic-files")


def python_rate(scenario, given):
    model = Scenario.load(scenario).build(1, **given)
    began = perf_counter()
    while (taken := perf_counter() - began) < SECONDS and model.running:
        model.advance(10**9, 100)
    return model.epoch / taken


def command_rate(*arguments):
    """Ever longer runs, until one takes long enough that start-up's noise does not matter."""
    idle, epochs = min(command("run", *arguments, "--epochs=0").seconds for _ in range(2)), 500
    while (taken := command("run", *arguments, f"--epochs={epochs}").seconds - idle) < SECONDS:
        epochs = round(epochs * min(20, 1.5 * SECONDS / max(taken, 0.01)))
    return epochs / taken


def terminal_rates(scenario, given):
    with tui(given, (120, 40), scenario) as terminal:
        terminal.press(FULL_SPEED)
        return terminal.rates(SECONDS)


def browser_rates(browser, url, scenario, given):
    query = "".join(f"&{name}={value}" for name, value in given.items())
    visitor = Visitor(browser, f"{url}?scenario={scenario}&seed=1{query}").waits_for_world()
    visitor.sets_speed("End")
    visitor.clicks("Play")
    measured = rates(visitor, seconds=SECONDS)
    visitor.leaves()
    return measured


def thousands(rate):
    return f"{rate / 1000:,.{0 if rate >= 10_000 else 1 if rate >= 1000 else 2}f}"


def print_runs():
    print(
        "| run | size | Python | `gale run` | `gale tui` | `gale web` |\n|---|---|---|---|---|---|"
    )
    with chromium() as browser, serving() as server:
        for name, (scenario, sized) in RUNS.items():
            for times in (1, 10):
                rate = python_rate(scenario, given := sized(times))
                cells = [
                    thousands(rate),
                    thousands(command_rate(scenario, *settings(given))),
                ]
                views = (
                    terminal_rates(scenario, given),
                    browser_rates(browser, server.url, scenario, given),
                )
                cells += [f"{thousands(epochs)} at {frames:.0f}" for frames, epochs in views]
                print(f"| {name * (times == 1)} | {times} × | {' | '.join(cells)} |", flush=True)


def print_files():
    print("\n| `gale run` with | 26 critters | 260 critters |\n|---|---|---|")
    for option in FILES:
        cells = (command_rate(option, *settings(world(times))) for times in (1, 10))
        print(f"| `{option}` | {' | '.join(map(thousands, cells))} |", flush=True)


def print_commands():
    print("\n| seconds | 26 critters | 260 critters |\n|---|---|---|")
    with TemporaryDirectory() as folder:
        works = {
            "run": ["run", "--out=RUN", "GIVEN"],
            "resume --epochs 10000": ["resume", "RUN", "--epochs=10000"],
            "analyze": ["analyze", "RUN"],
            "plot": ["plot", "RUN"],
            "plot --gif": ["plot", "RUN", "--gif"],
            "sweep": ["sweep", "GIVEN"],
            "tune --trials 6": ["tune", "--trials=6", "GIVEN"],
        }
        for name, words in works.items():
            cells = []
            for times in (1, 10):
                own = [each.replace("RUN", str(Path(folder, str(times)))) for each in words]
                own = [*own[:-1], *settings(world(times))] if "GIVEN" in own else own
                cells.append(f"{command(*own).seconds:.1f}")
            print(f"| `gale {name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    print_runs()
    print_files()
    print_commands()
