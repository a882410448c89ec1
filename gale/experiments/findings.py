"""Figures that are known from elsewhere, and the runs that should give them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import pandas as pd


class Finding(NamedTuple):
    label: str
    known: str  # as it is quoted
    value: float
    slack: float  # half of its last digit, or of its range
    of: str | Callable[["pd.DataFrame"], Any]  # a column of runs.csv, or what to make of them


class Experiment(NamedTuple):
    epochs: int
    parameters: dict[str, Any]
    findings: list[Finding]


class Replication(NamedTuple):
    title: str
    source: str  # the heading of the known figures
    note: str
    model: str
    every: int
    known_runs: int  # that a known figure is taken to rest on
    runs: int
    quick_runs: int
    experiments: list[Experiment]


def _failing(
    label: str, known: str, value: float, slack: float, below: float, **given: int
) -> Experiment:
    finding = Finding(
        f"{label}: share below {below}",
        known,
        value,
        slack,
        lambda runs: runs["cumulative_success"] < below,
    )
    return Experiment(10**6, given, [finding])


def _expected(plays: int, value: float) -> Experiment:
    finding = Finding(
        f"2 states: success at play {plays}", f"about {value}", value, 0.05, "expected_success"
    )
    return Experiment(plays, {"states": 2}, [finding])


SIGNALLING = Replication(
    "Signalling games",
    "recalled",
    "These figures are recalled from Barrett (2006, 2009) and Skyrms (2010), whose tables could "
    "not be opened. A share is of runs, by their cumulative success over a million plays.",
    model="signalling",
    every=10**6,
    known_runs=1000,
    runs=1000,
    quick_runs=60,
    experiments=[
        _failing("2 states", "0", 0, 0.0005, 0.8, states=2),
        _failing("3 states", "0.096", 0.096, 0.0005, 0.8, states=3),
        _failing("4 states", "0.219", 0.219, 0.0005, 0.8, states=4),
        _failing("8 states", "0.594", 0.594, 0.0005, 0.875, states=8),
        _failing("4 states, 2 senders", "about 0.25", 0.25, 0.025, 0.8, states=4, senders=2),
        _expected(100, 0.8),
        _expected(300, 0.9),
        Experiment(
            10**5,
            {"states": 3, "invention": 1},
            [
                Finding(
                    "3 states, invention: share pooled",
                    "0",
                    0,
                    0.0005,
                    lambda runs: 1 - runs["signalling_system"],
                ),
                Finding("3 states, invention: signals", "5 to 25", 15, 10, "repertoire"),
            ],
        ),
    ],
)


def _reward_only(
    brain: Any, word: int, meant: int, heard: int, speaking: bool, rate: float
) -> None:
    if heard == meant:
        brain[word, :] -= rate
        brain[:, meant] -= rate
        brain[word, meant] += 3 * rate


def _clamped(brain: Any, word: int, meant: int, heard: int, speaking: bool, rate: float) -> None:
    if heard == meant:
        brain[word, :] -= rate
        brain[:, meant] -= rate
    brain[word, meant if speaking else heard] += 3 * rate if heard == meant else -rate
    for at in range(brain.size):
        brain.flat[at] = min(max(brain.flat[at], -10), 10)


def _classic(epochs: int, *known: float) -> Experiment:
    slacks = {
        "success": 0.005,
        "utterances": 5,
        "trades": 0.5,
        "population": 0.05,
        "total_births": 0.5,
    }
    findings = [
        Finding(f"at {epochs:,}: {name.removeprefix('total_')}", f"{value:,}", value, slack, name)
        for (name, slack), value in zip(slacks.items(), known, strict=True)
    ]
    return Experiment(epochs, {}, findings)


def _success(label: str, low: float, high: float = 0, **given: Any) -> Experiment:
    known, high = f"{low:.2f}" + f" to {high:.2f}" * bool(high), high or low
    finding = Finding(
        f"{label}: success", known, (low + high) / 2, (high - low) / 2 + 0.005, "success"
    )
    return Experiment(10_000, given, [finding])


EXCHANGE = Replication(
    "The exchange world",
    "reference",
    "The reference is what three separately written versions of the rules agreed on. Counts and "
    "success are of the last 1,000 epochs, and births of the whole run. "
    "Other settings are at epoch 10,000.",
    model="exchange",
    every=1000,
    known_runs=200,
    runs=400,
    quick_runs=40,
    experiments=[
        _classic(1000, 0.31, 9520, 96, 31.5, 22),
        _classic(3000, 0.62, 9920, 112, 28.2, 49),
        _classic(10_000, 0.84, 8750, 114, 27.7, 125),
        _success("learning_rate 0", 0.17, learning_rate=0),
        _success("learning_rate 10", 0.87, learning_rate=10),
        _success("learning_rate 100", 0.88, learning_rate=100),
        _success("fecundity 0", 0.90, fecundity=0),
        _success("fecundity 0.05", 0.71, 0.76, fecundity=0.05),
        _success("fecundity 0.5", 0.55, fecundity=0.5),
        _success("no change on a misunderstanding", 0.21, learning_rule=_reward_only),
        Experiment(
            10_000,
            {"learning_rule": _clamped},
            [
                Finding("weights clamped to ±10: success", "0.26", 0.26, 0.005, "success"),
                Finding("weights clamped to ±10: diversity", "3.5", 3.5, 0.05, "diversity"),
            ],
        ),
    ],
)
REPLICATIONS = {"signalling": SIGNALLING, "exchange": EXCHANGE}
