"""What `gale run` ends with: the language that emerged, and where the files are."""

from importlib import import_module

from rich.console import Console
from rich.text import Text

from gale.experiments.run_folder import RunFolder

from ..text import printable

SUMMARIES = {
    "exchange": ".world_summary",
    "signalling": ".code_summary",
    "guessing": ".grammar_summary",
}


def print_summary(run: RunFolder) -> None:
    model, console = run.model, Console(highlight=False)
    title = Text.assemble(
        (printable(run.scenario), "bold"), f", seed {model.seed}, epoch {model.epoch:,}"
    )
    for part in (title, *import_module(SUMMARIES[model.name], __package__).parts_of(run)):
        console.print(part, "", sep="\n")
    # Unwrapped, so that the path can be copied.
    console.print(Text.assemble("Files in ", (printable(run.path), "bold")), soft_wrap=True)
    console.print(Text("  ".join(_file_names(run)), "dim"))


def _file_names(run: RunFolder) -> list[str]:
    names = ("critterN.stats" if path.suffix == ".stats" else path.name for path in run.files)
    return list(dict.fromkeys(names))
