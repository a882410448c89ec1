"""The rules of a signalling game, compiled. Read `play`, then `learners`."""

# Raised whenever a seed's history changes.
ENGINE_VERSION = 1
