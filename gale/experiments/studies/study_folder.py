"""A study's folder. The same command takes it up again, and any other is refused."""

import json
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from gale import __version__
from gale.errors import GaleError
from gale.experiments.folders import RECORDS, claim_folder, locked, make_folder, safe_name
from gale.experiments.studies.journal import Journal
from gale.experiments.studies.study import FORMAT_VERSION, Study
from gale.files import blaming, replacing

AnyStudy = TypeVar("AnyStudy", bound=Study)

JOURNAL = "unfinished.sqlite"


class StudyFolder(Generic[AnyStudy]):
    def __init__(self, study: AnyStudy, path: Path | None, any_seed: bool) -> None:
        """With `any_seed`, a study that was begun with another seed counts as the same."""
        self.study, self._any_seed = study, any_seed
        self.path = path or self._unfinished_folder() or claim_folder(self._name)

    @contextmanager
    def opened(self) -> Iterator[Journal | None]:
        """There is no journal if the study is finished."""
        self._refuse_others()
        make_folder(self.path)
        with locked(self.path):
            self._refuse_others()  # another command may have come and gone
            record, journal = self.path / f"{self.study.kind}.json", self.path / JOURNAL
            if record.exists():
                self.study = self.study.model_copy(update={"seed": self._read(self.path).seed})
            else:
                _write_study(self.study, record)
            if not journal.exists() and all(
                (self.path / name).exists() for name in self.study.results
            ):
                yield None
            else:
                with closing(Journal(journal)) as opened:
                    try:
                        yield opened
                    except GaleError:  # it was refused, and must not now look unfinished
                        if opened.is_empty:
                            self.mark_finished(opened)
                        raise

    def mark_finished(self, journal: Journal) -> None:
        journal.close()
        (self.path / JOURNAL).unlink()

    @property
    def _name(self) -> str:
        return f"{safe_name(self.study.scenario)[:70]}-{self.study.kind}"

    def _unfinished_folder(self) -> Path | None:
        for journal in sorted(Path("runs").glob(f"{self._name}-*/{JOURNAL}")):
            with suppress(GaleError):
                if not self._differences(journal.parent):
                    return journal.parent
        return None

    def _read(self, path: Path) -> AnyStudy:
        return read_study(type(self.study), path)

    def _differences(self, path: Path) -> list[str]:
        theirs, ours = self._read(path).model_dump(), self.study.model_dump()
        ignored = {"package_version", *["seed"] * self._any_seed}
        return [
            f"{name} {json.dumps(theirs[name]):.100}"
            for name in ours
            if name not in ignored and json.dumps(theirs[name]) != json.dumps(ours[name])
        ]

    def _refuse_others(self) -> None:
        kind, names = self.study.kind, (*RECORDS, *self.study.reports, *self.study.results, JOURNAL)
        if (self.path / f"{kind}.json").exists():
            if differences := self._differences(self.path):
                raise GaleError(
                    f"{self.path} holds a different {kind}, with {' and '.join(differences)}. "
                    "Choose another folder."
                )
        elif found := [name for name in names if (self.path / name).exists()]:
            raise GaleError(
                f"{self.path} already holds results ({found[0]}). Choose another folder."
            )


def read_study(kind: type[AnyStudy], folder: Path) -> AnyStudy:
    path = folder / f"{kind.kind}.json"
    with blaming(path):
        fields = json.loads(path.read_bytes())
        if fields["format_version"] > FORMAT_VERSION:
            raise GaleError(f"it is from a later GALE than {__version__}. Upgrade GALE")
        if fields.pop("crc32", None) not in (None, _checksum(fields)):
            raise GaleError(
                "it has been changed, so it no longer describes the runs. Put the original back. "
                f"For other settings, give gale {kind.kind} a new folder"
            )
        return kind.model_validate(fields)


def _write_study(study: Study, path: Path) -> None:
    fields = study.model_dump(mode="json")
    text = json.dumps(fields | {"crc32": _checksum(fields)}, indent=2, ensure_ascii=False)
    with replacing(path) as file:
        file.write(text.encode() + b"\n")


def _checksum(fields: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(fields, sort_keys=True).encode())
