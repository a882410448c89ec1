"""Imported by the process that workers are forked from, so that they share its libraries."""

import gc
import signal

signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C during the imports ends it in silence
gc.disable()  # imports leave hardly any garbage

from gale.games import GAMES, model_of  # noqa: E402

for game in GAMES:
    model_of(game)
gc.freeze()  # collecting garbage would write to the shared pages, and so copy them
gc.enable()
