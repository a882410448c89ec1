"""Imported by the process that workers are forked from, so that they share its libraries."""

import gc
import signal

signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C, also during the imports

from gale.experiments.games import GAMES, model_of  # noqa: E402

for game in GAMES:
    model_of(game)
gc.freeze()  # collecting garbage would write to the shared pages, and so copy them
