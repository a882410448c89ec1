import re
import shlex
from pathlib import Path

import pytest
from gale.visualization.cli.opening import opener

from gale.experiments.scenario import Scenario, shipped
from gale.games import parameters_of
from gale.settings import written
from tests.cli.test_commands import gale
from tests.helpers import ROOT

PAGES = ["README.md", *(f"docs/{path.name}" for path in sorted(ROOT.glob("docs/*.md")))]
FEWER = {
    "sweep": ["--replicates=2", "--workers=1"],
    "tune": ["--replicates=2", "--workers=1", "--trials=3"],
    "plot": ["--format=svg"],
}
USERS_OWN = {
    "corpus.csv": "size,message\nbig,a b\nsmall,a c\n",
    "sentences.txt": "The dog chased the cat",
}


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    found = re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize(
    "name", [name for name in PAGES if re.search("```(sh|python)", page(name))]
)
def test_a_pages_commands_and_code_run_in_order(name, monkeypatch, capsys):
    """Sweeps are made smaller, and a live view opens its run but shows no screen."""

    def open_only(source, seed, overrides, **_):
        print(opener(source, seed, overrides)().snapshot().scenario)

    for view in ("web", "tui"):
        monkeypatch.setattr(f"gale.visualization.cli.{view}.watch", open_only)
    for file, text in USERS_OWN.items():
        Path(file).write_text(text)
    if "runs/classic-1" in page(name):
        gale("run --epochs 100")
    names = {}
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page(name), re.DOTALL):
        if language == "python" and "View(" not in code:  # that one has a test in JupyterLab
            exec(code, names)
        elif language == "toml" and (file := re.match(r"# (\S+\.toml)", code)):
            Path(file[1]).write_text(code)
        elif language == "sh":
            for line in code.replace("\\\n", "").splitlines():
                program, *words = shlex.split(line, comments=True)
                if program == "gale" and "--cluster" not in words:  # as have clusters
                    result = gale("", *words, *FEWER.get(words[0], ()))
                    assert result.exit_code == 0, line + result.output
                    print(result.stdout)
    assert capsys.readouterr().out


@pytest.mark.parametrize("name", [*PAGES, "CHANGELOG.md"])
def test_a_pages_links_lead_somewhere(name):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(name)):
        target = (ROOT / name).parent / file if file else ROOT / name
        assert target.exists(), file
        if anchor:
            headings = re.findall("(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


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
