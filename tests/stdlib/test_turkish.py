import pytest
from support import problems

import ecgc
from ecgc.project import library


def test_no_warnings():
    assert ecgc.check("std:turkish") == []


def test_its_suite_passes():
    report = ecgc.run_suites("std:turkish")
    assert [each.case.sentence for each in report.outcomes if not each.passed] == []
    assert report.passed


def test_it_is_formatted():
    files = ecgc.format_files(library.folder() / "turkish", write=False)
    assert [file for file in files if file.changed] == []


@pytest.fixture(scope="module")
def with_lemmas():
    lemmas = "".join(
        f'  "{each}"\n' for each in ("ağaç", "göz", "renk", "ok", "ırmak", "kapı", "in")
    )
    return ecgc.loads(f"import std:turkish\nwords Noun\n  meaning: Entity\n{lemmas}")


@pytest.mark.parametrize(
    ("word", "concept"),
    [
        ("ağacımızdan", "Ağaç"),
        ("ağaçta", "Ağaç"),
        ("gözlerinize", "Göz"),
        ("gözümü", "Göz"),
        ("rengimi", "Renk"),
        ("okumu", "Ok"),
        ("ırmağa", "Irmak"),
        ("kapısından", "Kapı"),
        ("inlerde", "In"),
    ],
)
def test_a_lemma_is_all_that_a_noun_needs(with_lemmas, word, concept):
    for typed in (word, word.replace("i", "İ").upper()):
        analyses = with_lemmas.analyze(typed, top=10).analyses
        [fragment, *_] = (a for a in analyses if a.at("m.speech-act").value == "fragment")
        assert fragment.at("m.content").type == concept
        assert with_lemmas.generate(fragment).texts == [word]


def test_random_sentences_analyze_back():
    grammar = ecgc.load("std:turkish")
    sentences = grammar.sample(8, max_words=8).sentences
    assert len(sentences) == 8
    for text, analysis in sentences:
        assert analysis in grammar.analyze(text, top=200).analyses


@pytest.mark.parametrize("between", [0, 600])
def test_lemmas_that_differ_only_as_capitals_do_not(between):
    others = [f"ev{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(between)]
    lemmas = "".join(f'  "{each}"\n' for each in ("ıs", "mısır", *others, "is", "Mısır"))
    grammar = ecgc.loads(f"import std:turkish\nwords Noun\n  meaning: Entity\n{lemmas}")
    found = [
        grammar.analyze(word).best.at("m.content").type for word in ("ısa", "ise", "mısır", "Mısır")
    ]
    assert found == ["ıs", "Is", "mısır", "Mısır"]


def test_a_slip_in_a_feature_of_a_word_is_an_error():
    found = problems('import std:turkish\nwords Noun\n  "saat", harmny <-- "e"\n')
    assert found == [("unknown-role", '"saat", harmny <-- "e"')]
