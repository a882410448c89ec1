"""Hands a file to the browser in pieces, so that the server never holds it in memory."""

from pathlib import Path
from threading import Lock

from .panel import PIECE_BYTES, Widget


class Downloader(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.busy = Lock()  # held while a file is made and sent

    def deliver(self, path: Path, name: str) -> None:
        with path.open("rb") as file:
            while piece := file.read(PIECE_BYTES):
                self.call("piece", file.tell() - len(piece), buffers=[piece])
            self.call("save", name, file.tell())
