"""Runs a session in a thread of its own, at a chosen pace, so that a view never waits for it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from gale import GaleError
from gale.settings import MAX_EPOCHS

from .session import Session
from .snapshot import Task, expects_dialects
from .survey import BackgroundSurveyor

Result = TypeVar("Result")


class Speed(NamedTuple):
    name: str
    epochs: int  # in each beat; 0 for one conversation
    seconds: float  # of a beat


FRAME_SECONDS = 1 / 75  # at just a screen's 60, the least jitter would cost it a frame
SPEEDS = (
    Speed("a conversation every 4 s", 0, 4),
    Speed("a conversation a second", 0, 1),
    Speed("3 epochs a second", 1, 1 / 3),
    Speed("10 epochs a second", 1, 1 / 10),
    Speed("60 epochs a second", 1, 1 / 60),
    Speed("300 epochs a second", 4, FRAME_SECONDS),
    Speed("3,000 epochs a second", 40, FRAME_SECONDS),
    Speed("full speed", MAX_EPOCHS, 0),
)
DEFAULT_SPEED = 4
SILENT_EPOCH_SECONDS = 0.1  # while waiting for a conversation
RUNNING_PER_SNAPSHOT = 5  # a large world is pictured less often, so that it keeps its speed


class Status(NamedTuple):
    """All that one frame shows, taken together so that its parts agree."""

    snapshot: Any  # the kind of Snapshot that its game has
    playing: bool
    speed: Speed
    task: Task | None


class Runner:
    """Only its thread touches the model. A view draws `status` whenever `on_change` is called."""

    def __init__(self, session: Session) -> None:
        self.snapshot = session.snapshot()
        self.playing = False
        self.speed = SPEEDS[DEFAULT_SPEED]
        self.task: Task | None = None
        self.on_change: Callable[[], object] = lambda: None
        self.on_notice: Callable[[str | Exception], object] = lambda news: None
        self.on_loss: Callable[[Session], object] = lambda session: None  # of one that was shown
        self.before_advance: Callable[[Session], object] = lambda session: None  # may refuse

        self._branch: Session | None = None  # on its way to an earlier epoch
        self._goal: int | None = None
        self._closed = False
        self._next_beat = self._next_frame = 0.0
        self._commands: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._adopt(session)
        self._thread = Thread(target=self._work, name="gale world", daemon=True)
        self._thread.start()
        if self.wants_dialects:
            self._submit(lambda: None)

    @property
    def status(self) -> Status:
        return Status(self.snapshot, self.playing, self.speed, self.task)

    def close(self) -> None:
        self._commands.put(lambda: setattr(self, "_closed", True))  # last, so that no future hangs
        self._thread.join()

    def _submit(self, command: Callable[[], Result]) -> Future[Result]:
        """By the time the future is done, `snapshot` shows what the command did."""
        future: Future[Result] = Future()

        def run() -> None:
            if not future.set_running_or_notify_cancel():
                return
            try:
                try:
                    result = command()
                finally:
                    self._publish()
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(result)

        self._commands.put(run)
        return future

    def _adopt(self, session: Session) -> None:
        self._session, self._surveyor = session, BackgroundSurveyor(self._show_survey)
        self.wants_dialects = expects_dialects(session.model.parameters)

    def _show_survey(self) -> None:
        if not self.playing or self.speed.seconds > FRAME_SECONDS * 4:  # or a frame is coming
            self._submit(lambda: None)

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
                self.task = None
                self.on_notice(error)

    def _seconds_to_wait(self) -> float | None:
        if self._goal is not None:
            return 0
        return max(0, self._next_beat - monotonic()) if self.playing else None

    def _play_a_beat(self) -> None:
        session, (_, epochs, seconds) = self._session, self.speed
        if not self.playing:
            return
        self.before_advance(session)
        if epochs:
            self._run_for(epochs, seconds / 2)  # the rest of a beat is for its frame
        elif not session.show_next():
            seconds = SILENT_EPOCH_SECONDS
        if not session.model.running:
            self.playing = False
        now = monotonic()
        self._next_beat = max(now, (self._next_beat or now) + seconds)
        if seconds or self._frame_is_due() or not (epochs and self.playing):
            self._publish()

    def _run_for(self, epochs: int, seconds: float) -> None:
        """One stretch, and more until either is used up or a command comes."""
        model = self._session.model
        goal, deadline = model.epoch + epochs, monotonic() + seconds
        self._session.advance(goal)
        while model.running and model.epoch < goal:
            if monotonic() >= deadline or not self._commands.empty():
                break
            self._session.advance(goal)

    def _aim(self, epoch: int) -> None:
        """A short way is gone at once, so that the next key finds the world there."""
        self._goal, self._branch = epoch, None
        self._describe_task()
        self.on_change()
        deadline = monotonic() + FRAME_SECONDS
        try:
            while self._goal is not None and monotonic() < deadline:
                self._approach_goal()
        except Exception:
            self._drop_goal()
            raise

    def _approach_goal(self) -> None:
        goal = self._goal or 0
        if goal < self._session.model.epoch and self._branch is None:
            self._branch = self._session.branch(goal)
        session = self._branch or self._session
        self.before_advance(session)
        session.advance(goal)
        arrived = session.model.epoch >= goal or not session.model.running
        if arrived:
            if dropped := len(self._session.model.edits) - len(session.model.edits):
                self.on_loss(self._session)
                self.on_notice(f"Going back dropped {dropped:,} later change{'s' * (dropped > 1)}.")
            session.followed = self._session.followed
            self._session = session
            self._drop_goal()
        if arrived or self._frame_is_due():
            self._publish()

    def _frame_is_due(self) -> bool:
        return monotonic() >= self._next_frame and self._commands.empty()  # each ends in a frame

    def _drop_goal(self) -> None:
        self._goal = self._branch = None
        self._next_beat = 0.0

    def _publish(self) -> None:
        began = monotonic()
        try:
            snapshot = self._session.snapshot()
        except GaleError as gone:
            self._session.followed = None
            self.on_notice(str(gone))
            snapshot = self._session.snapshot()
        if self.wants_dialects:
            moment = id(self._session), snapshot.epoch, len(snapshot.changes)
            snapshot = replace(
                snapshot, survey=self._surveyor.latest(snapshot.picture.crowd, moment)
            )
        self.snapshot = snapshot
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
