"""The laws of unification, the chart and the generator, on grammars that leave things open."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest
from random_alternatives import DecidingEnumerator, undecided_grammar, with_new_operators
from random_grammars import WORDS, TooMany, random_meaning, random_schemas
from support import compiled

import ecgc
from ecgc.analysis.meanings import has_meaning
from ecgc.analysis.repeats import spread
from ecgc.features import Unifier, role_name
from ecgc.meaning import Item, Meaning, Role, same

SEEDS = range(16)


@cache
def structures(seed):
    rng = Random(seed)
    while True:
        meanings = [f"construction C{i} {random_meaning(rng, ['self'], 1)}" for i in range(4)]
        definitions = random_schemas(rng) + meanings
        if not compiled("\n".join(definitions)).diagnostics:
            break
    grammar = compiled("\n".join(with_new_operators(rng, definitions)))
    graphs = []
    for construction in grammar.constructions.values():
        unifier = Unifier(grammar.lattice)
        unifier.add(construction.template)
        graphs.append(unifier.freeze(construction.template.at("m"))[0])
    return grammar.lattice, graphs


def unified(lattice, first, second):
    if first is None or second is None:
        return None
    unifier = Unifier(lattice)
    return unifier.freeze()[0] if unifier.unify(unifier.add(first), unifier.add(second)) else None


def alike(lattice, one, other):
    """Equal, but for the order of each set's members."""

    def as_meaning(graph):
        unifier = Unifier(lattice)
        unifier.add(graph)
        spread(unifier)
        graph, items = unifier.freeze()[0], {}
        for node, (type, value) in enumerate(zip(graph.types, graph.values, strict=True)):
            roles = (Role(role_name(key), str(to)) for key, to in graph.roles(node).items())
            items[str(node)] = Item(f"{type} {value}", tuple(roles))
        return Meaning(items, ("0",))

    return one == other or (None not in (one, other) and same(as_meaning(one), as_meaning(other)))


@pytest.mark.parametrize("seed", SEEDS)
def test_unification_is_commutative_associative_and_idempotent(seed):
    lattice, graphs = structures(seed)
    for a in graphs:
        assert alike(lattice, unified(lattice, a, a), a)
    for a, b in product(graphs, repeat=2):
        assert alike(lattice, unified(lattice, a, b), unified(lattice, b, a))
    for a, b, c in product(graphs, repeat=3):
        left = unified(lattice, unified(lattice, a, b), c)
        assert alike(lattice, left, unified(lattice, a, unified(lattice, b, c)))


def test_the_structures_have_each_operator_and_both_outcomes():
    seen = Counter()
    for lattice, graphs in map(structures, SEEDS):
        seen.update(unified(lattice, graphs[0], other) is None for other in graphs[1:])
        for type in {type for graph in graphs for type in graph.types}:
            choice = lattice.choice(type)
            seen["set"] += type in lattice.member_types
            seen["types"] += len(choice.types) > 1
            seen.update(name for name in choice._fields[1:] if getattr(choice, name))
    assert len(seen) == 7
    assert min(seen.values()) >= 4


@cache
def cases(seed):
    rng, found = Random(seed), []
    source, phrases = undecided_grammar(rng)
    grammar = ecgc.loads(source)
    for words in (rng.choices(WORDS, k=length) for length in (1, 2, 2, 2, 3, 3)):
        try:
            found.append((words, DecidingEnumerator(grammar.compiled, phrases, words).complete()))
        except TooMany:
            continue
    return grammar, found


def shape(construct):
    children = tuple((child.role, shape(child)) for child in construct.children)
    return construct.name, construct.start, construct.end, children


@pytest.mark.parametrize("seed", SEEDS)
def test_the_chart_agrees_with_the_enumerator(seed):
    grammar, found = cases(seed)
    for words, expected in found:
        result = grammar.analyze(" ".join(words), top=len(expected) + 1)
        analyses = {tuple(map(shape, each.roots)): each.score for each in result.analyses}
        assert analyses == pytest.approx(expected, abs=1e-6)


def test_the_sentences_both_succeed_and_fail():
    outcomes = Counter(bool(expected) for seed in SEEDS for _, expected in cases(seed)[1])
    assert min(outcomes[True], outcomes[False]) >= 10


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_generated_analyzes_back(seed):
    grammar, _ = cases(seed)
    for words in [*WORDS, *product(WORDS, repeat=2)]:
        best = grammar.analyze(" ".join(words)).best
        if best:
            written = best.meaning.to_penman()
            result = grammar.generate(written, limits=ecgc.Limits(size=3_000), exact=True)
            assert result.limit or result.sentences[0].score >= best.score
            for text, analysis in result.sentences:
                assert has_meaning(analysis, best.meaning)
                assert analysis in grammar.analyze(text, top=500).analyses
