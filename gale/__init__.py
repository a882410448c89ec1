"""GALE: a laboratory for language emergence, after Peter Dudey's program of 1993."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gale.errors import GaleError

if TYPE_CHECKING:
    from gale.analysis.links.learning import learn_links
    from gale.analysis.report import analyze
    from gale.analysis.satisfaction import satisfy
    from gale.exchange.model import GaleModel
    from gale.experiments.calls import export, from_scenario
    from gale.experiments.studies.calls import sweep
    from gale.experiments.studies.summary import summarize
    from gale.guessing.model import GuessingModel
    from gale.signalling.model import SignallingModel

__all__ = [
    "GaleError",
    "GaleModel",
    "GuessingModel",
    "SignallingModel",
    "analyze",
    "export",
    "from_scenario",
    "learn_links",
    "satisfy",
    "summarize",
    "sweep",
]
__version__ = "0.1.0"

# Mesa, Numba and pandas take a second to import, and `gale --help` needs none of them.
_HOMES = {
    "GaleModel": "gale.exchange.model",
    "GuessingModel": "gale.guessing.model",
    "SignallingModel": "gale.signalling.model",
    "analyze": "gale.analysis.report",
    "export": "gale.experiments.calls",
    "from_scenario": "gale.experiments.calls",
    "learn_links": "gale.analysis.links.learning",
    "satisfy": "gale.analysis.satisfaction",
    "summarize": "gale.experiments.studies.summary",
    "sweep": "gale.experiments.studies.calls",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module 'gale' has no attribute {name!r}")
