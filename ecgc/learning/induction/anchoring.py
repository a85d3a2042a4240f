"""The first anchors of each pair, from which the search for derivations starts."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ecgc.learning.induction.alignment import Problem, kindred, matchings
from ecgc.learning.induction.clues import Clues, Known
from ecgc.learning.induction.pairs import CARRIED, SILENT, Anchors, Atom, Link, Pair, Stretch

HINT = 0.03
"""The search also tries a word for an atom if the alignment gives it this chance."""
LIKELY = 0.4
"""A word is an atom's first anchor if it has this chance."""
FRAME = 0.5
"""A concept that is the top of over this share of the pairs only frames what they say, so no word
is evidence for it."""
FEW = 20
"""So few pairs have no counts to speak of."""
WORDLESS = 0.4
"""A concept that has no word in this share of the pairs where it occurs once is never a copy."""
TELLING = 0.1
"""A mark is a word of the grammar if this share of its occurrences stand for something."""


def anchor(pairs: Sequence[Pair], clues: Clues) -> None:
    """Give each pair its `hints`, and the `anchors` of all that is not copied."""
    free = [pair.idle_positions() for pair in pairs]
    atoms = [pair.open_atoms() for pair in pairs]
    for label, count in Counter(pair.atoms[0].label for pair in pairs).most_common(1):
        if count > max(FRAME * len(pairs), FEW):
            for pair, numbers in zip(pairs, atoms, strict=True):
                if pair.atoms[0].label == label:
                    numbers.remove(0)
    problems = [
        Problem([pair.words[p] for p in positions], [pair.atoms[a].kind for a in numbers])
        for pair, positions, numbers in zip(pairs, free, atoms, strict=True)
    ]
    clues.kindred = kindred(problems, clues)
    chances: list[dict[int, Counter[str]]] = [defaultdict(Counter) for _ in pairs]
    for number, matched in matchings(problems, clues):
        pair = pairs[number]
        for row, column in zip(*(matched > HINT).nonzero(), strict=True):
            position, atom = free[number][row], atoms[number][column]
            pair.hints.setdefault(atom, []).append(position)
            chances[number][atom][pair.words[position]] += matched[row, column]
    sides = _usual_sides(pairs)
    for pair, chance in zip(pairs, chances, strict=True):
        _choose(pair, chance, sides)
    _share_copies(pairs)


def _usual_sides(pairs: Sequence[Pair]) -> Counter[str]:
    """For each role, how much more often its filler follows its holder than precedes it."""
    sides: Counter[str] = Counter()
    for pair in pairs:
        for number, atom in enumerate(pair.atoms):
            own, holders = pair.hints.get(number, ()), pair.hints.get(atom.parent, ())
            if len(own) == len(holders) == 1:
                sides[atom.role] += 1 if own > holders else -1
    return sides


def _choose(pair: Pair, chances: dict[int, Counter[str]], sides: Counter[str]) -> None:
    """Of several words that are spelled alike, an atom takes the nearest to its parent's."""
    anchors = list(pair.anchors)
    taken = {p for p, owner in enumerate(pair.owners()) if owner is not None}
    for number, atom in enumerate(pair.atoms):
        word, chance = (chances[number].most_common(1) or [("", 0)])[0]
        places = [p for p in pair.hints.get(number, ()) if pair.words[p] == word and p not in taken]
        if places and chance >= LIKELY:
            near = max(anchors[atom.parent].start, 0) + (0.5 if sides[atom.role] > 0 else -0.5)
            position = min(places, key=lambda place: abs(place - near))
            anchors[number] = Stretch(position, position + 1)
            taken.add(position)
        elif atom.constant and number not in pair.copied:
            anchors[number] = CARRIED
    # A word that goes with a node's only constant more likely means the node, with that constant.
    constants = Counter(atom.parent for atom in pair.atoms if atom.constant)
    for number, atom in enumerate(pair.atoms):
        is_only = atom.constant and constants[atom.parent] == 1 and number not in pair.copied
        if is_only and anchors[atom.parent] == SILENT:
            anchors[atom.parent], anchors[number] = max(anchors[number], SILENT), CARRIED
    pair.anchors = consistent(pair, anchors)


def consistent(pair: Pair, anchors: Sequence[Stretch]) -> Anchors:
    """A word carries only whole subtrees of its own atom. Any other wordless atom is silent."""
    atoms, result = pair.atoms, list(anchors)
    holds_words = [anchor.start >= 0 for anchor in anchors]
    for number in range(len(atoms) - 1, 0, -1):
        holds_words[atoms[number].parent] |= holds_words[number]
    for number, atom in enumerate(atoms):
        if result[number].start < 0:
            above = result[atom.parent] if number else SILENT
            if above == SILENT or holds_words[number] or not atom.role:
                result[number] = SILENT
            elif above == CARRIED or atom.is_name:
                result[number] = CARRIED
    return tuple(result)


