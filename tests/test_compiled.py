import os
import shutil
import subprocess
import sys
from pathlib import Path

import gale
from gale import GaleModel
from tests.helpers import ROOT, fingerprint


def python(code, **environment):
    command = [sys.executable, "-W", "error", "-c", code]
    environment = os.environ | environment
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def test_the_rules_give_the_same_history_as_plain_python():
    model = GaleModel(rng=5, fecundity=0.3)
    model.run(150)
    code = """
from gale import GaleModel
from tests.helpers import fingerprint
model = GaleModel(rng=5, fecundity=0.3)
model.watch(150)
print(fingerprint(model), model.metrics.to_csv(), end="")
"""
    printed = python(code, NUMBA_DISABLE_JIT="1", PYTHONPATH=str(ROOT)).stdout
    assert printed == f"{fingerprint(model)} {model.metrics.to_csv()}"


def test_the_first_compile_is_announced_and_cached_until_a_called_rule_changes(tmp_path):
    shutil.copytree(
        Path(gale.__file__).parent, "gale", ignore=shutil.ignore_patterns("__pycache__")
    )
    code = "import gale; m = gale.GaleModel(rng=1); m.run(99); print(m.metrics.widgets.sum())"
    first, second = python(code), python(code)
    assert first.stderr.count("Compiling the rules") == 1
    assert (second.stderr, second.stdout) == ("", first.stdout)

    economy = tmp_path / "gale/exchange/engine/economy.py"
    economy.write_text(
        economy.read_text("utf-8").replace("widgets += ", "widgets += 2 * "), "utf-8"
    )
    assert int(python(code).stdout) == 2 * int(first.stdout) > 0
