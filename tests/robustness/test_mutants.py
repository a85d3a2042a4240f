"""Whatever is done to a grammar, each tool ends in a result or in an `InputError`."""

import shutil
from pathlib import Path
from random import Random

import pytest
from mutants import exercise, mutant

import ecgc

GRAMMAR = Path(__file__).with_name("notation.ecg")
SUITE = GRAMMAR.with_suffix(".suite")
ROUNDS = 25


def test_the_grammar_that_is_damaged_is_sound():
    assert ecgc.run_suites(GRAMMAR).passed


def test_every_tool_takes_a_damaged_grammar(folder):
    shutil.copy(SUITE, "g.suite")
    compiled = 0
    for seed in range(ROUNDS):
        random = Random(seed)
        Path("g.ecg").write_text(mutant(GRAMMAR.read_text("utf-8"), random), "utf-8")
        compiled += exercise(Path("g.ecg"), Path("g.suite"), random)
    assert 0 < compiled < ROUNDS


def changed(old, new):
    text = GRAMMAR.read_text("utf-8")
    assert old in text
    return ecgc.loads(text.replace(old, new))


@pytest.mark.parametrize(("old", "new"), [(r'"\1a\2"', '" "'), ('"yamm"', '" "')])
def test_a_blank_spelling_is_never_said(old, new):
    grammar = changed(old, new)
    sentences = grammar.generate(grammar.analyze("riceler ate yam").best.to_penman(), top=9).texts
    assert "riceler ate yam" in sentences
    assert all(map(grammar.analyze, sentences))


@pytest.mark.filterwarnings("error")
def test_every_kind_of_expression_knows_the_named_classes():
    assert changed("[ei][^aeiou]*", "[ei][[:alpha:]]?").analyze("figler ate")
    for expression, is_said in ((r"\p{Lu}", False), ("[[:lower:]]", True)):
        grammar = changed("said-before [a-z]", f"said-before {expression}")
        meaning = grammar.analyze("rice ate fig").best.to_penman()
        assert ("rice ate fig" in grammar.generate(meaning, top=9).texts) == is_said


def test_an_expression_that_is_too_large_is_a_warning():
    assert changed("said-before [a-z]", "said-before a{99999999999}").analyze("rice ate")
