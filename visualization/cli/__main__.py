"""The process of a `gale` command."""

import atexit
import gc

from .main import main


def start() -> None:
    # Collecting garbage among the libraries would take a third of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    main(prog_name="gale")


if __name__ == "__main__":
    start()
