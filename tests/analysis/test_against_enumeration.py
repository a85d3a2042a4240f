"""The chart finds exactly what a naive enumerator finds, in the right order."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from random_grammars import WORDS, Enumerator, TooMany, random_grammar
from random_patterns import TextEnumerator, open_grammar

import ecgc
from ecgc.analysis import automata, few_trees, inside, signatures
from ecgc.analysis.restrictions import Sketch


def shape(construct):
    children = tuple((child.role, shape(child)) for child in construct.children)
    return construct.name, construct.start, construct.end, children


def found(result):
    assert result.limit is None
    return [(tuple(map(shape, a.roots)), a.score) for a in result.analyses]


def cases(seed, longest, count):
    rng = Random(seed)
    definitions, phrases = random_grammar(rng)
    grammar = ecgc.loads("\n".join(definitions))
    for _ in range(count):
        yield grammar, phrases, rng.choices(WORDS, k=rng.randint(1, longest))


def enumerated(cases, partial=False):
    """Those of the cases whose analyses are few enough to list, each with them."""
    for grammar, phrases, words in cases:
        enumerator = Enumerator(grammar.compiled, phrases, words, skipping=partial)
        try:
            expected = enumerator.partial() if partial else enumerator.complete()
        except TooMany:
            continue
        expected.pop((), None)
        yield grammar, " ".join(words), expected


def assert_complete(grammar, sentence, expected):
    analyses = found(grammar.analyze(sentence, top=len(expected) + 1))
    assert len(analyses) == len(expected)
    assert dict(analyses) == pytest.approx(expected, abs=1e-6)
    best = sorted(expected.values(), reverse=True)
    assert [score for _, score in analyses] == pytest.approx(best, abs=1e-6)
    for top in (1, 2):
        assert found(grammar.analyze(sentence, top=top)) == analyses[:top]


def assert_partial(grammar, sentence, expected):
    result = grammar.analyze(sentence, top=len(expected) + 1, partial=True)
    assert len(result.analyses) == len(expected)
    assert dict(found(result)) == pytest.approx(expected, abs=1e-6)
    ranks = [(len(a.roots) + len(a.skipped), len(a.skipped), -a.score) for a in result.analyses]
    assert ranks == sorted(ranks)


@pytest.mark.parametrize("seed", range(60))
def test_complete_analyses(seed):
    for case in enumerated(cases(seed, 3, 5)):
        assert_complete(*case)


@pytest.mark.parametrize("seed", range(30))
def test_a_forest_of_few_trees_gives_what_the_search_does(seed, monkeypatch):
    sentences = [(grammar, " ".join(words)) for grammar, _, words in cases(seed, 3, 5)]
    without_search = [found(grammar.analyze(text, top=3)) for grammar, text in sentences]
    monkeypatch.setattr(few_trees, "FEW_TREES", 0)
    assert [found(grammar.analyze(text, top=3)) for grammar, text in sentences] == without_search


@pytest.mark.parametrize("seed", range(60, 90))
def test_partial_analyses(seed):
    for case in enumerated(cases(seed, 3, 3), partial=True):
        assert_partial(*case)


@pytest.mark.parametrize("seed", range(90, 120))
def test_a_search_on_sketches_loses_no_analysis(seed, monkeypatch):
    monkeypatch.setattr(signatures, "Lean", Sketch)
    for grammar, sentence, expected in enumerated(cases(seed, 3, 5)):
        analyses = found(grammar.analyze(sentence, top=len(expected) + 1))
        assert dict(analyses) == pytest.approx(expected, abs=1e-6)


TANGLED = range(40)


def tangled_cases(seed, longest):
    """Few long sentences have an analysis, so one is sought that uses a gap or a cycle."""
    rng = Random(seed)
    while True:
        definitions, phrases = random_grammar(rng, tangled=True)
        grammar = ecgc.loads("\n".join(definitions))
        for long in (rng.choices(WORDS, k=longest) for _ in range(20)):
            analyses = grammar.analyze(" ".join(long), top=30).analyses
            used = {construct.name for each in analyses for construct in each.constructs}
            if len(analyses) < 30 and ("F" if seed % 2 else "U0") in used:
                others = [rng.choices(WORDS, k=length) for length in range(2, longest + 1)]
                return [(grammar, phrases, words) for words in (long, *others)]


@cache
def tangled(seed):
    return list(enumerated(tangled_cases(seed, 6)))


@pytest.mark.parametrize("seed", TANGLED)
def test_cycles_and_gaps_up_to_six_words(seed, monkeypatch):
    monkeypatch.setattr(inside, "FEW", 1)  # so that these small grammars take the short cut too
    for case in tangled(seed):
        assert_complete(*case)
    monkeypatch.setattr(automata, "FEW_FILLERS", 0)
    for grammar, sentence, expected in tangled(seed):
        assert_complete(ecgc.Grammar(grammar.compiled), sentence, expected)


@pytest.mark.parametrize("seed", range(10))
def test_cycles_and_gaps_in_partial_analyses(seed):
    for case in enumerated(tangled_cases(seed, 4), partial=True):
        assert_partial(*case)


def test_the_six_word_cases_have_cycles_gaps_and_failures():
    def kinds(shape):
        name, _, _, children = shape
        if name == "F":
            yield "gap"
        if len(children) == 1 and len(children[0][1][3]) == 1:
            yield "stack"
        for _, child in children:
            yield from kinds(child)

    seen = Counter()
    for _, sentence, expected in (case for seed in TANGLED for case in tangled(seed)):
        if len(sentence.split()) == 6:
            seen.update(
                {kind for (shape,) in expected for kind in kinds(shape)} if expected else ["none"]
            )
    assert min(seen[kind] for kind in ("gap", "stack", "none")) >= 10


def test_the_random_cases_include_failures_and_ambiguity():
    counts = [
        len(grammar.analyze(" ".join(words), top=3).analyses)
        for seed in range(20)
        for grammar, _, words in cases(seed, 3, 5)
    ]
    assert counts.count(0) >= 10
    assert counts.count(3) >= 10


@pytest.mark.parametrize("seed", range(20))
def test_shuffling_definitions_changes_nothing(seed):
    rng = Random(seed)
    definitions, _ = random_grammar(rng)
    original = ecgc.loads("\n".join(definitions))
    shuffled = ecgc.loads("\n".join(rng.sample(definitions, len(definitions))))
    for name, construction in original.constructions.items():
        assert shuffled.constructions[name].template == construction.template
    for length in (1, 2, 3, 4):
        sentence = " ".join(rng.choices(WORDS, k=length))
        assert (
            shuffled.analyze(sentence, top=5).analyses == original.analyze(sentence, top=5).analyses
        )


@cache
def open_cases(seed):
    rng, found = Random(seed), []
    grammar, phrases = open_grammar(rng)
    for words in (rng.choices("aabcdde", k=length) for length in (1, 2, 2, 3, 3)):
        try:
            expected = TextEnumerator(grammar.compiled, phrases, words).complete()
        except TooMany:
            continue
        found.append((grammar, " ".join(words), expected))
    return found


@pytest.mark.parametrize("seed", range(25))
def test_patterns_guesses_and_copied_text(seed):
    for grammar, sentence, expected in open_cases(seed):
        assert_complete(grammar, sentence, expected)


def test_the_open_cases_have_patterns_guesses_and_failures():
    seen = Counter()
    for _, _, expected in (case for seed in range(25) for case in open_cases(seed)):
        seen.update([name for name in ("Matched", "Guessed") if name in str(expected)])
        seen["none"] += not expected
    assert min(seen[kind] for kind in ("Matched", "Guessed", "none")) >= 10
