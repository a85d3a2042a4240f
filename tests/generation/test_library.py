"""The sentences of the standard library's suites come back from their meanings."""

import pytest

import ecgc


def letters(text):
    return [character for character in text.casefold() if character.isalnum()]


def has_free_spelling(grammar, sentence):
    """The meaning of "07:05" or "twenty-one" does not tell how it was written."""
    used = (grammar.constructions[each.name] for each in grammar.analyze(sentence).best.constructs)
    return any(each.patterns or each.calculations for each in used)


@pytest.mark.parametrize(
    "sentence",
    ["I have 21 dogs", "I met Dr Zork", "Mary Zork ran", "wake me up at 7:30", "open notes.txt"],
)
def test_english_says_numbers_and_names(english, sentence):
    assert sentence in english.generate(english.analyze(sentence).best.meaning, top=3).texts


@pytest.fixture(scope="module")
def english():
    return ecgc.load("std:english")


# The suites of everyday sentences. `benchmarks/generate.py` takes all of them, which is slow.
@pytest.mark.parametrize(
    ("name", "stems"),
    [("std:child", {"child"}), ("std:english", {"arguments", "clauses", "reference", "thesis"})],
)
def test_the_suites_come_back_among_the_best_hundred(name, stems):
    grammar = ecgc.load(name)
    suites = [suite for suite in ecgc.read_suites(name) if suite.path.stem in stems]
    assert len(suites) == len(stems)
    cases = [case for suite in suites for case in suite.cases if not case.starred]
    cases = [case for case in cases if not has_free_spelling(grammar, case.sentence)]
    missed = []
    for case in cases:
        best = grammar.analyze(case.sentence).best
        outputs = (grammar.generate(best.to_penman(), top=top).texts for top in (1, 5, 100) if best)
        if not any(letters(case.sentence) in map(letters, texts) for texts in outputs):
            missed.append(case.sentence)
    assert cases and len(missed) <= 0.05 * len(cases), missed


@pytest.mark.parametrize("sentence", ["don't you run?", "isn't he happy?", "can't you run?"])
def test_a_negative_question_is_contracted(english, sentence):
    assert english.generate(english.analyze(sentence).best.meaning).texts == [sentence]
