"""Runs a session in a thread of its own, so that a view never waits for the world.

Only that thread touches the model. A view calls the methods here, which return at once, and
draws the latest `snapshot` whenever `on_change` is called.
"""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from gale import GaleError
from gale.exchange.model import GaleModel
from gale.experiments.timeline import Timeline
from gale.record import Plan
from gale.settings import MAX_EPOCHS

from .session import Session
from .snapshot import Snapshot, Task

Result = TypeVar("Result")


class Speed(NamedTuple):
    name: str
    epochs: int  # in each beat; 0 for one conversation
    seconds: float  # of a beat


SPEEDS = (
    Speed("a conversation every 4 s", 0, 4),
    Speed("a conversation a second", 0, 1),
    Speed("3 epochs a second", 1, 1 / 3),
    Speed("10 epochs a second", 1, 1 / 10),
    Speed("60 epochs a second", 1, 1 / 60),
    Speed("300 epochs a second", 5, 1 / 60),
    Speed("3,000 epochs a second", 50, 1 / 60),
    Speed("full speed", MAX_EPOCHS, 0),
)
DEFAULT_SPEED = 4
SILENT_EPOCH_SECONDS = 0.1  # while waiting for a conversation
FRAME_SECONDS = 1 / 50
RUNNING_PER_SNAPSHOT = 5  # a large world is pictured less often, so that it keeps its speed
SAMPLED_PAIRS = 100


class Status(NamedTuple):
    """All that one frame shows, taken together so that its parts agree."""

    snapshot: Snapshot
    playing: bool
    speed: Speed
    task: Task | None


class StoppedError(GaleError):
    """The user stopped something before it was done."""


