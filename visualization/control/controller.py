"""What a user can do to a watched run. Each method returns at once, most with a future."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from gale import GaleError
from gale.exchange.model import GaleModel
from gale.experiments.timeline import Timeline
from gale.record import Plan

from .runner import SPEEDS, Runner
from .session import Session
from .snapshot import Task


class StoppedError(GaleError):
    """The user stopped something before it was done."""


class Controller(Runner):
    _stop_export = False

    # Playing and stepping.

    def play(self) -> None:
        self.playing = True
        self._submit(self._drop_goal)

    def stop(self) -> Future[None]:
        """Pause, and give up any run of epochs, rewind or export that is under way."""
        self.playing, self._stop_export, self.task = False, True, None
        return self._submit(self._drop_goal)

    def set_speed(self, notch: int) -> None:
        self.speed = SPEEDS[min(max(notch, 0), len(SPEEDS) - 1)]
        self._submit(lambda: setattr(self, "_next_beat", 0.0))

    def change_speed(self, notches: int) -> None:
        self.set_speed(SPEEDS.index(self.speed) + notches)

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

    def replace(self, make: Callable[[Session], Session]) -> Future[None]:
        """Show the session that is made from the present one."""

        def replace() -> None:
            replaced, wanted = self._session, self.wants_dialects
            self._adopt(make(replaced))
            is_same_game = type(self._session) is type(replaced)
            if is_same_game and self._session.scenario == replaced.scenario:
                self.wants_dialects = wanted
            self.playing = False
            self._drop_goal()
            self.on_loss(replaced)

        return self._submit(replace)

    def new_world(self) -> Future[None]:
        """Start again with the parameters that the user has chosen, and a new seed."""

        def renew(old: Session) -> Session:
            model = type(old.model)(**old.chosen_parameters.model_dump())
            return Session.of(Timeline(model), old.scenario)

        self.playing = False
        return self.replace(renew)

    def ask(self, question: Callable[[Any], Any]) -> Future[Any]:
        """Look at the model between epochs."""
        return self._submit(lambda: question(self._session.model))

    def copy_model(self) -> Future[Any]:
        return self.ask(lambda model: model.copy())

    # Looking and editing. A mistake is the future's GaleError, and changes nothing.

    def follow(self, critter_id: int | None) -> Future[None]:
        return self._submit(lambda: self._session.follow(critter_id))

    def show_dialects(self, wanted: bool) -> Future[None]:
        self.wants_dialects = wanted
        return self._submit(lambda: None)

    def follow_next(self, by: int) -> Future[None]:
        """The critter with the next id, or with the one before if `by` is −1."""

        def follow() -> None:
            ids, followed = self.snapshot.picture.crowd.ids * by, self._session.followed
            if not len(ids):
                raise GaleError("No critter is alive.")
            later = ids if followed is None else ids[ids > followed * by]
            self._session.follow(int((later if len(later) else ids).min()) * by)

        return self._submit(follow)

    def change(self, parameters: Mapping[str, Any]) -> Future[None]:
        """Only those that differ from the parameters in force are recorded."""

        def change(model: GaleModel) -> None:
            wanted = model.parameters.changed(parameters)
            if changed := {name: new for name, new in wanted if new != getattr(model, name)}:
                model.change(**changed)

        return self._edit(change)

    def set_weight(self, critter_id: int, word: int, idea: int, weight: Any) -> Future[None]:
        return self._edit(lambda model: model.critter(critter_id).set_weight(word, idea, weight))

    def clear(self, critter_id: int) -> Future[None]:
        return self._edit(lambda model: model.critter(critter_id).clear())

    def set_wall(self, areas: Any, closed: bool) -> Future[None]:
        """Recorded only if it changes a cell."""

        def set_wall(model: GaleModel) -> None:
            walls = model.walls
            if any((walls[x1 : x2 + 1, y1 : y2 + 1] != closed).any() for x1, y1, x2, y2 in areas):
                model.close_wall(areas) if closed else model.open_wall(areas)

        return self._edit(set_wall)

    def export(
        self, folder: Path, options: Mapping[str, Any], check: Callable[[], object] = lambda: None
    ) -> Future[None]:
        """Finish the steps asked for, and write the run as `gale run` would with these options.

        `check` is called as the files grow, and may refuse to go on.
        """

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
                check()
                self.task = Task("exporting", epoch, plan.epochs)
                self.on_change()

            session.timeline.export(folder, plan, session.scenario, progress)
            session.note_saved()

        self.playing = self._stop_export = False
        return self._submit(export)

    def close(self) -> None:
        self.stop()
        super().close()

    def _edit(self, edit: Callable[[GaleModel], None]) -> Future[None]:
        def edit_the_present() -> None:
            if self._branch:  # the edit is to what is on the screen, which a rewind would drop
                self._drop_goal()
            edit(self._session.model)

        return self._submit(edit_the_present)
