"""A lexicon's dependency structures and sentences, those with the fewest words first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf

from ecgc.corpus.dependencies import Arc, Structure
from ecgc.learning.minimalist.derivation import (
    Chain,
    Expression,
    concatenated,
    merge,
    move,
    steps,
)
from ecgc.learning.minimalist.lexicon import LexicalItem
from ecgc.learning.minimalist.meanings import sentence_of

PATIENCE = 1000
"""With silent words, one sentence can have endless derivations. So many in a row end the search."""

Way = LexicalItem | tuple[Expression, ...]
"""How an expression comes about: it is a word, or is derived from others."""


def sentences(entries: Iterable[LexicalItem]) -> Iterator[str]:
    """A lexicon's sentences, each once, the shortest first."""
    said: set[str] = set()
    repeats = 0
    for structure in structures(entries):
        sentence = sentence_of(structure)
        if sentence not in said:
            said.add(sentence)
            repeats = 0
            yield sentence
        else:
            repeats += 1
            if repeats == PATIENCE:
                return


def structures(entries: Iterable[LexicalItem]) -> Iterator[Structure]:
    """Best first from the top, over expressions without their words, which are finitely many."""
    ways: dict[Expression, list[Way]] = defaultdict(list)
    for entry in dict.fromkeys(entries):
        ways[Expression(Chain(entry.features), lexical=True)].append(entry)
    for result, premises in steps(list(ways), concatenated):
        ways[result].append(premises)
    least, newest = _least_sizes(ways), count(0, -1)
    queue: list[tuple[float, int, tuple[Way, ...], tuple[Expression, ...]]] = []
    for goal in (each for each in ways if each.is_sentence):
        heappush(queue, (least[goal], next(newest), (), (goal,)))
    while queue:
        size, _, chosen, goals = heappop(queue)
        if not goals:
            yield _built(chosen)
            continue
        for way in reversed(ways[goals[0]]):
            parts = () if isinstance(way, LexicalItem) else way
            bound = size - least[goals[0]] + _size(way, least)
            heappush(queue, (bound, next(newest), (*chosen, way), parts + goals[1:]))


def _size(way: Way, least: dict[Expression, float]) -> float:
    return 1 if isinstance(way, LexicalItem) else sum(least[part] for part in way)


def _least_sizes(ways: dict[Expression, list[Way]]) -> dict[Expression, float]:
    least, before = dict.fromkeys(ways, inf), None
    while least != before:
        before = dict(least)
        for expression, own in ways.items():
            least[expression] = min(_size(way, least) for way in own)
    return least


def _built(derivation: Sequence[Way]) -> Structure:
    """The derivation comes in prefix order."""
    words: list[str] = []
    arcs: list[Arc] = []
    stack: list[Expression] = []
    for way in reversed(derivation):
        if isinstance(way, LexicalItem):
            stack.append(Expression(Chain(way.features, (len(words),), len(words)), lexical=True))
            words.append(way.word)
            continue
        head = stack.pop()
        phrase = stack.pop() if way[1:] else None
        dependent = phrase.chain if phrase else head.attracted()
        result = merge(head, phrase, concatenated) if phrase else move(head, concatenated)
        assert dependent and result
        arcs.append(Arc(head.chain.head, dependent.head))
        stack.append(result)
    order = stack.pop().chain.piece
    places = {number: place for place, number in enumerate(order)}
    placed = (Arc(places[head], places[dependent]) for head, dependent in arcs)
    by_head = sorted(placed, key=lambda arc: arc.head)
    return Structure(tuple(words[number] for number in order), tuple(by_head))
