"""A prior's very long lists stay lists, and their words learn as if they were spelled out."""

import pytest

import ecgc
from ecgc.learning.inventory import long_lists

NOUNS = [f"{a}{b}k" for a in "bdfg" for b in "aeiou"] + ["ice cream", "concept"]
SCHEMAS = """
schema Thing
schema Chase
  roles
    agent: Thing
    patient: Thing
general construction Nominal
general construction Singular
general construction Plural
construction Chases
  form orth <-- "chases"
  meaning: Chase
paradigm Noun
  singular: Singular
  plural: Plural
    "" becomes "s"
"""
HEARD = ["gok", "gik", "gek", "ice cream"]


def name(noun):
    return noun.title().replace(" ", "")


def learned(folder, paradigm, model):
    words = "".join(f'  "{noun}"\n' for noun in NOUNS)
    heading = f"words {paradigm}\n  subcase of Nominal\n  meaning: Thing\n"
    (folder / "prior.ecg").write_text(SCHEMAS + heading + words)
    entries = (
        f"# ::snt {one} chases {two}\n(c / Chase :agent (a / {name(one)}) :patient (p / {name(two)}))"
        for one in HEARD
        for two in HEARD
        if one != two
    )
    (folder / "corpus.penman").write_text("\n\n".join(entries))
    return ecgc.learn(folder / "corpus.penman", folder / "prior.ecg", model=model)


@pytest.mark.parametrize("model", ["induction", "chang", "usage", "memorise"])
@pytest.mark.parametrize("paradigm", ["", "Noun"])
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_grammar_means_what_it_would_with_every_word_spelled_out(
    tmp_path, monkeypatch, paradigm, model
):
    spelled_out = learned(tmp_path, paradigm, model)
    monkeypatch.setattr(long_lists, "MOST_WORDS", 5)
    listed = learned(tmp_path, paradigm, model)
    assert '\n  "fuk"\n' in listed.source and '\n  "fuk"\n' not in spelled_out.source
    for noun in NOUNS:
        for text in (noun, f"{noun}s", f"{noun} chases gok", f"gik chases {noun}s"):
            expected = spelled_out.grammar.analyze(text).to_penman()
            assert listed.grammar.analyze(text).to_penman() == expected


@pytest.mark.parametrize("paradigm", ["", "Noun"])
def test_an_unheard_word_of_a_long_list_fills_a_learned_phrase(tmp_path, monkeypatch, paradigm):
    monkeypatch.setattr(long_lists, "MOST_WORDS", 5)
    grammar = learned(tmp_path, paradigm, "induction").grammar
    assert grammar.analyze("fuk chases duk").best.at("m.patient").type == "Duk"


def test_nothing_learned_takes_the_name_of_an_unheard_word(tmp_path, monkeypatch):
    """The model has a category `Push-Verb` for the verb of its own file."""
    monkeypatch.setattr(long_lists, "MOST_WORDS", 5)
    words = "".join(f'  "{verb}"\n' for verb in [*NOUNS, "push"])
    heading = "schema Act\ngeneral construction Verb\nwords\n  subcase of Verb\n  meaning: Act\n"
    (tmp_path / "prior.ecg").write_text(heading + words)
    rows = (f"1 you {verb} it ||| B-ARG0 B-V B-ARG1\n" for verb in ("break", "open", "throw"))
    (tmp_path / "roles.txt").write_text("".join(rows))
    learned = ecgc.learn(tmp_path / "roles.txt", tmp_path / "prior.ecg", model="tolerance")
    assert "Learned-Push-Verb" in learned.constructions
    assert learned.grammar.analyze("you open it")
