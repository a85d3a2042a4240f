import ecgc
from ecgc.project import library


def test_no_warnings():
    assert ecgc.check("std:mandarin") == []


def test_its_suite_passes():
    report = ecgc.run_suites("std:mandarin")
    assert [each.case.sentence for each in report.outcomes if not each.passed] == []
    assert report.passed


def test_it_is_formatted():
    root = library.folder()
    files = ecgc.format_files(root / "concepts.ecg", root / "mandarin", write=False)
    assert [file for file in files if file.changed] == []
