import pytest
from support import PETS, word

import ecgc

AMBIGUOUS = word("Bat", rest="meaning: Cat") + word("Club", "bat", rest="meaning: Yarn")


@pytest.fixture
def failures(tmp_path):
    def run(suite, **options):
        (tmp_path / "pets.ecg").write_text(PETS + AMBIGUOUS, encoding="utf-8")
        (tmp_path / "pets.suite").write_text(suite, encoding="utf-8")
        report = ecgc.run_suites(tmp_path, **options)
        assert report.errors == ()
        codes = [f.diagnostic.code for outcome in report.outcomes for f in outcome.failures]
        assert report.passed == (not codes)
        return codes

    return run


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("uses Transitive, Noun", None),
        ("uses Intransitive", "wrong-construction"),
        ("avoids Intransitive", None),
        ("avoids Noun", "wrong-construction"),
        ("avoids Nuon", "unknown-construction"),
        ("analyses 1", None),
        ("analyses 2", "wrong-count"),
        ("contains (a / Act :actor (b / Animal))", None),
        ("contains (a / _ :prey (b / Cat :bearer-of (c / Colour :hue red)))", None),
        ("contains (a / Grab :actor (b / Cat :bearer-of (c / Colour)))", "wrong-meaning"),
        ("contains (a / Grab :actor (b / Cat) :prey b)", "wrong-meaning"),
        ("contains (a / Nap)", "wrong-meaning"),
        ("means (a / Grab :actor (b / Cat) :prey (c / Cat))", "wrong-meaning"),
        ("means ()", "wrong-meaning"),
        (
            "means (a / Grab :prey (b / Cat :number plural :bearer-of (c / Colour :hue red))"
            " :actor (d / Cat :number singular))",
            None,
        ),
    ],
)
def test_expectations(failures, line, code):
    assert failures(f"the cat grabs the red cats\n  {line}") == [code] * bool(code)


def test_ambiguity(failures):
    assert failures("bat\n  analyses 2\n  allows (a / Cat)\n  allows (a / Yarn)") == []
    assert failures("bat\n  contains (a / Cat)\n  contains (a / Yarn)") == ["wrong-meaning"]
    assert failures("bat\n  analyses 1\n  allows (a / Nap)") == ["wrong-count", "wrong-meaning"]


def test_no_meaning(failures):
    assert failures("the\n  means ()\n  contains (a / _)") == ["wrong-meaning"]


@pytest.mark.parametrize(
    ("suite", "code"),
    [
        ("* the cats naps", None),
        ("* the cat naps", "overgeneration"),
        ("* the catz naps", "inconclusive"),
        ("* the Dog naps\n  unknown dog", None),
        ("* the dog napz\n  unknown dog", "inconclusive"),
        ("* the cats naps\n  unknown cats", "known-word"),
    ],
)
def test_starred_sentences(failures, suite, code):
    assert failures(suite) == [code] * bool(code)


def test_a_limit_proves_nothing(failures):
    suite, limits = "* the cats naps\nthe cat naps", ecgc.Limits(words=2)
    assert failures(suite, limits=limits) == ["inconclusive", "no-analysis"]


def test_a_role_is_expected_as_penman_prints_it(tmp_path):
    schema = "schema Cat roles `“pet” name`\n"
    cat = word("Tom", rest='meaning: Cat constraints self.m.`“pet” name` <-- "Tom"')
    (tmp_path / "g.ecg").write_text(schema + cat, encoding="utf-8")
    printed = " ".join(ecgc.load(tmp_path).analyze("tom").best.to_penman().split())
    assert ":%E2%80%9Cpet%E2%80%9D%20name" in printed
    (tmp_path / "g.suite").write_text(f"tom\n  means {printed}\n", encoding="utf-8")
    assert ecgc.run_suites(tmp_path).passed


@pytest.mark.parametrize("spell", [str, lambda path: path, lambda path: [path]])
def test_one_suite_can_be_named_by_a_string_a_path_or_a_list(tmp_path, spell):
    (tmp_path / "pets.ecg").write_text(PETS, encoding="utf-8")
    (tmp_path / "one.suite").write_text("the cat naps\n", encoding="utf-8")
    (tmp_path / "other.suite").write_text("naps the\n", encoding="utf-8")
    report = ecgc.run_suites(tmp_path, spell(tmp_path / "one.suite"))
    assert [outcome.case.sentence for outcome in report.outcomes] == ["the cat naps"]
