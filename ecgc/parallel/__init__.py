"""Work on other processes or other machines, through joblib.

A task carries all that it needs: a worker may not see this machine's files.
"""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any, NamedTuple, TypeVar

from ecgc.diagnostics import Diagnostic, InputError, Span, how_to_install

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


class Workers(NamedTuple):
    """A number of processes on this machine, or with a `backend`, the threads of a cluster."""

    size: int
    backend: Any = None

    @property
    def is_serial(self) -> bool:
        """Whether the work stays in this process, so that nothing has to be pickled."""
        return self.size == 1 and self.backend is None

    def map(self, work: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
        """In order, reading the items as it goes. Quick tasks are sent several at a time."""
        if self.is_serial:
            return map(work, items)
        from joblib import Parallel, delayed

        # A new process collects its garbage as seldom as this one does.
        pace = {"initializer": gc.set_threshold, "initargs": gc.get_threshold()}
        run = Parallel(self.size, self.backend, return_as="generator", **pace)
        outcomes: Iterator[Outcome] = run(map(delayed(work), items))
        return outcomes


@contextmanager
def workers(jobs: int = 1, scheduler: str | None = None) -> Iterator[Workers]:
    """So many processes here, or all the workers of the Dask scheduler at an address."""
    if scheduler:
        if not find_spec("distributed"):
            message, hint = "a cluster needs Dask", how_to_install("cluster")
            raise InputError(Diagnostic("no-cluster", message, Span(scheduler), hint=hint))
        from ecgc.parallel.cluster import connected

        with connected(scheduler) as cluster:
            yield Workers(cluster.effective_n_jobs(), cluster)
    elif jobs == 1:
        yield Workers(1)
    else:
        from joblib import effective_n_jobs

        yield Workers(effective_n_jobs(jobs))
