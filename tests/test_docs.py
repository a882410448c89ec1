import re

import pytest

from gale.exchange.parameters import Parameters
from gale.experiments.scenario import Scenario, shipped
from gale.settings import written
from tests.helpers import ROOT


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    found = re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize(
    "name", ["README.md", "docs/python.md", "docs/tuning.md", "docs/beyond.md"]
)
def test_the_python_examples_run(name, capsys):
    exec("".join(blocks(name, "python")), {})
    assert capsys.readouterr().out


def test_the_example_scenario_loads(tmp_path):
    (tmp_path / "mine.toml").write_text(*blocks("docs/scenarios.md", "toml"))
    assert Scenario.load("mine.toml").checked({}).learning_rate == 5
    assert all(f"`{name}`" in page("docs/scenarios.md") for name in shipped())


def test_the_table_of_parameters_is_their_declaration():
    table = page("docs/model.md").replace(" (ours) |", " |") + page("docs/beyond.md")
    for name, field in Parameters.model_fields.items():
        allowed = re.sub(r"^a (whole )?number from ", "", Parameters.allowed(name))
        live = "yes" if Parameters.is_live(name) else "no"
        cells = f"{written(field.default) or 'none'} | {allowed} | {live}"
        assert f"| `{name}` | {cells} | {field.description} |" in table
