"""Many sentences, on several processes or machines."""

import gc
import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from hashlib import sha256
from itertools import chain, islice
from threading import local
from time import process_time
from typing import Any

from ecgc.api.grammars import Grammar
from ecgc.compiler import paused_collector
from ecgc.parallel import Item, Outcome, Workers, workers

TRIAL_SECONDS = 1.0
"""This process works for so long to warm up, and as long again to see what an item costs."""
LEAST_SECONDS = 6.0
"""If less work than this is left, starting other processes would take longer than they save."""
CHUNK_SECONDS = 0.25
"""So much work is sent to a process at once, so that sending costs little beside it."""
CHUNK = 128
"""The items that are sent to a cluster at once."""

_kept = local()


def map_with(
    grammar: Grammar,
    work: Callable[[Grammar, Item], Outcome],
    items: Iterable[Item],
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[Outcome]:
    """Yield `work(grammar, item)` for each item, in order, reading the items as it goes."""
    here, rest = partial(work, grammar), iter(items)
    if scheduler:
        with workers(scheduler=scheduler) as cluster:
            yield from _shared(cluster, grammar, work, rest, CHUNK)
    elif jobs == 1:
        yield from map(here, rest)
    else:
        yield from _trial(here, rest)
        per_second = yield from _trial(here, rest)
        enough = int(LEAST_SECONDS * per_second) + 2
        ahead = list(islice(rest, enough))
        if len(ahead) < enough:
            yield from map(here, ahead)
            return
        with workers(jobs) as pool:
            chunk = int(CHUNK_SECONDS * per_second) + 1
            yield from _shared(pool, grammar, work, chain(ahead, rest), chunk)


def _trial(
    work: Callable[[Item], Outcome], items: Iterator[Item]
) -> Generator[Outcome, None, float]:
    """Yields the next outcomes, and returns how many items are done in a second."""
    began = process_time()
    for done, item in enumerate(items, 1):
        yield work(item)
        spent = process_time() - began
        if spent > TRIAL_SECONDS:
            return done / spent
    return 0.0


def _shared(
    pool: Workers,
    grammar: Grammar,
    work: Callable[[Grammar, Item], Outcome],
    items: Iterator[Item],
    chunk: int,
) -> Iterator[Outcome]:
    import numpy

    packed = pickle.dumps(grammar.compiled, pickle.HIGHEST_PROTOCOL)
    # joblib hands a large array to its processes once, as a file, and anything else with each task.
    task = partial(_work_through, sha256(packed).digest(), numpy.frombuffer(packed, "uint8"), work)
    chunks = ([first, *islice(items, chunk - 1)] for first in items)
    return chain.from_iterable(pool.map(task, chunks))


def _work_through(
    digest: bytes, packed: Any, work: Callable[[Grammar, Item], Outcome], items: list[Item]
) -> list[Outcome]:
    """Each thread keeps a grammar between chunks, and with it the table of unifications."""
    if getattr(_kept, "digest", None) != digest:
        gc.unfreeze()  # a cluster's worker outlives the grammar that it had before
        with paused_collector():
            _kept.grammar, _kept.digest = Grammar(pickle.loads(packed)), digest
        gc.freeze()
    return [work(_kept.grammar, item) for item in items]
