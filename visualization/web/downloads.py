"""Makes a table or a run folder by replaying the run, exactly as `gale run` would write it."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from gale import GaleError
from gale.experiments.folders import safe_name
from gale.experiments.run_folder import last_save
from gale.record import Plan, RunRecord

from ..control.controller import StoppedError
from .tab import Tab

FOLDER, MAP = "folder", "map.txt"
CHOICES = {
    "exchange": {
        "metrics.csv": "success, diversity, population and more",
        "stats.csv": "the 110 columns of 1993: each word’s use for each idea",
        "critters.csv": "each critter at each row",
        "conversations.csv": "each utterance, whatever the interval",
        "dialects.csv": "each dialect at each row",
        MAP: "the walls and regions as they are now, to open again",
    },
    "signalling": {"metrics.csv": "success, information and the outcome"},
    "guessing": {
        "metrics.csv": "success, stages and the size of the grammars",
        "grammars.txt": "each agent’s rules, as they are now",
        "language.csv": "the forms that the agents now prefer",
        "corpus.csv": "2,000 sentences with their meanings, for gale analyze",
    },
}
NEEDS = {
    "critters.csv": "critter_stats",
    "conversations.csv": "conversations",
    "dialects.csv": "dialects",
}
MAX_ROWS, MAX_BYTES = 2_000_000, 1_000_000_000
ADVICE = "Put more epochs between rows, or use gale run, which has no limit."


def start_download(tab: Tab, choice: str, options: Mapping[str, Any]) -> bool:
    """Returns at once, and False if the options are refused."""
    try:
        plan = Plan.parse(options, {NEEDS[choice]: True} if choice in NEEDS else {})
        if (rows := tab.controller.snapshot.epoch // plan.every) > MAX_ROWS and choice != MAP:
            raise GaleError(f"That is {rows:,} rows, and the limit is {MAX_ROWS:,}. {ADVICE}")
        if not tab.download.busy.acquire(blocking=False):
            raise GaleError("Another download is still being made.")
    except GaleError as error:
        tab.tell(error)
        return False
    Thread(target=_download, args=(tab, choice, plan), name="gale download", daemon=True).start()
    return True


def _download(tab: Tab, choice: str, plan: Plan) -> None:
    try:
        with TemporaryDirectory(prefix="gale-") as scratch:
            make = _map if choice == MAP else partial(_export, choice=choice, plan=plan)
            path, name = make(tab, Path(scratch, "run"))
            tab.download.deliver(path, name)
            tab.tell(f"Sent {name} to your downloads.")
    except StoppedError:
        tab.tell("Stopped. Nothing was downloaded.")
    except Exception as error:
        tab.tell(error)
    finally:
        tab.download.busy.release()


def _export(tab: Tab, folder: Path, choice: str, plan: Plan) -> tuple[Path, str]:
    tab.controller.export(folder, plan.model_dump(), lambda: _check_size(folder)).result()
    stem = _stem(tab, last_save(folder))
    if choice != FOLDER:
        return folder / choice, f"{stem}-{choice}"
    tab.tell("Packing the run folder…")
    return _zipped(folder, stem), f"{stem}.zip"


def _map(tab: Tab, path: Path) -> tuple[Path, str]:
    model = tab.controller.copy_model().result()
    path.write_text(model.map_now, "ascii")
    return path, f"{_stem(tab, model.record)}-{MAP}"


def _stem(tab: Tab, record: RunRecord) -> str:
    scenario = safe_name(tab.controller.snapshot.scenario).lstrip(".")
    return f"{scenario}-seed-{record.seed}-epoch-{record.epoch}"


def _check_size(folder: Path) -> None:
    if sum(path.stat().st_size for path in folder.iterdir()) > MAX_BYTES:
        raise GaleError(f"The files would be over the limit of 1 GB. {ADVICE}")


def _zipped(folder: Path, name: str) -> Path:
    path = folder.with_suffix(".zip")
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for file in sorted(folder.iterdir()):
            archive.write(file, f"{name}/{file.name}")
    return path