class Controller:
    def __init__(self, session: Session) -> None:
        self.snapshot = session.snapshot()
        self.playing = False
        self.speed = SPEEDS[DEFAULT_SPEED]
        self.task: Task | None = None
        self.on_change: Callable[[], object] = lambda: None
        self.on_notice: Callable[[Exception], object] = lambda error: None  # unasked-for news

        self._session = session
        self._branch: Session | None = None  # on its way to an earlier epoch
        self._goal: int | None = None
        self._stop_export = self._closed = False
        self._next_beat = self._next_frame = 0.0
        self._commands: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._thread = Thread(target=self._work, name="gale world", daemon=True)
        self._thread.start()

    @property
    def status(self) -> Status:
        return Status(self.snapshot, self.playing, self.speed, self.task)

    # Playing and stepping.

    def play(self) -> None:
        self.playing = True
        self._submit(self._drop_goal)

    def stop(self) -> Future[None]:
        """Pause, and give up any run of epochs, rewind or export that is under way."""
        self.playing, self._stop_export, self.task = False, True, None
        return self._submit(self._drop_goal)

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]
        self._submit(lambda: setattr(self, "_next_beat", 0.0))

    def step(self, epochs: int) -> Future[None]:
        """Go on by some epochs, or back if negative. Steps in one direction add up."""

        def aim() -> None:
            now = self._session.model.epoch
            goal = now if self._goal is None else self._goal
            self._aim(max(0, (max(goal, now) if epochs > 0 else min(goal, now)) + epochs))

        self.playing = False
        return self._submit(aim)

    def go_to(self, epoch: int | str) -> Future[None]:
        """Rewind or run on. Going back drops the changes made after that epoch."""
        self.playing = False
        return self._submit(lambda: self._aim(Plan.parse({"epochs": epoch}).epochs))

    def new_world(self) -> Future[None]:
        """Start again with the parameters now in force, and a new seed."""

        def renew() -> None:
            self._drop_goal()
            model = GaleModel(**self._session.model.parameters.model_dump())
            self._session = Session(Timeline(model), self._session.scenario)

        self.playing = False
        return self._submit(renew)

    # Looking and editing. A mistake is the future's GaleError, and changes nothing.

    def follow(self, critter_id: int | None) -> Future[None]:
        return self._submit(lambda: self._session.follow(critter_id))

    def follow_next(self, by: int) -> Future[None]:
        """The critter with the next id, or with the one before if `by` is −1."""

        def follow() -> None:
            ids, followed = self.snapshot.picture.crowd.ids * by, self._session.followed
            if not len(ids):
                raise GaleError("No critter is alive.")
            later = ids if followed is None else ids[ids > followed * by]
            self._session.follow(int((later if len(later) else ids).min()) * by)

        return self._submit(follow)

    def diversity(self, sampled: bool) -> Future[float]:
        def measure() -> float:
            model = self._session.model
            if sampled:
                return model.observer.sampled_diversity(SAMPLED_PAIRS, model.rng)
            return model.observer.exact_diversity()

        return self._submit(measure, only_looks=True)

    def change(self, parameters: Mapping[str, Any]) -> Future[None]:
        """Only those that differ from the parameters in force are recorded."""

        def change(model: GaleModel) -> None:
            wanted = model.Parameters.parse(model.parameters.model_dump(), parameters)
            if changed := dict(set(wanted) - set(model.parameters)):
                model.change(**changed)

        return self._edit(change)

    def set_weight(self, critter_id: int, word: int, idea: int, weight: Any) -> Future[None]:
        return self._edit(lambda model: model.critter(critter_id).set_weight(word, idea, weight))

    def clear(self, critter_id: int) -> Future[None]:
        return self._edit(lambda model: model.critter(critter_id).clear())

    def export(self, folder: Path, options: Mapping[str, Any]) -> Future[None]:
        """Finish the steps asked for, and write the run as `gale run` would with these options."""

        def export() -> None:
            while self._goal is not None:
                if self._stop_export:
                    raise StoppedError("Stopped. Nothing was exported.")
                self._approach_goal()
            session = self._session
            plan = Plan.parse(options, {"epochs": session.model.epoch})

            def progress(epoch: int) -> None:
                if self._stop_export:
                    raise StoppedError(f"Stopped. gale resume {folder} would finish the export.")
                self.task = Task("exporting", epoch, plan.epochs)
                self.on_change()

            session.timeline.export(folder, plan, session.scenario, progress)
            session.note_saved()

        self.playing = self._stop_export = False
        return self._submit(export)

    def close(self) -> None:
        self._closed = True
        self.stop()
        self._thread.join()

    def _edit(self, edit: Callable[[GaleModel], None]) -> Future[None]:
        def edit_the_present() -> None:
            if self._branch:  # the edit is to what is on the screen, which a rewind would drop
                self._drop_goal()
            edit(self._session.model)

        return self._submit(edit_the_present)

    def _submit(self, command: Callable[[], Result], only_looks: bool = False) -> Future[Result]:
        """By the time the future is done, `snapshot` shows what the command did."""
        future: Future[Result] = Future()

        def run() -> None:
            if not future.set_running_or_notify_cancel():
                return
            try:
                try:
                    result = command()
                finally:
                    if not only_looks:
                        self._publish()
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(result)

        self._commands.put(run)
        return future

    # The rest runs in the world's thread.

    def _work(self) -> None:
        while not self._closed:
            try:
                try:
                    command = self._commands.get(timeout=self._seconds_to_wait())
                except Empty:
                    command = self._play_a_beat if self._goal is None else self._approach_goal
                command()
            except Exception as error:
                self.playing = False
                self._drop_goal()
                self.on_notice(error)

    def _seconds_to_wait(self) -> float | None:
        if self._goal is not None:
            return 0
        return max(0, self._next_beat - monotonic()) if self.playing else None

    def _play_a_beat(self) -> None:
        session, (_, epochs, seconds) = self._session, self.speed
        if not self.playing:
            return
        if epochs:
            session.advance(session.model.epoch + epochs)
            session.show_all()
        else:
            if not session.unshown:
                session.advance(session.model.epoch + 1)
            if session.unshown:
                session.feed.append(session.unshown.popleft())
            else:
                seconds = SILENT_EPOCH_SECONDS
        if not session.model.running:
            self.playing = False
        now = monotonic()
        self._next_beat = max(now, (self._next_beat or now) + seconds)
        if self._next_beat > now or now >= self._next_frame or not (epochs and self.playing):
            self._publish()

    def _aim(self, epoch: int) -> None:
        """A short way is gone at once, so that the next key finds the world there."""
        self._goal, self._branch = epoch, None
        self._describe_task()
        self.on_change()
        deadline = monotonic() + FRAME_SECONDS
        while self._goal is not None and monotonic() < deadline:
            self._approach_goal()

    def _approach_goal(self) -> None:
        goal = self._goal or 0
        if goal < self._session.model.epoch and self._branch is None:
            self._branch = self._session.branch(goal)
        session = self._branch or self._session
        session.advance(goal)
        session.show_all()
        arrived = session.model.epoch >= goal or not session.model.running
        if arrived:
            session.followed = self._session.followed
            self._session = session
            self._drop_goal()
        if arrived or monotonic() >= self._next_frame:
            self._publish()

    def _drop_goal(self) -> None:
        self._goal = self._branch = None
        self._next_beat = 0.0

    def _publish(self) -> None:
        began = monotonic()
        try:
            self._session.portrait()
        except GaleError as gone:
            self._session.followed = None
            self.on_notice(gone)
        self.snapshot = self._session.snapshot()
        self._next_frame = began + max(FRAME_SECONDS, RUNNING_PER_SNAPSHOT * (monotonic() - began))
        self._describe_task()
        self.on_change()

    def _describe_task(self) -> None:
        if self._goal is None:
            self.task = None
        elif self._goal < self._session.model.epoch:
            self.task = Task(
                "rewinding", self._branch.model.epoch if self._branch else 0, self._goal
            )
        else:
            self.task = Task("running", self._session.model.epoch, self._goal)
