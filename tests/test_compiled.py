import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gale
from tests.helpers import ROOT


def python(code, **environment):
    command = [sys.executable, "-W", "error", "-c", code]
    environment = os.environ | environment
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


@pytest.mark.parametrize(
    "options",
    [
        "",
        "resource_kinds=5, words=40, sentences=True, specialisation=0.3, mishearing=0.1, "
        "proportional_choice=True, forgetting=0.01, schooling=0.5, mutation=0.1, change_neither=1",
        "resource_kinds=6, words=9, learning_rule=by_ear",
        "map=['d#..c'], height=15, width=35, wrap=False, events=[{'epoch': 9, 'strangers': 4}, "
        "{'epoch': 20, 'close': [20, 0, 21, 9]}, {'epoch': 30, 'open': [0, 0, 15, 3]}]",
    ],
    ids=["classic", "sentences", "own rule", "geography"],
)
def test_the_rules_give_the_same_history_as_plain_python(options, capsys):
    code = f"""
from gale import GaleModel
from tests.helpers import fingerprint
def by_ear(brain, word, meant, heard, speaking, rate):
    brain[word, meant] += rate
model = GaleModel(rng=5, fecundity=0.1, resources_per_epoch=8, {options})
said = model.watch(90, every=45)
assert model.metrics.trades.sum() > 0
print(fingerprint(model), said[-9:], model.metrics.to_csv(), model.dialects())
"""
    exec(code, {})
    assert (
        python(code, NUMBA_DISABLE_JIT="1", PYTHONPATH=str(ROOT)).stdout == capsys.readouterr().out
    )


def test_the_first_compile_is_announced_and_cached_until_a_called_rule_changes():
    shutil.copytree(
        Path(gale.__file__).parent, "gale", ignore=shutil.ignore_patterns("__pycache__")
    )
    Path("gale/toy").mkdir()
    rules, marks = Path("gale/toy/rules.py"), "from gale.compiled import kernel, rule\n"
    rules.write_text(marks + "@rule\ndef answer(): return 1\n")
    Path("gale/toy/run.py").write_text(
        marks + "from gale.toy.rules import answer\n@kernel\ndef run(): return answer()\n"
    )
    code = "from gale.toy.run import run; print(run())"
    first, second = python(code), python(code)
    assert first.stderr.count("Compiling the rules") == 1
    assert (second.stderr, second.stdout) == ("", "1\n")

    rules.write_text(rules.read_text().replace("return 1", "return 22"))
    assert python(code).stdout == "22\n"
