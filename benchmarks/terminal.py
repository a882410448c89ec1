"""`gale tui` on a pseudo-terminal, timed from outside: `python -m benchmarks.terminal`."""

import os
import pty
import random
import re
import select
import subprocess
import termios
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from benchmarks.measures import resident_megabytes, scaled, seconds
from gale import GaleModel
from tests.helpers import GALE

CROWDED = scaled(62)  # 99,944 critters
FULL_SPEED = "+++ "
STYLES = re.compile(r"\x1b\[[0-9;]*m")
EPOCH = re.compile(r"Epoch ([\d,]+) ")


class Terminal:
    def __init__(self, process, port):
        self.process, self.port = process, port

    def read(self, duration, until=None):
        """What is written in so many seconds, or until some text appears."""
        written, text, deadline = b"", "", perf_counter() + duration
        while select.select([self.port], [], [], max(0, deadline - perf_counter()))[0]:
            written += os.read(self.port, 2**16)
            if until and until in (text := STYLES.sub("", written.decode(errors="ignore"))):
                return text
            if perf_counter() > deadline:
                break
        if until:
            raise TimeoutError(f"{until!r} did not appear")
        return STYLES.sub("", written.decode(errors="ignore"))

    def press(self, keys):
        os.write(self.port, keys.encode())

    def milliseconds_to_answer(self, key, answer):
        self.press(key)
        return 1000 * seconds(lambda: self.read(10, until=answer))

    def rates(self, duration):
        """Frames and epochs a second. A frame is a new epoch's number on the screen."""
        self.read(1)
        epochs = {int(number.replace(",", "")) for number in EPOCH.findall(self.read(duration))}
        return len(epochs) / duration, (max(epochs) - min(epochs)) / duration

    def megabytes_at(self, epoch):
        while int(([*EPOCH.findall(self.read(0.1))] or ["0"])[-1].replace(",", "")) < epoch:
            pass
        return resident_megabytes(self.process.pid)


@contextmanager
def tui(parameters, size=(80, 24), scenario="classic"):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    settings = [f"--set={name}={value}" for name, value in parameters.items()]
    command = [GALE, "tui", scenario, "--seed=1", *settings]
    environment = {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    try:
        terminal = Terminal(process, ours)
        terminal.read(60, until="paused")
        terminal.read(0.5)
        yield terminal
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def headless_rate(parameters, epochs):
    model = GaleModel(rng=1, **parameters)
    return epochs / seconds(lambda: model.run(epochs, every=100))


def print_rates():
    print("| world and window | speed | frames a second | epochs a second | share of headless |")
    print("|---|---|---|---|---|")
    for name, parameters, size, epochs in [
        ("classic, 80 × 24", {}, (80, 24), 3_000_000),
        ("classic, 200 × 50", {}, (200, 50), 3_000_000),
        ("99,944 critters, 200 × 50", CROWDED, (200, 50), 1000),
    ]:
        headless = headless_rate(parameters, epochs)
        for speed, keys in [("default", " "), ("full", FULL_SPEED)]:
            with tui(parameters, size) as terminal:
                terminal.press(keys)
                frames, rate = terminal.rates(5)
            share = f"{rate / headless:.2f}" if speed == "full" else ""
            print(f"| {name} | {speed} | {frames:.0f} | {rate:,.0f} | {share} |", flush=True)


def print_answers():
    pairs = {
        "Space": [(" ", "paused"), (" ", "playing")],
        "D, F": [("d", "every pair"), ("f", "random pairs")],
        "Tab, Esc": [("\t", "Conversations of"), ("\x1b[27u", "Conversations ─")],
        "K, Space": [("k", "running to"), (" ", "paused"), (" ", "playing")],
        "V": [("v", "colour")],
        "L": [("l", "Any key"), ("l", "give/want")],
    }
    print("\n| key, with 99,944 critters at full speed | median ms | worst ms |\n|---|---|---|")
    with tui(CROWDED) as terminal:
        terminal.press(FULL_SPEED)
        for name, presses in pairs.items():
            taken = []
            for key, answer in presses * (60 // len(presses)):
                terminal.read(random.uniform(0.1, 0.3))
                taken.append(terminal.milliseconds_to_answer(key, answer))
            print(f"| {name} | {median(taken):.0f} | {max(taken):.0f} |", flush=True)


def print_memory():
    print("\n| epoch of the classic world | MB |\n|---|---|")
    with tui({}) as terminal:
        terminal.press(FULL_SPEED)
        for millions in (1, 10, 30, 100):
            print(f"| {millions} million | {terminal.megabytes_at(millions * 10**6):.0f} |")


if __name__ == "__main__":
    print_rates()
    print_answers()
    print_memory()
