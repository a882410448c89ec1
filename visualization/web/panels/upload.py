"""Fetches a file from the browser in pieces, and opens it."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from gale import GaleError

from ...control.session import Session
from ..uploads import check_upload, open_map, open_upload
from .panel import PIECE_BYTES, Widget

if TYPE_CHECKING:
    from ..tab import Tab


class UploadButton(Widget):
    def __init__(self, tab: "Tab") -> None:
        super().__init__()
        self._tab = tab
        self._folder: TemporaryDirectory[str] | None = None

    def close(self) -> None:
        self._drop()
        super().close()

    def vue_offer(self, file: dict[str, Any]) -> None:
        self._drop()
        self._name, self._size = str(file["name"]), int(file["size"])
        try:
            check_upload(self._name, self._size)
            self._folder = TemporaryDirectory(prefix="gale-")
        except (GaleError, OSError) as error:
            self._tab.tell(error)
        else:
            self.call("read", 0, PIECE_BYTES)

    def vue_piece(self, offset: int, buffers: list[Any]) -> None:
        if (folder := self._folder) is None:
            return
        path = Path(folder.name, "upload" + Path(self._name).suffix.lower())
        try:
            with path.open("ab") as file:
                if offset != file.tell():  # of a file that was chosen before this one
                    return
                received = offset + file.write(buffers[0])
        except OSError as error:
            self._drop()
            self._tab.tell(error)
            return
        if received < self._size:
            self._tab.tell(f"Reading {self._name}: {received / self._size:.0%}")
            self.call("read", received, received + PIECE_BYTES)
            return
        self._folder, name, tab = None, self._name, self._tab

        def make(old: Session) -> Session:
            if path.suffix == ".txt":
                return open_map(path, name, tab.budget, old)
            return open_upload(path, name, tab.budget)

        opening = tab.replace(make, lambda: f"Opened {name}.")
        opening.add_done_callback(lambda _: folder.cleanup())

    def _drop(self) -> None:
        if self._folder:
            self._folder.cleanup()
        self._folder = None