def _share_copies(pairs: Sequence[Pair]) -> None:
    """A term may spell an entity again where it recurs. A wordless copy becomes the same node.

    That is not done for a concept which also goes without a word where it has no twin, or
    which is in most pairs.
    """
    silent: Counter[str] = Counter()
    alone: Counter[str] = Counter()
    for pair in pairs:
        labels = Counter(atom.label for atom in pair.atoms)
        for atom, anchor in zip(pair.atoms, pair.anchors, strict=True):
            if labels[atom.label] == 1:
                alone[atom.label] += 1
                silent[atom.label] += anchor == SILENT
    wordless = {label for label, count in silent.items() if count > WORDLESS * alone[label]}
    held = Counter(label for pair in pairs for label in {atom.label for atom in pair.atoms})
    wordless |= {label for label, count in held.items() if count > max(FRAME * len(pairs), FEW)}
    for pair in pairs:
        while found := _wordless_copy(pair, wordless):
            _merge(pair, *found)


def _wordless_copy(pair: Pair, excepted: set[str]) -> tuple[int, int] | None:
    """Two nodes that are spelled alike to the bottom, with words for only one between them."""
    if SILENT not in pair.anchors:
        return None
    below: list[list[tuple[object, ...]]] = [[] for _ in pair.atoms]
    seen: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for number in range(len(pair.atoms) - 1, 0, -1):
        atom = pair.atoms[number]
        term = (atom.label, *sorted(below[number]))
        below[atom.parent].append((atom.role, term))
        if not (atom.constant or atom.inverse or atom.label in excepted):
            seen[term].append(number)
    for twins in sorted(seen.values(), key=min):
        spoken = [twin for twin in twins if pair.anchors[twin] != SILENT]
        if len(twins) > max(1, len(spoken)):
            return twins[-1], twins[-2]
    return None


def _merge(pair: Pair, kept: int, gone: int) -> None:
    """The copy that is nearer to the top stays, and takes the other's words."""
    atoms, anchors = pair.atoms, list(pair.anchors)
    twins = {gone: kept}
    for number, atom in enumerate(atoms):
        if atom.parent in twins:
            twins[number] = atoms.index(_below(atom, twins))
    for number, twin in twins.items():
        if anchors[twin].start < 0 <= anchors[number].start:
            anchors[twin] = anchors[number]
    staying = [number for number in range(len(atoms)) if number not in twins]
    new = {old: number for number, old in enumerate(staying)}
    new |= {number: new[twin] for number, twin in twins.items()}
    links = {*pair.links, Link(atoms[gone].parent, atoms[gone].role, kept)}
    pair.links = tuple(sorted({Link(new[h], role, new[f]) for h, role, f in links}))
    pair.atoms = tuple(_below(atoms[old], new) for old in staying)
    pair.hints = {new[old]: hints for old, hints in pair.hints.items() if old not in twins}
    pair.copied = frozenset(new[old] for old in pair.copied)
    pair.anchors = consistent(pair, [anchors[old] for old in staying])


def _below(atom: Atom, numbers: dict[int, int]) -> Atom:
    return atom._replace(parent=numbers.get(atom.parent, atom.parent))


def drop_idle_marks(pairs: Sequence[Pair], is_given: Known) -> None:
    """Take out the punctuation that stands for nothing, which the analyzer passes over."""
    heard: Counter[str] = Counter()
    telling: Counter[str] = Counter()
    for pair in pairs:
        for word, owner in zip(pair.words, pair.owners(), strict=True):
            if word in pair.punctuation:
                heard[word] += 1
                telling[word] += owner is not None and owner not in pair.copied
    idle = {m for m in heard if telling[m] < TELLING * heard[m] and (m, "") not in is_given}
    for pair in pairs:
        if not idle.isdisjoint(pair.punctuation):
            _keep_words(pair, [p for p, word in enumerate(pair.words) if word not in idle])


def _keep_words(pair: Pair, kept: list[int]) -> None:
    new = {old: position for position, old in enumerate(kept)}
    anchors = []
    for anchor in pair.anchors:
        inside = [new[old] for old in range(*anchor) if old in new]
        anchors.append(Stretch(inside[0], inside[-1] + 1) if inside else min(anchor, SILENT))
    pair.words = tuple(pair.words[old] for old in kept)
    pair.joined = frozenset(new[old] for old in pair.joined if old in new)
    pair.hints = {a: [new[p] for p in hints if p in new] for a, hints in pair.hints.items()}
    pair.copied = frozenset(atom for atom in pair.copied if anchors[atom].start >= 0)
    pair.anchors = consistent(pair, anchors)
