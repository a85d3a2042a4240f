"""With `joins`, and without spaces, the chart still finds what a naive enumerator finds."""

from functools import cache
from itertools import pairwise, product
from random import Random

import pytest
from random_grammars import Enumerator, TooMany, random_grammar

import ecgc

SCRIPTS = {"spaced": "abc", "unspaced": "甲乙丙"}
SEEDS, MOST = 9, 60


def joining_grammar(seed, letters):
    """A random grammar in which some constituents join, and one word has two letters."""
    rng = Random(seed)
    joins = set()
    while not joins:
        definitions, phrases = random_grammar(rng)
        joins = {(p.name, *pair) for p in phrases for pair in p.meets if rng.random() < 0.7}
    for name, a, b in joins:
        [at] = (i for i, each in enumerate(definitions) if f"construction {name} " in each)
        definitions[at] = definitions[at].replace(f"{a}.f meets {b}.f", f"{a}.f joins {b}.f")
    source = "\n".join([*definitions, 'construction W9 subcase of K form orth <-- "ab"'])
    for plain in ("a", "b", "c", "ab"):
        source = source.replace(f'"{plain}"', f'"{plain.translate(str.maketrans("abc", letters))}"')
    return ecgc.loads(source), phrases, joins


class LetterEnumerator(Enumerator):
    """Its words are single letters, and it asks what stands between each two constituents."""

    def __init__(self, grammar, phrases, joins, text, is_spaced):
        super().__init__(grammar.compiled, phrases, list(text.replace(" ", "")))
        self.joins, self.is_spaced = joins, is_spaced
        self.spaces = {len(text[:at].replace(" ", "")) for at, c in enumerate(text) if c == " "}

    def _spelling(self, start, end):
        return None if self.spaces & set(range(start + 1, end)) else "".join(self.words[start:end])

    def _allowed(self, phrase, spans):
        joins = {(a, b) for name, a, b in self.joins if name == phrase.name}
        if {("x", "y"), ("y", "z")} <= joins:
            joins.add(("x", "z"))
        return super()._allowed(phrase, spans) and all(
            self._fits((a, b) in joins, spans[b][0] in self.spaces) for a, b in pairwise(spans)
        )

    def _fits(self, joins, has_space):
        return not has_space if joins else has_space or not self.is_spaced


def shape(analysis, construct):
    start, end = (len(analysis.text[:at].replace(" ", "")) for at in analysis.characters(construct))
    children = tuple((child.role, shape(analysis, child)) for child in construct.children)
    return construct.name, start, end, children


@cache
def cases(seed, script):
    grammar, phrases, joins = joining_grammar(seed, SCRIPTS[script])
    rng, found = Random(seed), []
    for length in (2, 2, 3, 3, 3):
        letters = rng.choices(SCRIPTS[script], k=length)
        for gaps in product(("", " "), repeat=length - 1):
            text = "".join(map(str.__add__, letters, (*gaps, "")))
            enumerator = LetterEnumerator(grammar, phrases, joins, text, script == "spaced")
            try:
                trees = enumerator.complete()
            except TooMany:
                continue
            if len(trees) <= MOST:
                phrasal = {top: score for (top,), score in trees.items() if top[3]}
                found.append((grammar, text, phrasal))
    return found


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("seed", range(SEEDS))
def test_complete_analyses(seed, script):
    for grammar, text, expected in cases(seed, script):
        analyses = grammar.analyze(text, top=len(expected) + 3).analyses
        phrasal = [(shape(a, a.roots[0]), a.score) for a in analyses if a.roots[0].children]
        assert len(phrasal) == len(expected), text
        assert dict(phrasal) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_cases_have_joints_that_fit_and_that_do_not(script):
    texts = [(text, expected) for seed in range(SEEDS) for _, text, expected in cases(seed, script)]
    outcomes = [bool(expected) for text, expected in texts if " " not in text]
    assert min(outcomes.count(True), outcomes.count(False)) >= 8


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("seed", range(5))
def test_what_is_generated_analyzes_back(seed, script):
    grammar, _, _ = joining_grammar(seed, SCRIPTS[script])
    sentences = list(grammar.sample(4, max_words=3).sentences)
    for _, text, expected in cases(seed, script)[:4]:
        if expected:
            best = grammar.analyze(text).best
            result = grammar.generate(best, limits=ecgc.Limits(size=3_000))
            assert result.limit or result.sentences[0].score >= best.score
            sentences += result.sentences
    assert sentences
    for text, analysis in sentences:
        assert script == "spaced" or " " not in text
        found = grammar.analyze(text, top=MOST).analyses
        assert analysis in found or (len(found) == MOST and found[-1].score >= analysis.score)
