"""A progress bar with the time left, on standard error and only on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn


@contextmanager
def progress_bar(label: str, unit: str, total: int) -> Iterator[Callable[[int], None]]:
    """Call what it yields with the count so far. The first call says where the work starts."""
    console = Console(stderr=True)
    bar = Progress(
        TextColumn(label),
        BarColumn(bar_width=None, complete_style="cyan"),
        TaskProgressColumn(),
        TextColumn(unit + " {task.completed:,} of {task.total:,}"),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )

    def show(done: int) -> None:
        if bar.task_ids:
            bar.update(bar.task_ids[0], completed=done)
        else:
            bar.add_task("", total=total, completed=done)

    with bar:
        yield show
