"""Python's own pauses, which would make a frame or a key late."""

import gc
import sys


def keep_pauses_short() -> None:
    """For a live view's process, once its libraries are imported."""
    gc.freeze()  # or collecting garbage walks through every library
    gc.set_threshold(700)  # little and often
    sys.setswitchinterval(0.0005)  # threads hand Python back and forth many times a frame
