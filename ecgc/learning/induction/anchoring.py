"""Tying each node, and each constant, to the word of its sentence that stands for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations, product
from math import log

from ecgc.learning.induction.alignment import matchings
from ecgc.learning.induction.examples import TOP, Example
from ecgc.meaning import Item, Meaning, Role

Anchors = dict[str, int]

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
    """Give the examples their anchors and triggers, and take their idle punctuation away."""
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
    concepts = [item.concept for item in example.meaning.items.values()]
    for node, item in example.meaning.items.items():
        nodes[item.concept].append(node)
    for position, word in enumerate(example.words):
        positions[word].append(position)
        for concept, probability in zip(concepts, matched[position], strict=True):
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
    nodes: list[str], positions: list[int], most: int
) -> Iterator[tuple[tuple[str, ...], tuple[int, ...]]]:
    size = min(most, len(nodes), len(positions))
    orders = islice(permutations(positions, size), ALTERNATIVES)
    return product(islice(combinations(nodes, size), ALTERNATIVES), orders)


def _offsets(example: Example, anchors: Anchors) -> list[tuple[str, int]]:
    return [
        (role, anchors[target] - anchors[source])
        for source, role, target in example.meaning.edges
        if source in anchors and target in anchors
    ]


def _likelihood(usual: Counter[tuple[str, int]], offsets: list[tuple[str, int]]) -> float:
    return sum(log(usual[offset] + 1 / (1 + abs(offset[1]))) for offset in offsets)


def _share_copies(example: Example) -> None:
    """A silent leaf that repeats a spoken one is that one: some corpora copy shared nodes."""
    items = example.meaning.items
    if len(example.anchors) == len(items):
        return
    leaves = {node: item for node, item in items.items() if not example.meaning.below(node)}
    spoken = {item: node for node, item in leaves.items() if node in example.anchors}
    copies = {n: spoken[i] for n, i in leaves.items() if n not in example.anchors and i in spoken}

    def shared(role: Role) -> Role:
        return role if role.constant else Role(role.name, copies.get(role.filler, role.filler))

    if copies and TOP not in copies:
        kept = {
            node: Item(item.concept, tuple(map(shared, item.roles)))
            for node, item in items.items()
            if node not in copies
        }
        example.mean(Meaning(kept, (TOP,)))


def _drop_idle_punctuation(examples: Sequence[Example]) -> None:
    """The analyzer passes over punctuation that the grammar lacks, so none need be learned."""
    uses = Counter(word for example in examples for word in example.words)
    anchored = Counter(e.words[position] for e in examples for position in e.anchors.values())
    marks = {word for example in examples for word in example.punctuation}
    idle = {word for word in marks if anchored[word] < IDLE * uses[word]}
    idle -= _signals(examples, idle)
    for example in examples:
        dropped = idle & example.punctuation
        kept = [position for position, word in enumerate(example.words) if word not in dropped]
        example.words = tuple(example.words[position] for position in kept)
        example.anchors = {n: kept.index(p) for n, p in example.anchors.items() if p in kept}


def _signals(examples: Sequence[Example], words: set[str]) -> set[str]:
    """Those of `words` that reliably come with a constant which most sentences lack."""
    overall = Counter(kind for e in examples for kind in {c.kind for c in e.constants})
    return {
        word
        for (word, kind), share in _reliability(examples).items()
        if word in words and share >= LEXICAL and overall[kind] < RELIABLE * len(examples)
    }


def _reliability(examples: Sequence[Example]) -> dict[tuple[str, tuple[str, str]], float]:
    """How often a sentence with a word has a constant, erring low for rare words."""
    uses = Counter(word for example in examples for word in set(example.words))
    together = Counter(
        pair for e in examples for pair in product(set(e.words), {c.kind for c in e.constants})
    )
    return {pair: count / (uses[pair[0]] + 3) for pair, count in together.items()}


def _find_triggers(examples: Sequence[Example]) -> None:
    contextual, reliability = _contextual(examples), _reliability(examples)
    offsets: Counter[tuple[object, ...]] = Counter()
    for _ in range(3):
        usual, offsets = offsets, Counter()
        for example in examples:
            for constant in example.constants:
                kind, own = constant.kind, example.anchors.get(constant.node)
                if kind not in contextual or own is None:
                    continue
                scored = []
                for position, word in enumerate(example.words):
                    share = reliability[word, kind]
                    if position != own and share >= RELIABLE:
                        key = kind, max(-FARTHEST, min(FARTHEST, position - own))
                        score = share**4 * (usual[key] + 1) / abs(position - own)
                        scored.append((score, position, key))
                if scored:
                    _, example.triggers[constant], key = max(scored)
                    offsets[key] += 1


def _contextual(examples: Sequence[Example]) -> set[tuple[str, str]]:
    """The constants that come and go with the same word for the same concept."""

    def sense(example: Example, node: str) -> tuple[str, str]:
        return example.words[example.anchors[node]], example.concept(node)

    uses = Counter(sense(example, node) for example in examples for node in example.anchors)
    marked: Counter[tuple[tuple[str, str], tuple[str, str]]] = Counter(
        (sense(example, constant.node), constant.kind)
        for example in examples
        for constant in example.constants
        if constant.node in example.anchors
    )
    again: dict[tuple[str, str], float] = defaultdict(float)
    chances: Counter[tuple[str, str]] = Counter()
    for (word, kind), count in marked.items():
        if uses[word] > 1:
            again[kind] += count * (count - 1) / (uses[word] - 1)
            chances[kind] += count
    return {kind for kind, total in chances.items() if again[kind] < LEXICAL * total}
