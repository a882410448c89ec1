import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parent.parent
GALE = Path(sys.executable).with_name("gale")


def fingerprint(model):
    """A hash of all that the model is now and has counted, whatever rows it has kept."""
    digest = sha256()
    for name, array in sorted(model._arrays().items()):
        unused = name == "critters.specialty" and (array < 0).all()
        if not name.startswith("readings") and not unused:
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


def peak_megabytes(command, **keywords):
    """Run a command through a small go-between, since a child's peak starts from its parent's."""
    go_between = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, "
        "capture_output=True); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = subprocess.check_output([sys.executable, "-S", "-c", go_between, *command], **keywords)
    return int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6
