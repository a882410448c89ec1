"""The real command, on a real terminal, stopped in real ways."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from gale.experiments.run_folder import last_save
from tests.helpers import peak_megabytes, tables_in

pty = pytest.importorskip("pty")
resource = pytest.importorskip("resource")

GALE = [sys.executable, "-m", "gale.visualization.cli"]
ENDLESS = "--seed 1 --every 70 --epochs 1e9"


def gale(command, **keywords):
    return subprocess.run([*GALE, *command.split()], capture_output=True, text=True, **keywords)


@contextmanager
def past_a_save(command):
    """A running command that has saved some epochs, and written rows since."""
    with subprocess.Popen([*GALE, *command.split()], stderr=subprocess.PIPE, text=True) as process:
        try:
            while process.poll() is None and not rows_follow_a_save():
                time.sleep(0.02)
            yield process
        finally:
            process.kill()


def rows_follow_a_save():
    if not Path("run/world.npz").exists():
        return False
    record = last_save(Path("run"))
    return (
        record.epoch
        and Path("run/stats.csv").stat().st_size > record.export.files["stats.csv"].size
    )


def assert_resumes_as_if_unbroken():
    epochs = last_save(Path("run")).epoch + 1000
    assert gale("resume run --epochs 1000").returncode == 0
    gale(f"run {ENDLESS} --epochs {epochs} --out whole")
    assert tables_in("run") == tables_in("whole")


def test_ctrl_c_leaves_whole_rows_and_says_how_to_go_on():
    with past_a_save(f"run {ENDLESS} --out run") as process:
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[1]
    epoch = last_save(Path("run")).epoch
    assert process.returncode == 130
    assert (
        said == f"Stopped. The run is saved at epoch {epoch:,}. To carry on:\n  gale resume run\n"
    )
    assert Path("run/metrics.csv").read_text().count("\n") == 2 + epoch // 70
    assert_resumes_as_if_unbroken()


def test_a_second_command_is_refused_and_a_kill_is_survived():
    with past_a_save(f"run {ENDLESS} --out run") as process:
        second = gale("resume run")
        process.kill()
    assert (second.returncode, second.stderr) == (
        2,
        "Error: Another gale command is writing to run.\n",
    )
    assert_resumes_as_if_unbroken()


@pytest.mark.parametrize("room", [5_000, 300_000], ids=["in the first save", "in a table"])
def test_running_out_of_room_is_survived(room):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    options = "--seed 1 --epochs 3000 --conversations"
    stopped = gale(f"run {options} --out run", preexec_fn=limit_files)
    assert stopped.returncode == 1
    assert stopped.stderr.startswith("Error: cannot write to run: File too large.")
    assert stopped.stderr.endswith("gale resume run\n")
    assert gale("resume run").returncode == 0
    gale(f"run {options} --out whole")
    assert tables_in("run") == tables_in("whole")


def test_runs_started_together_get_folders_of_their_own():
    command = [*GALE, "run", "--epochs", "9"]
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert len(list(Path().glob("runs/*/world.npz"))) == 3


def on_a_terminal(command, **environment):
    ours, theirs = pty.openpty()
    environment = {"TERM": "xterm-256color", "COLUMNS": "80", "LANG": "C.UTF-8"} | environment
    screen = b""
    with subprocess.Popen([*GALE, *command.split()], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        with suppress(OSError):  # Linux's way to say that the other end has closed
            while block := os.read(ours, 4096):
                screen += block
    os.close(ours)
    return screen.decode()


def test_a_terminal_gets_a_progress_bar_and_its_cursor_back():
    screen = on_a_terminal("run --seed 5")
    assert "epoch 10,000 of 10,000" in screen
    assert screen.rindex("\x1b[?25l") < screen.rindex("\x1b[?25h") < screen.index("Success")
    assert "36m" in screen


def test_no_color_gets_no_colour():
    screen = on_a_terminal("run --seed 5", NO_COLOR="1")
    assert "Success" in screen
    assert "36m" not in screen
    assert "38;5" not in screen


def test_memory_does_not_grow_with_the_epochs():
    def peak(epochs):
        command = [*GALE, "run", "--seed", "1", "--every", "10", "--epochs", str(epochs)]
        return peak_megabytes(command)

    assert peak(3_000_000) < 1.15 * peak(500_000)  # keeping the rows would double it
