"""The `gale` command and its subcommands' options."""

import signal
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import click

from gale import GaleError, __version__

from ..text import printable
from .options import ModelCommand, model_options, parameter_options, study_options, unzipped


class Mistake(click.ClickException):
    exit_code = 2


class Gale(click.Group):
    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a name that the terminal cannot spell
        try:
            return super().invoke(context)
        except GaleError as error:
            raise Mistake(printable(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            cause = f"{error.filename or 'Cannot write'}: {error.strerror}."
            raise click.ClickException(printable(cause)) from None
        except MemoryError:
            raise click.ClickException("There is not enough memory for that.") from None
        except KeyboardInterrupt:
            context.exit(128 + signal.SIGINT)

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=Gale, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(__version__, prog_name="gale")
def main() -> None:
    """GALE: critters barter resources for life, and invent a language by haggling.

    Start with `gale web` to watch, or `gale run` to get the numbers.
    """


@main.command(cls=ModelCommand)
@click.argument("source", metavar="[SCENARIO | RUN]", default="classic", callback=unzipped)
@click.option(
    "--port",
    metavar="P",
    type=click.IntRange(0, 65535),
    help="0 takes any free one.",
    default=8765,
)
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    help="0.0.0.0 lets in the whole network.",
)
@click.option("--memory", metavar="GB", default="4", help="For all tabs' worlds.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@model_options
def web(**options: Any) -> None:
    """Watch a language emerge in the browser.

    Each tab starts its own world from a scenario (by default classic), or from a saved run.
    """
    from .web import watch

    watch(**options)


@main.command(cls=ModelCommand)
@click.argument("source", metavar="[SCENARIO | RUN]", default="classic", callback=unzipped)
@model_options
def tui(**options: Any) -> None:
    """Step epochs in the terminal.

    Start a scenario (by default classic), or open a saved run. Press ? there for help.
    """
    from .tui import watch

    watch(**options)


@main.command(cls=ModelCommand)
@click.argument("scenario", default="classic")
@click.option("--epochs", metavar="N", help="How long to run.  [default: the scenario's]")
@click.option("--out", metavar="RUN", type=Path, help="Folder to write.  [default: new, in runs/]")
@click.option("--every", metavar="K", default="1", help="Epochs between rows.")
@model_options
@click.option("--critter-stats", is_flag=True, help="Write critters.csv: each critter at each row.")
@click.option("--conversations", is_flag=True, help="Write conversations.csv: each utterance.")
@click.option("--dialects", is_flag=True, help="Write dialects.csv: each dialect at each row.")
@click.option("--classic-files", is_flag=True, help="Write the 1993 program's header-less files.")
def run(**options: Any) -> None:
    """Run a world, and write its statistics as CSV.

    SCENARIO is a name from `gale scenarios` (by default classic) or a TOML file.
    """
    from .runs import start

    start(**options)


@main.command()
@click.argument("folder", metavar="RUN", type=Path, callback=unzipped)
@click.option("--epochs", metavar="N", help="Run N more epochs.  [default: finish the plan]")
@parameter_options
def resume(**options: Any) -> None:
    """Carry on what was stopped, or make a run longer.

    RUN is the folder of a run, a sweep or a search. Its files end up the same, byte for byte, as
    if it had never stopped. A parameter that you set changes from there on.
    """
    from .runs import carry_on

    carry_on(**options)


@main.command(cls=ModelCommand)
@click.argument("scenario", default="classic")
@click.option(
    "--vary",
    metavar="NAME=VALUES",
    multiple=True,
    help="A,B,C or LOW:HIGH:COUNT or LOW:HIGH:COUNT:log. Repeat it for a grid.",
)
@study_options
def sweep(**options: Any) -> None:
    """Run many settings many times, and compare them.

    \b
    gale sweep --vary fecundity=0,0.005,0.05 --vary learning_rate=0.1:100:4:log

    The same command again finishes a sweep that was interrupted.
    """
    from . import studies

    studies.sweep(**options)


@main.command(cls=ModelCommand)
@click.argument("scenario", default="classic")
@click.option(
    "--vary",
    metavar="NAME=RANGE",
    multiple=True,
    help="LOW:HIGH or LOW:HIGH:log. May be repeated.  [default: the game's usual two]",
)
@click.option(
    "--maximize", metavar="METRIC", help="A column of runs.csv.  [default: recent_success]"
)
@click.option("--minimize", metavar="METRIC", help="Such as reached_epoch.")
@click.option("--require", metavar="'METRIC>=X'", multiple=True, help="Bound a mean; <= works too.")
@click.option("--trials", metavar="T", help="Settings to try.  [default: 60]")
@study_options
def tune(**options: Any) -> None:
    """Search for the best settings, and confirm them.

    \b
    gale tune --vary fecundity=0:0.05 --vary learning_rate=1:100:log --require 'births>=100'

    The winner is written as a scenario. Counts such as births are totals over a run.
    """
    from . import studies

    studies.tune(**options)


@main.command()
@click.argument("source", metavar="RUN | DIR", type=Path, callback=unzipped)
@click.option(
    "--format",
    "formats",
    type=click.Choice(["png", "svg", "pdf"], case_sensitive=False),
    multiple=True,
    default=["png"],
    help="May be repeated.",
)
@click.option("--metric", metavar="METRIC", help="Of a sweep.  [default: recent_success]")
@click.option("--gif", is_flag=True, help="Also replay a run's world as an animation.")
@click.option("--out", metavar="DIR", type=Path, help="Folder to write.  [default: figures/ in it]")
def plot(**options: Any) -> None:
    """Draw figures of a run, a sweep or a search."""
    from .plot import draw

    draw(**options)


@main.command()
@click.argument("source", metavar="CORPUS | RUN", callback=unzipped)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with null where undefined.")
@click.option("--characters", is_flag=True, help="Each character of a message is a symbol.")
@click.option("--prose", is_flag=True, help="Ignore capitals, and split off punctuation.")
@click.option("--ignore", metavar="COLUMN", multiple=True, help="A column that is no attribute.")
@click.option("--seed", metavar="S", default="0", help="For samples and shuffles.")
@click.option("--links", is_flag=True, help="Learn which words link to which, as a lexicon.")
@click.option(
    "--parse",
    "sentences",
    metavar="SENTENCE",
    multiple=True,
    help="Draw its best parses by that lexicon.",
)
@click.option("--beta", metavar="B", help="A parse's weight is exp(-B cost).  [default: 1]")
@click.option("--most", metavar="K", help="Parses to draw.  [default: 3]")
@click.option("--lexicon", metavar="FILE", type=Path, help="Write that lexicon as a new CSV file.")
def analyze(**options: Any) -> None:
    """Measure the structure of a language.

    CORPUS is a CSV file with a message column, of symbols with spaces between, and a column for
    each attribute of the meaning. It may also be a text file with a sentence on each line.
    """
    from .analyze import report_on

    report_on(**options)


@main.command()
@click.argument("study", required=False)
@click.option("--quick", is_flag=True, help="Fewer runs, so wider intervals.")
@click.option("--seed", metavar="S", help="Repeat it.  [default: drawn and shown]")
@click.option("--workers", metavar="W", help="Processes to run in.  [default: one for each core]")
def replicate(**options: Any) -> None:
    """Set known figures beside ours.

    STUDY is signalling or exchange, and by default both. The exit status is 1 if any disagrees.
    """
    from .replicate import rerun

    rerun(**options)


@main.command()
@click.argument("name", required=False)
def scenarios(name: str | None) -> None:
    """List the scenarios, or print one to copy."""
    from .scenarios import list_scenarios, print_scenario

    if name is None:
        list_scenarios()
    else:
        print_scenario(name)
