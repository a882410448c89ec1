"""GALE: a laboratory for language emergence, after Peter Dudey's program of 1993."""

from typing import TYPE_CHECKING, Any

from gale.errors import GaleError

if TYPE_CHECKING:
    from gale.exchange.model import GaleModel

__all__ = ["GaleError", "GaleModel"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    # Mesa and Numba take a second to import, and `gale --help` needs neither.
    if name == "GaleModel":
        from gale.exchange.model import GaleModel

        return GaleModel
    raise AttributeError(f"module 'gale' has no attribute {name!r}")
