"""Steps 1 to 5: the lexicon that derives one dependency structure and nothing else."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from ecgc.corpus.dependencies import Structure
from ecgc.learning.minimalist.derivation import (
    SENTENCE,
    Chain,
    Expression,
    concatenated,
    merge,
    move,
)
from ecgc.learning.minimalist.lexicon import (
    CATEGORY,
    LICENSEE,
    LICENSOR,
    SELECTOR,
    Feature,
    LexicalItem,
)


class Underivable(Exception):
    """No minimalist grammar has this structure. The argument says why."""


def general_form(structure: Structure, names: Iterator[str]) -> list[LexicalItem]:
    """An entry for each word in its order, with one of the `names` for each arc."""
    words, arcs = structure
    order = _bottom_up(structure)
    heights = {word: height for height, word in enumerate(order)}
    outgoing: list[list[int]] = [[] for _ in words]
    incoming: list[list[int]] = [[] for _ in words]
    for arc in sorted(range(len(arcs)), key=lambda arc: heights[arcs[arc].head]):
        outgoing[arcs[arc].head].append(arc)
        incoming[arcs[arc].dependent].append(arc)
    if incoming.count([]) != 1:
        raise Underivable("it has more than one root")
    labels = [next(names) for _ in arcs]

    def own(word: int) -> tuple[Feature, ...]:
        """Step 1 for the root, step 2 for a first incoming arc, and step 3 for a later one."""
        ends = enumerate(incoming[word])
        return tuple(Feature(LICENSEE if n else CATEGORY, labels[a]) for n, a in ends) or SENTENCE

    def matching(arc: int) -> Feature:
        """Step 4. A phrase is pronounced where its last arc takes it."""
        head, dependent = arcs[arc]
        unusual = (dependent > head) != (arc == outgoing[head][0])
        kind = SELECTOR if arc == incoming[dependent][0] else LICENSOR
        return Feature(kind, labels[arc], unusual and arc == incoming[dependent][-1])

    entries = [
        LexicalItem(word, (*map(matching, outgoing[n]), *own(n))) for n, word in enumerate(words)
    ]
    _derive(entries, order)
    return entries


def _bottom_up(structure: Structure) -> list[int]:
    sorter = TopologicalSorter[int](dict.fromkeys(range(len(structure.words)), ()))
    for head, dependent in structure.arcs:
        sorter.add(head, dependent)
    try:
        return list(sorter.static_order())
    except CycleError:
        raise Underivable("its arcs form a cycle") from None


def _derive(entries: Sequence[LexicalItem], order: Sequence[int]) -> None:
    """Make sure that the entries do give the words in their order."""
    phrases: dict[str, Expression] = {}
    for number in order:
        word, features = entries[number]
        phrase = Expression(Chain(features, (number,)), lexical=True)
        for wanted in features:
            if wanted.kind == CATEGORY:
                break
            if wanted.kind == SELECTOR:
                result = merge(phrase, phrases.pop(wanted.name), concatenated)
            else:
                result = move(phrase, concatenated)
            if not result:
                raise Underivable(f"`{word}` attracts a phrase that it does not yet contain")
            phrase = result
        phrases[wanted.name] = phrase
    if phrase.chain.piece != tuple(range(len(entries))):
        raise Underivable("its arcs cross, and no movement accounts for that")
