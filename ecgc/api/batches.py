"""Many sentences, on several processes or machines."""

import gc
import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from threading import local

from ecgc.api.grammars import Grammar
from ecgc.compiler import paused_collector
from ecgc.parallel import Item, Outcome, workers

CHUNK = 128
"""Sentences that are sent to a worker together, so that sending costs little beside analyzing."""

_kept = local()


def map_with(
    grammar: Grammar,
    work: Callable[[Grammar, Item], Outcome],
    items: Iterable[Item],
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[Outcome]:
    """Yield `work(grammar, item)` for each item, in order, reading the items as it goes."""
    with workers(jobs, scheduler) as pool:
        if pool.is_serial:
            yield from (work(grammar, item) for item in items)
            return
        task = partial(_work_through, pickle.dumps(grammar.compiled), work)
        for outcomes in pool.map(task, _chunks(items)):
            yield from outcomes


def _chunks(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    for first in rest:
        yield [first, *islice(rest, CHUNK - 1)]


def _work_through(
    packed: bytes, work: Callable[[Grammar, Item], Outcome], items: list[Item]
) -> list[Outcome]:
    grammar = _unpacked(packed)
    return [work(grammar, item) for item in items]


def _unpacked(packed: bytes) -> Grammar:
    """Each thread keeps a grammar between chunks, and with it the table of unifications."""
    if getattr(_kept, "packed", None) != packed:
        gc.unfreeze()  # a cluster's worker outlives the grammar that it had before
        with paused_collector():
            _kept.grammar, _kept.packed = Grammar(pickle.loads(packed)), packed
        gc.freeze()
    grammar: Grammar = _kept.grammar
    return grammar
