"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def tracked(items: Iterable[T], title: str, total: int | None = None) -> Iterator[T]:
    """Yield the items, and meanwhile show how many of the `total` are done."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Results that go to the same terminal have to pass through the bar's console, to stay above it.
    console = Console(stderr=True, soft_wrap=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        yield from bar.track(items, total, description=title)
