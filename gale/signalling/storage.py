"""A game as named arrays, for `world.npz`. What follows from the seed is not among them."""

import numpy as np

from gale.files import Arrays
from gale.signalling.engine.census import READING
from gale.signalling.engine.driver import Driver
from gale.signalling.engine.state import RECENT_PLAYS
from gale.signalling.parameters import Parameters


def to_arrays(driver: Driver) -> Arrays:
    """Views, and not copies."""
    table = driver.table
    arrays = {"rng": table.rng, "lineup": table.lineup, "recent": table.recent}
    for name, side in (("senders", table.senders), ("receivers", table.receivers)):
        arrays |= {f"{name}.{field}": each for field, each in side._asdict().items()}
    records = {"now": table.now[...], "plays": table.plays, "readings": driver.logbook.kept}
    for name, each in records.items():
        arrays |= {f"{name}.{field}": each[field] for field in each.dtype.names}
    return arrays


def fill(driver: Driver, arrays: Arrays, given: Parameters) -> None:
    """Into a new game. Compiled code checks no index, so this refuses what would lead it astray."""
    table, in_play = driver.table, driver.table.lineup.copy()
    driver.logbook.replace(np.zeros(len(arrays["readings.epoch"]), READING))
    for name, view in to_arrays(driver).items():
        if (saved := arrays[name]).shape != view.shape:
            raise ValueError(f"wrong {name}")
        np.copyto(view, saved, casting="safe")
    weights, plays = (table.senders.weights, table.receivers.weights), table.plays
    checks = {
        "weights": all((each > 0).all() and np.isfinite(each).all() for each in weights),
        "signals": given.first_signals <= table.now["signals"] <= given.most_signals,
        "lineup": np.array_equal(np.sort(table.lineup), in_play),
        "plays": np.isin([plays["state"], plays["act"]], range(given.state_count)).all(),
        "rows": len(driver.logbook.kept) and 0 <= table.now["recent_at"] < RECENT_PLAYS,
    }
    for what, is_right in checks.items():
        if not is_right:
            raise ValueError(f"wrong {what}")
