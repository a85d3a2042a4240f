"""Small random native grammars, and a naive enumerator of their analyses."""

from collections import namedtuple
from functools import cache
from itertools import pairwise, permutations, product
from math import log, prod

from support import compiled

from ecgc.features import Unifier

WORDS = "abc"
CATEGORIES = ("K", "L")
ROLES = ("p", "q", "r")
Phrase = namedtuple(
    "Phrase", "name category slots optional before meets gaps filler", defaults=[set(), None]
)
Tree = namedtuple("Tree", "shape graph score gap")
Gap = namedtuple("Gap", "path category")
IN_PLACE = 0.75
MOST_TRIES = 2500


class TooMany(Exception):
    pass


def random_schemas(rng):
    """`S0` has recursive roles, and the others add constraints and cross in the hierarchy."""
    schemas = ["schema S0 roles p: S0 q: S0 r"]
    for i in range(1, 6):
        parents = sorted({f"S{rng.randrange(i)}" for _ in range(rng.choice((1, 1, 2)))})
        constraint = rng.choice(("", "", 'constraints r <-- "1"', "constraints p <--> q"))
        schemas.append(f"schema S{i} subcase of {', '.join(parents)} {constraint}")
    return schemas


def random_constraint(rng, owners):
    def path():
        return ".".join([rng.choice(owners), "m", *rng.choices("pq", k=rng.choice((0, 1, 1, 2)))])

    return rng.choice(
        (
            f"{path()} <--> {path()}",
            f"{path()} <--> {path()}",
            f"{path()}.r <--> {path()}.r",
            f'{path()}.r <-- "{rng.choice("12")}"',
            f"{path()} <-- S{rng.randrange(6)}",
        )
    )


def random_meaning(rng, owners, most):
    lines = [random_constraint(rng, owners) for _ in range(rng.randint(0, most))]
    return f"meaning: S{rng.choice((0, 0, 1, 2, 3, 4, 5))} constraints\n  " + "\n  ".join(lines)


def random_phrase(rng, name):
    names = "xyz"[: rng.choice((1, 2, 2, 2, 3))]
    pairs = [(a, b) for a in names for b in names if a < b and rng.random() < 0.7]
    meets = [(a, b) for a, b in pairs if ord(b) == ord(a) + 1 and rng.random() < 0.4]
    slots = {slot: rng.choice(CATEGORIES) for slot in names}
    optional = {slot for slot in names if rng.random() < 0.25}
    return Phrase(name, rng.choice(CATEGORIES), slots, optional, pairs, meets)


def tangled_phrases(rng):
    """Some that lead to each other through one constituent, one with gaps, and one with a filler."""

    def ordered(name, category, *types, **rest):
        slots = dict(zip("xyz", types, strict=False))
        return Phrase(name, category, slots, set(), list(pairwise(slots)), [], **rest)

    def any_of(categories, *sizes):
        return rng.choices(categories, k=rng.choice(sizes))

    # Only phrases are in the cycle, or each word would multiply the trees beyond listing.
    gapped, filled = any_of("KKLLMN", 2, 3), any_of("KLMN", 2, 3)
    return [
        ordered("U0", "M", "N"),
        ordered("U1", "N", rng.choice("MMN")),
        ordered("G", rng.choice("MN"), *gapped, gaps=set(any_of("xyz"[: len(gapped)], 1, 2))),
        ordered("F", rng.choice("KLMN"), *filled, filler=rng.choice("xyz"[: len(filled)])),
        ordered("P", rng.choice("KLMN"), *any_of("KLMN", 2, 3)),
    ]


def slot_source(phrase, name):
    modifier = "extraposed" if name == phrase.filler else "optional" * (name in phrase.optional)
    odds = f"[1.0, {IN_PLACE}]" * (name in phrase.gaps)
    return f"{modifier} {name}: {phrase.slots[name]} {odds}"


def random_counts(rng, phrase, phrases):
    fillers = [(s, p.name) for s, t in phrase.slots.items() for p in phrases if p.category == t]
    lines = [f"filler {s} {name} {rng.randint(1, 9)}" for s, name in fillers if rng.random() < 0.3]
    return "".join(f"//@ {line}\n" for line in [f"count {rng.randint(0, 9)}", *lines])


def phrase_source(rng, phrase):
    slots = [slot_source(phrase, name) for name in phrase.slots]
    order = [
        f"{a}.f {'meets' if (a, b) in phrase.meets else 'before'} {b}.f" for a, b in phrase.before
    ]
    return (
        f"construction {phrase.name} subcase of {phrase.category}\n constituents {' '.join(slots)}\n"
        f" form {' '.join(order)}\n {random_meaning(rng, ['self', *phrase.slots], 3)}"
    )


def random_grammar(rng, tangled=False):
    """The definitions of a grammar without errors, and its phrases."""
    categories = "KLMN" if tangled else CATEGORIES
    while True:
        definitions = random_schemas(rng)
        definitions += [f"general construction {name} meaning: S0" for name in categories]
        for i, spelling in enumerate(WORDS + rng.choice(WORDS)):
            head = f'construction W{i} subcase of {CATEGORIES[i % 2]} form orth <-- "{spelling}"'
            definitions.append(f"{head}\n {random_meaning(rng, ['self'], 2)}")
        if tangled:
            phrases = tangled_phrases(rng)
            definitions += [random_counts(rng, p, phrases) + phrase_source(rng, p) for p in phrases]
        else:
            phrases = [random_phrase(rng, f"P{i}") for i in range(rng.randint(2, 3))]
            definitions += [phrase_source(rng, phrase) for phrase in phrases]
        if not compiled("\n".join(definitions)).diagnostics:
            return definitions, phrases


