"""Sweeps and searches: many runs of any game, on many cores, with intervals."""
