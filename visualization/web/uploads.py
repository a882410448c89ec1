"""Opens a visitor's file: a saved world, a zipped run folder, a scenario or a map."""

from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from zipfile import ZipFile

from gale import GaleError
from gale.errors import ConflictError
from gale.exchange.parameters import Parameters
from gale.experiments.scenario import Scenario
from gale.files import WORLD, blaming, read_record, unpacked_bytes
from gale.games import parameters_of

from ..control.session import Session
from .budget import Budget, bytes_for
from .links import Recipe

SUFFIXES = (".npz", ".zip", ".toml", ".txt")
MAX_BYTES = 1_000_000_000  # packed or unpacked
MEMORY_PER_BYTE = 15  # the most that a world's arrays grow by as they are read
TABLES = ("metrics.csv", "stats.csv")


def check_upload(name: str, size: int) -> None:
    if Path(name).suffix.lower() not in SUFFIXES:
        raise GaleError(
            f"Cannot open {name}. Choose a world.npz, a run folder as .zip, a .toml scenario or "
            "a .txt map."
        )
    if not size:
        raise GaleError(f"Cannot open {name}: it is empty.")
    if size > MAX_BYTES:
        raise GaleError(f"{name} is over the limit of 1 GB. Open it with: gale web {name}")


def open_upload(path: Path, name: str, budget: Budget) -> Session:
    """`path` is alone in a scratch folder, and `name` is what the visitor calls it."""
    world, label = path.with_name(WORLD), Path(name).stem
    try:
        if path.suffix == ".toml":
            scenario = Scenario.load(str(path), trusted=False)
            recipe = Recipe(label, scenario.checked({}), None, scenario.epochs)
            return budget.make(recipe)
        if path.suffix == ".zip":
            _unpack(path)
        else:
            path.rename(world)
        with blaming(world), world.open("rb") as file:
            reading = MEMORY_PER_BYTE * unpacked_bytes(file)
        budget.check(reading)
        record = read_record(world)
        expected = max(reading, bytes_for(parameters_of(record.model).parse(record.parameters), 0))
        session = budget.admit(lambda: Session.of_saved_run(world), expected)
    except GaleError as error:
        raise GaleError(str(error).replace(str(path), name).replace(str(world), name)) from None
    if not record.export:
        session.scenario = label
    return session


def open_map(path: Path, name: str, budget: Budget, old: Session) -> Session:
    """With the parameters on show, but for those that belong to another map."""
    shown = old.chosen_parameters
    kept = (shown if isinstance(shown, Parameters) else Parameters()).model_dump(exclude={"events"})
    try:
        try:
            parameters = Parameters.parse(kept, {"map": path})
        except ConflictError:  # it is too small for so many
            del kept["initial_critters"], kept["initial_resources"]
            parameters = Parameters.parse(kept, {"map": path})
    except GaleError as error:
        cause = str(error).removeprefix(f"map: {path}: ")
        raise GaleError(f"Cannot open {name}: {cause}") from None
    return budget.make(Recipe(Path(name).stem, parameters, old.model.seed, old.horizon))


def _unpack(path: Path) -> None:
    """Take the world and its tables from a zip. No name in it is used as a path."""
    with blaming(path), ZipFile(path) as archive:
        members = {PurePosixPath(member.filename): member for member in archive.infolist()}
        worlds = [name for name in members if name.name == WORLD]
        if len(worlds) != 1:
            raise GaleError(f"it holds {len(worlds)} files called {WORLD}, and a run has one")
        room = MAX_BYTES
        for name in (WORLD, *TABLES):
            if member := members.get(worlds[0].with_name(name)):
                if (room := room - member.file_size) < 0:
                    raise GaleError("it unpacks to over 1 GB. Unpack it, and use gale web FOLDER")
                with archive.open(member) as packed, path.with_name(name).open("wb") as file:
                    copyfileobj(packed, file)
