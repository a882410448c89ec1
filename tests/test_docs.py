import re

import pytest

from gale.experiments.games import parameters_of
from gale.experiments.scenario import Scenario, shipped
from gale.settings import written
from tests.helpers import ROOT

WITH_PYTHON = (
    "python",
    "tuning",
    "beyond",
    "geography",
    "dialects",
    "signalling",
    "guessing",
    "analysis",
)


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    found = re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("name", ["README.md", *(f"docs/{page}.md" for page in WITH_PYTHON)])
def test_the_python_examples_run(name, capsys):
    exec("".join(blocks(name, "python")), {})
    assert capsys.readouterr().out


def test_the_example_scenario_loads(tmp_path):
    (tmp_path / "mine.toml").write_text(*blocks("docs/scenarios.md", "toml"))
    assert Scenario.load("mine.toml").checked({}).learning_rate == 5
    assert all(f"`{name}`" in page("docs/scenarios.md") for name in shipped())


def test_the_example_of_geography_runs(tmp_path):
    (tmp_path / "valley.txt").write_text(*blocks("docs/geography.md", "text"))
    (tmp_path / "valley.toml").write_text("".join(blocks("docs/geography.md", "toml")))
    model = Scenario.load("valley.toml").build(1)
    model.run(6000, every=100)
    assert [each.action for each in model.changes] == ["open", "parameters", "strangers"]


@pytest.mark.parametrize(
    ("game", "pages"),
    [
        ("exchange", "model beyond geography"),
        ("signalling", "signalling"),
        ("guessing", "guessing"),
    ],
)
def test_the_table_of_parameters_is_their_declaration(game, pages):
    table = "".join(page(f"docs/{name}.md") for name in pages.split()).replace(" (ours) |", " |")
    kind = parameters_of(game)
    for name, field in kind.model_fields.items():
        allowed = re.sub(r"^a (whole )?number from ", "", kind.allowed(name))
        live = "yes" if kind.is_live(name) else "no"
        cells = f"{written(field.default) or 'none'} | {allowed} | {live}"
        assert f"| `{name}` | {cells} | {field.description} |" in table
