"""Saved worlds: plain NumPy arrays and a JSON record in one `.npz` file, never a pickle."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias
from zipfile import ZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from gale.errors import GaleError
from gale.record import RunRecord

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

WORLD = "world.npz"
MAX_WORLD_BYTES = 16 * 10**9


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file so that, whatever happens, it is either all old or all new."""
    draft = path.with_name(f".{path.name}.partial")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        draft.unlink(missing_ok=True)


def write_world(path: Path, record: RunRecord, arrays: Arrays) -> None:
    with replacing(path) as file:
        np.savez(
            file, allow_pickle=False, record=np.frombuffer(record.to_json(), np.uint8), **arrays
        )


@contextmanager
def reading_world(path: Path) -> Iterator[tuple[RunRecord, Arrays]]:
    """Open a saved world, or a folder's. What goes wrong while it is open is blamed on it."""
    path = path / WORLD if path.is_dir() else path
    with blaming(path), path.open("rb") as file:
        if unpacked_bytes(file) > MAX_WORLD_BYTES:
            raise GaleError(f"it holds more than the limit of {MAX_WORLD_BYTES // 10**9} GB")
        with NpzFile(file, allow_pickle=False) as arrays:
            yield RunRecord.from_json(arrays["record"].tobytes()), arrays


def unpacked_bytes(world: BinaryIO) -> int:
    return sum(member.file_size for member in ZipFile(world).infolist())


def read_record(path: Path) -> RunRecord:
    """The record in a `run.json` or a `world.npz`."""
    if path.suffix == ".json":
        with blaming(path):
            return RunRecord.from_json(path.read_bytes())
    with reading_world(path) as (record, _):
        return record


@contextmanager
def blaming(path: Path, remedy: str = "") -> Iterator[None]:
    try:
        yield
    except GaleError as error:
        raise GaleError(f"Cannot open {path}: {str(error).removesuffix('.')}.") from None
    except (FileNotFoundError, PermissionError, IsADirectoryError, NotADirectoryError) as error:
        raise GaleError(f"Cannot open {path}: {error.strerror or 'No such file'}.") from None
    except Exception as error:  # zipfile, zlib and NumPy answer damage with many kinds of error
        cause = str(error).partition("\n")[0] or type(error).__name__
        damage = f"Cannot open {path}: it is damaged or not GALE's ({cause}). {remedy}"
        raise GaleError(damage.rstrip()) from error
