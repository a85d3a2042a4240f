import ecgc
from ecgc.analysis.meanings import has_meaning
from ecgc.project import library


def test_no_warnings():
    assert ecgc.check("std:german") == []


def test_its_suite_passes():
    report = ecgc.run_suites("std:german")
    assert [each.case.sentence for each in report.outcomes if not each.passed] == []
    assert report.passed


def test_it_is_formatted():
    files = ecgc.format_files(library.folder() / "german", write=False)
    assert [file for file in files if file.changed] == []


def test_what_is_said_at_random_analyzes_back():
    german = ecgc.load("std:german")
    sentences = german.sample(8, seed=1).sentences
    assert len(sentences) == 8
    for sentence in sentences:
        analyses = german.analyze(sentence.text, top=50).analyses
        assert any(has_meaning(each, sentence.analysis.meaning) for each in analyses), sentence.text
