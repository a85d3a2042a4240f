"""A Dask cluster as a backend of joblib.

joblib's own backend for Dask scatters large arguments, which die with the worker that holds them,
and waits for ever on a task that the scheduler has given up.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from distributed import Client, Future
from joblib import ParallelBackendBase

from ecgc.diagnostics import Diagnostic, InputError, Span

PATIENCE = 5
"""Seconds to wait for the scheduler to answer, and six times as long for its first worker."""


class Cluster(ParallelBackendBase):  # type: ignore[misc]
    """Gives joblib's tasks to a Dask client. Its methods are those that joblib calls."""

    supports_retrieve_callback = True

    def __init__(self, client: Client, address: str) -> None:
        super().__init__(nesting_level=0)
        self._client, self._address = client, address
        # With one job, joblib would do the work itself.
        self._threads = max(2, sum(client.nthreads().values()))

    def effective_n_jobs(self, n_jobs: int = -1) -> int:
        return self._threads

    def submit(
        self, func: Callable[[], Any], callback: Callable[[Future[Any]], None]
    ) -> Future[Any]:
        future: Future[Any] = self._client.submit(func, pure=False)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Future[Any]) -> Any:
        try:
            return future.result()
        except InputError:
            raise
        except Exception as error:
            message = f"the cluster could not do the work: {type(error).__name__}: {error}"
            hint = "see its logs; the scheduler and every worker need this version of ecgc"
            raise _failure(self._address, message, hint) from error


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    """A cluster that has a worker, for the length of a `with` block. Raises `InputError`."""
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        hint = "give the address that `dask scheduler` prints, as `tcp://HOST:PORT`"
        raise _failure(address, "no Dask scheduler answers at this address", hint) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * PATIENCE)
        except TimeoutError as error:
            hint = f"start one with `dask worker {address}`"
            raise _failure(address, "this scheduler has no workers", hint) from error
        yield Cluster(client, address)


def _failure(address: str, message: str, hint: str) -> InputError:
    return InputError(Diagnostic("no-cluster", message, Span(address), hint=hint))
