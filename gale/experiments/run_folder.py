"""A run that streams to a folder, and can be taken up again however it was stopped.

The tables only grow. From time to time the world is saved, together with each table's length.
Resuming cuts the tables back to those lengths and runs the same epochs again, so Ctrl-C, a kill
and a full disk all have the one remedy.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Self

from gale.errors import GaleError
from gale.experiments.folders import RECORDS, STUDIES, locked, make_folder
from gale.experiments.ledger import Ledger
from gale.files import WORLD, read_record, replacing
from gale.game import Game
from gale.games import model_of
from gale.record import Export, Plan, RunRecord

RECORD = "run.json"

SECONDS_BETWEEN_SAVES = 1.0
RUNNING_PER_SAVING = 15  # a large world is saved less often, so that saving takes little time


class RunFolder:
    def __init__(self, path: Path, model: Game, export: Export) -> None:
        self.path, self.model, self.plan = path, model, export.plan
        self.scenario = export.scenario
        self._exporter = model.exporter(export.plan)
        self._exporter.memory = export.memory
        self._ledger = Ledger(path, self._exporter.patterns, export.files)
        self._next_save = 0.0

    @classmethod
    @contextmanager
    def create(cls, path: Path, model: Game, plan: Plan, scenario: str) -> Iterator[Self]:
        """Start a new model's run. The folder may exist, but must hold no results."""
        run = cls(path, model, Export(scenario=scenario, plan=plan))
        run._refuse_results()
        make_folder(path)
        with locked(path):
            run._refuse_results()  # another command may have come and gone
            run._write_record()
            yield run

    @classmethod
    @contextmanager
    def reopen(cls, path: Path, more_epochs: int | None = None) -> Iterator[Self]:
        """Take up a run at its last save, to finish its plan or to run more epochs from there."""
        last_save(path)
        with locked(path):
            record = last_save(path)
            if record.export is None or record.export.epoch != record.epoch:
                raise GaleError(
                    f"{path / WORLD} was run from Python, so the folder's tables do not lead up "
                    "to it. Go on with GaleModel.load."
                )
            export, game = record.export, model_of(record.model)
            is_finished = record.epoch >= export.plan.epochs
            if more_epochs is not None:
                more = Plan.parse({"epochs": more_epochs}).epochs
                export.plan = Plan.parse(dict(export.plan), {"epochs": record.epoch + more})
            run = cls(
                path, game.load(path / WORLD) if export.files else game.restored(record), export
            )
            run._ledger.verify()
            if is_finished or not run.model.running:
                run._ledger.verify_last_rows(record.epoch)
            run._ledger.verify_replaceable(run._exporter.ending())
            yield run

    @property
    def files(self) -> list[Path]:
        return [self.path / RECORD, *self._ledger.files(), self.path / WORLD]

    def finish(self, progress: Callable[[], object] = lambda: None) -> None:
        """Run to the end of the plan, or of the game. `progress` is called every so often."""
        try:
            self._stream(progress)
        except BaseException:
            with suppress(OSError, GaleError):  # resuming does this too
                self._return_to_last_save()
            raise

    def _stream(self, progress: Callable[[], object]) -> None:
        model, ledger = self.model, self._ledger
        ledger.cut_back()
        if not ledger.marks:
            ledger.append(self._exporter.now())
        while model.running and model.epoch < self.plan.epochs:
            if monotonic() >= self._next_save:
                self._save()
            ledger.append(self._exporter.advance(self.plan.epochs))
            progress()
        model.make_due_changes()
        self._save()
        # After the save, so that a longer run replaces these and matches an unbroken one.
        if model.epoch % self.plan.every:
            ledger.append(self._exporter.now())
        ledger.append(self._exporter.ending())

    def _save(self) -> None:
        self._ledger.sync()
        began = monotonic()
        self.model.save(self.path / WORLD, self._export())
        self._write_record()
        pause = max(SECONDS_BETWEEN_SAVES, RUNNING_PER_SAVING * (monotonic() - began))
        self._next_save = monotonic() + pause

    def _export(self) -> Export:
        return Export(
            scenario=self.scenario,
            plan=self.plan,
            epoch=self.model.epoch,
            files=self._ledger.marks,
            memory=self._exporter.memory,
        )

    def _write_record(self) -> None:
        record = self.model.record.model_copy(update={"export": self._export()})
        with replacing(self.path / RECORD) as file:
            file.write(record.to_json())

    def _return_to_last_save(self) -> None:
        """Leave no half-written row. Only the disk knows whether a save got through."""
        if export := last_save(self.path).export:
            self._ledger.marks = export.files
            self._ledger.cut_back()

    def _refuse_results(self) -> None:
        files = [*self.files, *(self.path / name for name in RECORDS)]
        if found := next((path for path in files if path.exists()), None):
            raise GaleError(
                f"{self.path} already holds results ({found.name}). Choose another folder, "
                "or carry that run on with gale resume."
            )


def last_save(path: Path) -> RunRecord:
    """The record of the epoch from which a run folder would resume."""
    if (path / WORLD).exists():
        return read_record(path / WORLD)
    if not (path / RECORD).exists():
        if (path / "runs.csv").exists():
            raise GaleError(f"{path} has lost its {' or '.join(STUDIES)}, so it cannot go on.")
        if path.is_file():
            raise GaleError(f"{path} is a file. Give the folder that gale run wrote.")
        raise GaleError(f"{path} is not a run folder: it has no {WORLD}.")
    record = read_record(path / RECORD)
    if record.export is None or record.export.files:
        raise GaleError(f"{path / WORLD} is missing, so the run cannot go on.")
    return record  # it was stopped before its first save, and starts again from its seed
