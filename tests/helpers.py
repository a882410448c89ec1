from hashlib import sha256
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parent.parent


def fingerprint(model):
    """A hash of all that the model is now and has counted, whatever rows it has kept."""
    digest = sha256()
    for name, array in sorted(model._arrays().items()):
        if not name.startswith("readings"):
            digest.update(np.ascontiguousarray(array, array.dtype.newbyteorder("<")).tobytes())
    return digest.hexdigest()[:16]


def tables_in(folder):
    """The bytes of each table in a run folder."""
    others = ("world.npz", "run.json")
    return {
        path.name: path.read_bytes() for path in Path(folder).iterdir() if path.name not in others
    }


def standard_error(values):
    return np.std(values, ddof=1) / np.sqrt(len(values))
