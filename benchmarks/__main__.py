"""`python -m benchmarks` prints the tables of docs/performance.md, or the parts that are named."""

import subprocess
import sys

PARTS = ("speed", "scale", "sweeps", "signalling", "guessing", "browser", "terminal")

# Each has a process of its own, since one keeps to a single core.
for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    print(f"\n## {part}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], check=True)