class Enumerator:
    """Tries every order of every choice of constituents over every division of the words."""

    def __init__(self, grammar, phrases, words, skipping=False):
        self.lattice, self.phrases = grammar.lattice, phrases
        self.words, self.skipping = words, skipping
        self.usable = {c.name: c for c in grammar.constructions.values() if c.usable}
        self.tries = 0
        self.trees = cache(self._trees)

    def _trees(self, start, end, above=frozenset()):
        """A shape is (name, start, end, children), with no name twice over a span."""
        found = [
            Tree((name, start, end, ()), c.template, 0.0, None)
            for name, c in self.usable.items()
            if c.spelling and c.spelling == self._spelling(start, end)
        ]
        for phrase in self.phrases:
            for size in range(1, len(phrase.slots) + 1) if phrase.name not in above else ():
                for order, spans in product(
                    permutations(phrase.slots, size), self._divisions(start, end, size)
                ):
                    if self._allowed(phrase, dict(zip(order, spans, strict=True))):
                        inner = above | {phrase.name} if size == 1 else frozenset()
                        found += self._built(phrase, order, spans, inner)
        return found

    def _spelling(self, start, end):
        return " ".join(self.words[start:end])

    def _divisions(self, start, end, size):
        if size == 1:
            return [[(start, end)]]
        return [
            [(start, cut), *rest]
            for cut in range(start + 1, end)
            for resume in (range(cut, end) if self.skipping else [cut])
            for rest in self._divisions(resume, end, size - 1)
        ]

    def _allowed(self, phrase, spans):
        before, meets = set(phrase.before), set(phrase.meets)
        if {("x", "y"), ("y", "z")} <= before:
            before.add(("x", "z"))
        if {("x", "y"), ("y", "z")} <= meets and "y" not in spans:
            meets.add(("x", "z"))
        return (
            phrase.slots.keys() - spans.keys() <= phrase.optional | phrase.gaps
            and all(spans[a][1] <= spans[b][0] for a, b in before if {a, b} <= spans.keys())
            and all(spans[a][1] == spans[b][0] for a, b in meets if {a, b} <= spans.keys())
        )

    def _built(self, phrase, order, spans, above):
        options = [
            [t for t in self.trees(*span, above) if self._is_a(t.shape[0], phrase.slots[slot])]
            for slot, span in zip(order, spans, strict=True)
        ]
        own_gaps = [Gap((slot,), phrase.slots[slot]) for slot in phrase.gaps - set(order)]
        own = len(phrase.optional) * log(0.5)
        own += sum(log(IN_PLACE if slot in order else 1 - IN_PLACE) for slot in phrase.gaps)
        self.tries += prod(map(len, options))
        if self.tries > MOST_TRIES:
            raise TooMany
        for children in product(*options):
            filled = dict(zip(order, children, strict=True))
            unifier = Unifier(self.lattice)
            unifier.add(self.usable[phrase.name].template)
            if not all(
                unifier.unify(unifier.follow(0, s), unifier.add(c.graph)) for s, c in filled.items()
            ):
                continue
            gaps = own_gaps + [
                Gap((s, *c.gap.path), c.gap.category) for s, c in filled.items() if c.gap
            ]
            if phrase.filler and not self._fill_gap(phrase, filled, gaps, unifier):
                continue
            if len(gaps) <= 1:
                shape = (
                    phrase.name,
                    spans[0][0],
                    spans[-1][1],
                    tuple((s, c.shape) for s, c in filled.items()),
                )
                score = own + sum(
                    c.score + self._weight(phrase, s, c.shape[0]) for s, c in filled.items()
                )
                yield Tree(shape, unifier.freeze()[0], score, gaps[0] if gaps else None)

    def _fill_gap(self, phrase, filled, gaps, unifier):
        """The filler takes the first gap, and no two gaps are open at once."""
        filler, order = filled[phrase.filler], list(filled)
        earlier = [gap for gap in gaps if order.index(gap.path[0]) < order.index(phrase.filler)]
        if filler.gap or not gaps or len(earlier) > 1:
            return False
        gap, node = gaps.pop(0), 0
        for role in gap.path:
            node = unifier.follow(node, role)
        return self._is_a(filler.shape[0], gap.category) and unifier.unify(
            node, unifier.follow(0, phrase.filler)
        )

    def _is_a(self, name, category):
        return category in self.usable[name].parents

    def _prior(self, name, category=None):
        rivals = (c for c in self.usable.values() if category in (None, *c.parents))
        return (self.usable[name].count + 1) / sum(c.count + 1 for c in rivals)

    def _weight(self, phrase, slot, name):
        seen = self.usable[phrase.name].filler_counts.get(slot, {})
        kinds, prior = len(seen) or 1, self._prior(name, phrase.slots[slot])
        return log(
            (seen.get(self.usable[name].type, 0) + kinds * prior) / (sum(seen.values()) + kinds)
        )

    def _roots(self, start, end):
        whole = (tree for tree in self.trees(start, end) if not tree.gap)
        return [(tree.shape, tree.score + log(self._prior(tree.shape[0]))) for tree in whole]

    def complete(self):
        return {(shape,): score for shape, score in self._roots(0, len(self.words))}

    def partial(self, start=0):
        """Every sequence of constructs that do not overlap."""
        found = {(): 0.0}
        for first in range(start, len(self.words)):
            for end in range(first + 1, len(self.words) + 1):
                rests = self.partial(end)
                for (shape, score), rest in product(self._roots(first, end), rests):
                    found[shape, *rest] = score + rests[rest]
                if len(found) > MOST_TRIES:
                    raise TooMany
        return found
