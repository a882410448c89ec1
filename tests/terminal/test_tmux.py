"""`gale tui` in a real terminal."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner
from gale.visualization.cli.main import main

from tests.helpers import tables_in

needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:3[0-8]|4[0-8]|9[0-7])[;m]")


def tmux(*arguments):
    command = ["tmux", "-u", "-S", "tmux.socket", "-f", os.devnull, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


def sees(text):
    deadline = time.monotonic() + 20
    while text not in (screen := tmux("capture-pane", "-p")):
        assert time.monotonic() < deadline, screen
        time.sleep(0.05)


def press(*keys, then):
    tmux("send-keys", *keys)
    sees(then)


@pytest.fixture
def start():
    def start(arguments, environment="-u NO_COLOR"):
        gale = f"env {environment} {shlex.quote(sys.executable)} -m gale.visualization.cli"
        Path("gale.sh").write_text(f"echo $$ > pid; exec {gale} tui {arguments}")
        script = (
            "echo before; stty -g > was; sh gale.sh; s=$?; stty -g > is; echo status $s; read _"
        )
        tmux("new-session", "-d", "-x", "80", "-y", "24", script, ";", "set", "status", "off")
        sees("paused")

    yield start
    tmux("kill-server")


def assert_left_as_found(status):
    sees(f"status {status}")
    assert tmux("capture-pane", "-p").startswith("before\n")
    assert Path("was").read_text() == Path("is").read_text()
    modes = tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{wrap_flag}")
    assert modes.split() == ["0", "1", "0", "1"]


@needs_tmux
def test_step_export_and_quit(start):
    start("--seed 8 --fecundity 0.01")
    press("K", then="Epoch 1,000")
    assert COLOUR.search(tmux("capture-pane", "-p", "-e"))
    press("x", then="folder")
    press("Enter", then="Exported to runs/classic-1")
    press("q", then="Left classic, seed 8, at epoch 1,000.")
    assert_left_as_found(0)
    CliRunner().invoke(main, "run --seed 8 --fecundity 0.01 --epochs 1000 --out run")
    assert tables_in("runs/classic-1") == tables_in("run")


@needs_tmux
def test_a_saved_run_opens_without_colour_and_ctrl_c_asks_first(start):
    CliRunner().invoke(main, "run no-births --seed 8 --epochs 500 --out run")
    start("run --learning-rate 7", "NO_COLOR=1")
    sees("no-births, seed 8")
    sees("learning rate 7")
    press("t", then="Epoch 510")
    press("p", then="Parameters")
    assert not COLOUR.search(tmux("capture-pane", "-p", "-e"))
    press("C-c", then="Unsaved run")
    press("C-c", then="Left")
    assert_left_as_found(0)


@needs_tmux
def test_keys_typed_ahead_go_where_they_were_meant_to(start):
    start("--seed 8")
    press("?", then="Any key")
    press("Down", "Down", "Down", then="Tab follow")
    press("e", "q", "g", "500", "Enter", then="Epoch 500")
    sees("Tab follow")
    press("e", "Right", "s", "7777", "Enter", then=" 7777 ")
    sees("clear both")
    typed = "0.15", "BSpace", "2", "Down", "9", "C-u", "5", "Enter"
    press("q", "p", *typed, then="fecundity 0.12, learning rate 5")
    press("n", then="make a new world anyway")
    press("C-c", then="quit anyway")
    press("y", "y", then="at epoch 500")
    assert_left_as_found(0)


@needs_tmux
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_leaves_the_terminal_as_it_was(start, number):
    start("")
    press("+", "+", "+", "Space", then="playing, full speed")
    os.kill(int(Path("pid").read_text()), number)
    assert_left_as_found(128 + number)


def test_without_a_terminal_it_says_what_to_use():
    result = CliRunner().invoke(main, "tui")
    assert result.exit_code == 2
    assert "use gale run" in result.stderr
