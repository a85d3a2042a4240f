import json
from pathlib import Path

import pytest
from support import ATTACHMENTS

LONG = "cat sees dog" + " near dog" * 6


@pytest.fixture
def compare(run):
    def compare(older, newer, sentences, *options):
        Path("old.ecg").write_text(older)
        Path("new.ecg").write_text(newer)
        Path("new.suite").write_text(sentences)
        return run("test", "new.ecg", "--against", "old.ecg", *options)

    return compare


def test_sentences_gained_lost_and_read_differently(compare):
    newer = ATTACHMENTS.replace('"yarn"', '"wool"').replace('"dog"', '"dog" as Hound')
    result = compare(ATTACHMENTS, newer, "cat\nwool\n* yarn\n  unknown yarn\ncat sees dog\ncat\n")
    assert result.exit_code == 0
    assert result.stdout.startswith(
        "Lost\n  * yarn  new.suite:3\nGained\n  wool  new.suite:2\n"
        "Read differently\n  cat sees dog  new.suite:5\n    Seeing.seen: was Dog, is now Hound\n"
        "Of 4 sentences: 1 lost, 1 gained, 1 read differently\n"
    )


def test_sentences_more_ambiguous_and_slower(compare):
    older = ATTACHMENTS.replace("PlacedThing subcase of NP", "PlacedThing")
    lines = compare(
        older, ATTACHMENTS, f"cat sees dog\n{LONG}\n", "--format", "json"
    ).stdout.splitlines()
    changes = {r["change"]: r for r in map(json.loads, lines) if r["kind"] == "change"}
    assert {record["text"] for record in changes.values()} == {LONG}
    assert changes["slower"]["after"]["steps"] > 1.5 * changes["slower"]["before"]["steps"]
    assert [changes["more ambiguous"][when]["analyses"] for when in ("before", "after")] == [1, 20]
    assert "from 20 analyses or more to 1 analysis" in compare(ATTACHMENTS, older, LONG).stdout


def test_a_grammar_does_not_differ_from_itself(compare):
    assert (
        "Of 2 sentences: no change"
        in compare(ATTACHMENTS, ATTACHMENTS, f"{LONG}\n* dog dog\n").stdout
    )
