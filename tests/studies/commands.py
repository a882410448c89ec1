import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic, sleep

from tests.helpers import GALE

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def gale(*arguments, status=0):
    result = subprocess.run([GALE, *arguments], **PIPES, timeout=120)
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr
    return result


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def journal_size(folder):
    address = f"file:{folder}/unfinished.sqlite?mode=ro"
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(address, uri=True)) as journal:
        return journal.execute("SELECT count(*) FROM runs").fetchone()[0]
    return 0


def started(*arguments, folder, runs=10):
    """The command, once it has finished some runs."""
    process = subprocess.Popen([GALE, *arguments], **PIPES, start_new_session=True)
    deadline = monotonic() + 60
    while journal_size(folder) < runs:
        assert process.poll() is None
        assert monotonic() < deadline
        sleep(0.01)
    return process
