import os
import subprocess
import sys
from collections import Counter

import pytest
from click.testing import CliRunner

import ecgc
from ecgc import corpus
from ecgc.cli import main
from ecgc.learning.usage.measures import simulate


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


@pytest.fixture(scope="module")
def speech(tmp_path_factory):
    path = tmp_path_factory.mktemp("usage") / "speech.penman"
    assert run("corpus", "generate", "--size", 800, "-o", path).exit_code == 0
    return path


def test_the_generator_is_seeded_and_its_corpus_is_sound(speech):
    assert speech.read_text().endswith(ecgc.generate_corpus(size=800))
    assert ecgc.generate_corpus(size=9) != ecgc.generate_corpus(size=9, seed=1)
    assert ecgc.check_corpus(speech, "std:nursery") == []
    words = Counter(word for token in corpus.read(speech) for word in token.utterance.split())
    assert words["you"] > words["go"] > words["throw"] > 0


def test_uncertainty_and_noise_change_the_scenes_and_not_the_speech():
    plain = corpus.parse(ecgc.generate_corpus(size=200, uncertainty=0))
    noisy = list(corpus.parse(ecgc.generate_corpus(size=200, uncertainty=3, noise=0.25)))
    assert 30 < sum(token.metadata["correct"] == "none" for token in noisy) < 70
    for clean, token in zip(plain, noisy, strict=True):
        scenes = [[item.concept for item in each.items.values()] for each in token.contexts]
        assert (token.utterance, len(scenes)) == (clean.utterance, 4)
        if (number := token.metadata["correct"]) != "none":
            assert scenes[int(number) - 1] == [i.concept for i in clean.contexts[0].items.values()]


@pytest.mark.parametrize("option", ["--noise=nan", "--noise=2", "--size=0", "--uncertainty=-1"])
def test_bad_options_are_usage_errors(option):
    assert run("corpus", "generate", option).exit_code == 2


def test_comprehension_improves_and_utterances_grow():
    curve = simulate(600, uncertainty=1)
    assert curve[600]["identification"] > max(0.85, curve[50]["identification"])
    assert curve[600]["length"] > curve[50]["length"] + 1
    assert curve[600]["recall"] > 0.7


def test_the_written_grammar_is_clean_and_analyzes_a_new_sentence(speech, tmp_path):
    learned, sentence = ecgc.learn(speech, model="usage"), "daddy put doll on table"
    learned.save(tmp_path / "learned.ecg")
    assert not ecgc.check(tmp_path / "learned.ecg")
    assert sentence not in speech.read_text()
    best = learned.grammar.analyze(sentence).best
    found = [best.at(path).type for path in ("m", "m.agent", "m.theme", "m.goal.landmark")]
    assert found == ["Put", "Daddy", "Doll", "Table"]


def test_the_same_seed_gives_the_same_bytes_in_another_process(speech):
    code = f"import ecgc; print(ecgc.learn({str(speech)!r}, model='usage').source, end='')"
    env = os.environ | {"PYTHONHASHSEED": "7"}
    other = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert other == ecgc.learn(speech, model="usage").source


def test_it_beats_memorising_under_eval(speech):
    found = ecgc.evaluate(speech, models=["usage", "memorise"], measures="exact")
    usage, memorise = (found.figure(name, "exact match").mean for name in ("usage", "memorise"))
    assert usage > memorise + 20


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("# ::snt go\n(g / Go)", "needs a grammar with this corpus's schemas"),
        ("# ::prior std:nursery\n# ::snt go\n()", "can learn from no entry"),
        ("# ::prior std:nursery\n# ::snt go\n(g / Fly)", "has no schema `Fly`"),
    ],
)
def test_it_refuses_a_corpus_that_it_does_not_fit(tmp_path, text, complaint):
    (path := tmp_path / "unfit.penman").write_text(text)
    result = run("learn", path, "--model", "usage", "-o", tmp_path / "out.ecg")
    assert result.exit_code == 1
    assert complaint in result.stderr
    assert not (tmp_path / "out.ecg").exists()


def test_entries_that_teach_nothing_are_reported_and_a_trace_shows_the_rest(tmp_path):
    entries = ["# ::snt Go!\n(g / Go)\n"] * 3 + ["# ::snt go go go\n(g / Go)\n"]
    (path := tmp_path / "few.penman").write_text("\n".join(entries))
    lines, limit = [], {"usage": {"longest_utterance": 2}}
    learned = ecgc.learn(path, "std:nursery", model="usage", parameters=limit, trace=lines.append)
    assert [(each.code, each.span.line) for each in learned.warnings] == [("unused-entry", 11)]
    assert lines == ["-go", "-go", "go"]


def test_the_written_grammar_has_a_place_for_words_that_parses_ignored(tmp_path):
    entries = [f"# ::snt {thing.lower()}\n(t / {thing})\n" for thing in ("Get", "Ball", "Egg")] * 3
    entries += ["# ::snt get the ball\n(g / Get :theme (t / Ball))\n"] * 2
    entries += ["# ::snt get egg\n(g / Get :theme (t / Egg))\n"] * 2
    (path := tmp_path / "few.penman").write_text("\n".join(entries))
    grammar = ecgc.learn(path, "std:nursery", model="usage").grammar
    assert grammar.analyze("get the egg").best.at("m.theme").type == "Egg"


NEGATION = """
schema Thing
schema Action roles agent: Thing polarity
schema Dog subcase of Thing
schema Cat subcase of Thing
schema Sing subcase of Action
schema Jump subcase of Action
words "perro": Dog "gato": Cat "canta": Sing "salta": Jump
"""


@pytest.mark.parametrize("negated", [1, 3])
def test_a_word_that_goes_with_a_part_of_the_scene_cannot_be_ignored(tmp_path, negated):
    pairs = [
        (f"{noun} {{}}{verb}", f"(e / {action} :agent (a / {thing}){{}})")
        for noun, thing in [("perro", "Dog"), ("gato", "Cat")]
        for verb, action in [("canta", "Sing"), ("salta", "Jump")]
    ]
    plain = [f"# ::snt {words}\n{scene}\n".format("", "") for words, scene in pairs]
    idle = [f"# ::snt {words}\n{scene}\n".format("pues ", "") for words, scene in pairs]
    negative = [f"# ::snt {w}\n{scene}\n".format("no ", " :polarity no") for w, scene in pairs]
    (path := tmp_path / "few.penman").write_text("\n".join(plain * 3 + idle + negative[:negated]))
    (prior := tmp_path / "prior.ecg").write_text(NEGATION)
    grammar = ecgc.learn(path, prior, model="usage").grammar
    for words, _ in pairs:
        for analysis in grammar.analyze(words.format("no "), top=9).analyses:
            assert analysis.at("m.polarity").value == "no"
        for aside in ("", "pues "):
            analyses = grammar.analyze(words.format(aside), top=9).analyses
            assert {each.at("m.polarity").value for each in analyses} == {None}


def test_it_says_why_it_learned_nothing(tmp_path):
    (path := tmp_path / "one.penman").write_text("# ::prior std:nursery\n# ::snt go\n(g / Go)")
    result = run("learn", path, "--model", "usage", "-o", tmp_path / "out.ecg")
    assert "Learned 0 constructions" in result.stderr
    assert "a word or phrase that the prior lacks" in result.stderr
