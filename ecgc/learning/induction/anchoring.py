"""Tying each node, and each constant, to the word of its sentence that stands for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations, product
from math import log

from ecgc.learning.induction.examples import Example
from ecgc.learning.induction.matching import matchings
from ecgc.learning.meanings import Arc, Meaning
from ecgc.text import is_punctuation

Anchors = dict[int, int]

ALTERNATIVES = 120
"""How many ways to share out repeated words among repeated concepts are compared."""
FARTHEST = 4
IDLE = 0.25
"""Punctuation that stands for a node less often than this stands for none."""
LEXICAL = 0.8
"""A constant is part of words' meanings if a word that has had it has it this often."""
RELIABLE = 0.5
"""A word can call for a constant only if it does so this often."""


def anchor(examples: Sequence[Example]) -> None:
    if not examples:
        return
    choices = {example: _choices(example, matched) for example, matched in matchings(examples)}
    plain = (_offsets(e, ways[0]) for e, ways in choices.items() if len(ways) == 1)
    usual = Counter(offset for offsets in plain for offset in offsets)
    for example, ways in choices.items():
        example.anchors = max(ways, key=lambda way: _likelihood(usual, _offsets(example, way)))
        _share_copies(example)
    _drop_idle_punctuation(examples)
    _find_triggers(examples)


def _choices(example: Example, matched: list[list[float]]) -> list[Anchors]:
    """The matching settles which words go with which concepts, but not which of two alike."""
    masses: dict[tuple[str, str], float] = defaultdict(float)
    positions, nodes = defaultdict(list), defaultdict(list)
    for node, concept in enumerate(example.meaning.concepts):
        nodes[concept].append(node)
    for position, word in enumerate(example.words):
        positions[word].append(position)
        for concept, probability in zip(example.meaning.concepts, matched[position], strict=True):
            if probability > 0.05:
                masses[word, concept] += probability
    ways: list[Anchors] = [{}]
    for (word, concept), mass in sorted(masses.items(), key=lambda item: -item[1]):
        longer = (
            way | dict(zip(chosen, places, strict=True))
            for way in ways
            for chosen, places in _pairings(
                [node for node in nodes[concept] if node not in way],
                [position for position in positions[word] if position not in way.values()],
                int(mass + 0.6),
            )
        )
        ways = list(islice(longer, ALTERNATIVES))
    return ways


def _pairings(
    nodes: list[int], positions: list[int], most: int
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    size = min(most, len(nodes), len(positions))
    orders = islice(permutations(positions, size), ALTERNATIVES)
    return product(islice(combinations(nodes, size), ALTERNATIVES), orders)


def _offsets(example: Example, anchors: Anchors) -> list[tuple[str, int]]:
    return [
        (role, anchors[target] - anchors[source])
        for source, role, target in example.meaning.arcs
        if source in anchors and target in anchors
    ]


def _likelihood(usual: Counter[tuple[str, int]], offsets: list[tuple[str, int]]) -> float:
    return sum(log(usual[offset] + 1 / (1 + abs(offset[1]))) for offset in offsets)


def _share_copies(example: Example) -> None:
    """A silent leaf that repeats a spoken one is that one: some corpora copy shared nodes."""
    concepts, arcs, constants = example.meaning
    if len(example.anchors) == len(concepts):
        return
    inner = {arc.source for arc in arcs}
    leaves = {
        node: (concept, *(c[1:] for c in constants if c.node == node))
        for node, concept in enumerate(concepts)
        if node not in inner
    }
    spoken = {content: node for node, content in leaves.items() if node in example.anchors}
    copies = {n: spoken[c] for n, c in leaves.items() if n not in example.anchors and c in spoken}
    if copies and 0 not in copies:
        kept = [node for node in range(len(concepts)) if node not in copies]
        number = {node: kept.index(copies.get(node, node)) for node in range(len(concepts))}
        example.anchors = {number[node]: position for node, position in example.anchors.items()}
        example.meaning = Meaning(
            tuple(concepts[node] for node in kept),
            tuple(Arc(number[source], role, number[target]) for source, role, target in arcs),
            tuple(c._replace(node=number[c.node]) for c in constants if c.node not in copies),
        )


def _drop_idle_punctuation(examples: Sequence[Example]) -> None:
    """The analyzer passes over punctuation that the grammar lacks, so none need be learned."""
    uses = Counter(word for example in examples for word in example.words)
    anchored = Counter(e.words[position] for e in examples for position in e.anchors.values())
    idle = {w for w, n in uses.items() if is_punctuation(w) and anchored[w] < IDLE * n}
    idle -= _signals(examples, idle)
    for example in examples:
        kept = [position for position, word in enumerate(example.words) if word not in idle]
        example.words = tuple(example.words[position] for position in kept)
        example.anchors = {n: kept.index(p) for n, p in example.anchors.items() if p in kept}


def _signals(examples: Sequence[Example], words: set[str]) -> set[str]:
    """Those of `words` that reliably come with a constant which most sentences lack."""
    overall = Counter(kind for e in examples for kind in {c[1:] for c in e.meaning.constants})
    return {
        word
        for (word, kind), share in _reliability(examples).items()
        if word in words and share >= LEXICAL and overall[kind] < RELIABLE * len(examples)
    }


def _reliability(examples: Sequence[Example]) -> dict[tuple[str, tuple[str, str]], float]:
    """How often a sentence with a word has a constant, erring low for rare words."""
    uses = Counter(word for example in examples for word in set(example.words))
    together = Counter(
        pair
        for e in examples
        for pair in product(set(e.words), {c[1:] for c in e.meaning.constants})
    )
    return {pair: count / (uses[pair[0]] + 3) for pair, count in together.items()}


def _find_triggers(examples: Sequence[Example]) -> None:
    contextual, reliability = _contextual(examples), _reliability(examples)
    offsets: Counter[tuple[object, ...]] = Counter()
    for _ in range(3):
        usual, offsets = offsets, Counter()
        for example in examples:
            for constant in example.meaning.constants:
                kind, own = constant[1:], example.anchors.get(constant.node)
                if kind not in contextual or own is None:
                    continue
                scored = [
                    (share**4 * (usual[key] + 1) / abs(position - own), position, key)
                    for position, word in enumerate(example.words)
                    if position != own and (share := reliability[word, kind]) >= RELIABLE
                    for key in [(kind, max(-FARTHEST, min(FARTHEST, position - own)))]
                ]
                if scored:
                    _, example.triggers[constant], key = max(scored)
                    offsets[key] += 1


def _contextual(examples: Sequence[Example]) -> set[tuple[str, str]]:
    """The constants that come and go with the same word for the same concept."""

    def entry(example: Example, node: int) -> tuple[str, str]:
        return example.words[example.anchors[node]], example.meaning.concepts[node]

    uses = Counter(entry(example, node) for example in examples for node in example.anchors)
    marked: Counter[tuple[tuple[str, str], tuple[str, str]]] = Counter(
        (entry(example, constant.node), constant[1:])
        for example in examples
        for constant in example.meaning.constants
        if constant.node in example.anchors
    )
    again: dict[tuple[str, str], float] = defaultdict(float)
    chances: Counter[tuple[str, str]] = Counter()
    for (word, kind), count in marked.items():
        if uses[word] > 1:
            again[kind] += count * (count - 1) / (uses[word] - 1)
            chances[kind] += count
    return {kind for kind, total in chances.items() if again[kind] < LEXICAL * total}
