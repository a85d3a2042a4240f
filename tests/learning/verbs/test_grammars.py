"""What `tolerance` and `bayes` write, in the ordinary analyzer."""

import pytest

import ecgc
from ecgc.diagnostics import InputError

BOTH = pytest.mark.parametrize("model", ["tolerance", "bayes"])
ROWS = [
    *(f"1 Kim {verb} the cup . ||| B-ARG0 B-V B-ARG1 I-ARG1 O" for verb in ("broke", "opened")),
    *(f"1 Lee {verb} a box . ||| B-ARG0 B-V B-ARG1 I-ARG1 O" for verb in ("spilled", "hurt")),
    *(f"1 it {verb} . ||| B-ARG1 B-V O" for verb in ("broke", "opened", "spilled", "hurt", "fell")),
    "2 Kim did give Lee it now ||| B-ARG0 O B-V B-ARG2 B-ARG1 B-ARGM-TMP",
    "2 Lee did want it ||| B-ARG0 O B-V B-ARG1",
    "1 Lee drinks a drink ||| B-ARG0 B-V B-ARG1 I-ARG1",
]


@pytest.fixture
def corpus(tmp_path):
    def convert(rows=ROWS, name="corpus"):
        (source := tmp_path / f"{name}.txt").write_text("\n".join(rows), encoding="utf-8")
        ecgc.convert_corpus([source], "babysrl", path := tmp_path / f"{name}.penman")
        return path

    return convert


@BOTH
def test_the_grammar_is_clean(corpus, tmp_path, model):
    ecgc.learn(corpus(), model=model).save(path := tmp_path / "learned.ecg")
    assert not ecgc.check(path)


@BOTH
def test_new_sentences_get_their_exact_meanings(corpus, model):
    rows = [
        "1 Lee breaks the box ||| B-ARG0 B-V B-ARG1 I-ARG1",
        "2 Lee did give Kim a cup now ||| B-ARG0 O B-V B-ARG2 B-ARG1 I-ARG1 B-ARGM-TMP",
        "1 Kim want the drink ||| B-ARG0 B-V B-ARG1 I-ARG1",
        "2 a cup falls ||| B-ARG1 I-ARG1 B-V",
    ]
    found = ecgc.evaluate(corpus(rows, "test"), models=[model], train=corpus())
    assert found.figure(model, "exact match").mean == 100


@BOTH
def test_a_verb_that_was_never_heard_goes_by_its_features(corpus, model):
    best = ecgc.learn(corpus(), model=model).grammar.analyze("Kim fixed the cup").best
    assert best.at("m.arg1").type == "cup"


@BOTH
def test_a_listed_frame_stays_with_its_verb(corpus, model):
    grammar = ecgc.learn(corpus(), model=model).grammar
    assert grammar.analyze("Kim gave Lee it").best
    assert not grammar.analyze("Kim want Lee it").best


def test_only_tolerance_extends_the_causative_to_fall(corpus):
    tolerance, bayes = (ecgc.learn(corpus(), model=model) for model in ("tolerance", "bayes"))
    assert "// V & change-of-state → V NP: 4 of 5 verbs\ngeneral construction" in tolerance.source
    assert tolerance.grammar.analyze("Kim fell the cup").best.at("m.arg0").type == "Kim"
    assert not bayes.grammar.analyze("Kim fell the cup").best


@BOTH
def test_another_language_needs_only_another_file(corpus, tmp_path, model):
    entries = (f'"{verb}" = {{ features = "原因" }}' for verb in ("割る", "切る", "押す", "開ける"))
    text = '[frames]\nroles = "A1"\nagent = "A0"\n[verbs]\n' + "\n".join(entries)
    (verbs := tmp_path / "verbs.toml").write_text(text, encoding="utf-8")
    rows = [f"2 猫が 皿を {verb} ||| B-A0 B-A1 B-V" for verb in ("割る", "切る", "押す")]
    learned = ecgc.learn(corpus(rows), model=model, parameters={model: {"verbs": str(verbs)}})
    assert learned.grammar.analyze("猫が 皿を 開ける").best.at("m.a1").type == "皿を"


@BOTH
def test_words_that_look_like_names_or_keywords(corpus, tmp_path, model):
    words = "Event", "ROOT", "Verb", "schema", "3", 'a"b', "m", "self", "NP"
    rows = [f"1 {word} ate {word} ||| B-ARG0 B-V B-ARG1" for word in words]
    ecgc.learn(corpus(rows), model=model).save(path := tmp_path / "learned.ecg")
    assert not ecgc.check(path)
    assert ecgc.evaluate(corpus(rows), path).figure("grammar", "exact match").mean == 100


@BOTH
@pytest.mark.parametrize(
    ("rows", "grammar", "message"),
    [
        (None, None, "needs role-labelled sentences"),
        (["0 mange ça ||| B-V B-ARG1"], None, "has features for none of the verbs"),
        (["0 eat it ||| B-V B-THEME"], None, "finds none of its roles"),
    ],
)
def test_what_does_not_fit_is_refused(corpus, model, rows, grammar, message):
    with pytest.raises(InputError, match=message):
        ecgc.learn(corpus(rows) if rows else "std:toys", grammar, model=model)
