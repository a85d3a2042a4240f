"""Generating with patterns, guesses and copied text."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ecgc
from ecgc.meaning import same
from ecgc.text.examples import example
from ecgc.text.expressions import expression

GRAMMAR = ecgc.loads(r"""
schema Playing roles title volume time: Time manner: Manner
schema Time roles hour minute
schema Manner roles lemma

construction Play form orth <-- "play"
construction At form orth <-- "at"
construction Number form orth matches "-?\d+(\.\d+)?"
construction Clock
  form orth matches "(?<hour>\d\d?)(:(?<minute>\d\d))?h"
  meaning: Time
    hour <--> f.hour
    minute <--> f.minute
construction Adverb
  form orth guesses "(?<stem>[a-z]+)ly"
  meaning: Manner lemma <--> f.stem

general construction Run
construction Capitalized subcase of Run form orth matches "\p{Lu}\w*"
construction Longer subcase of Run
  constituents run: Run word: Capitalized
  form run.f meets word.f

construction ROOT
  constituents
    verb: Play
    title: Run
    optional volume: Number
    optional time: Clock
    optional manner: Adverb
  form
    verb.f meets title.f
    title.f meets volume.f
    volume.f meets time.f
    time.f meets manner.f
  meaning: Playing
    self.m.title <--> title.f.text
    self.m.volume <--> volume.f.orth
    self.m.time <--> time.m
    self.m.manner <--> manner.m
""")


def texts(roles):
    found = GRAMMAR.generate(f"(p / Playing {roles})", top=5)
    return [sentence.text for sentence in found.sentences]


@pytest.mark.parametrize(
    ("roles", "sentence"),
    [
        (':title "Help" :volume "-2.5"', "play Help -2.5"),
        (':title "Help" :time (t / Time :hour "7" :minute "07")', "play Help 7:07h"),
        (':title "Help" :time (t / Time :hour "7")', "play Help 7h"),
        (':title "Help" :manner (m / Manner :lemma "gorp")', "play Help gorply"),
        (
            ':title "Hello, Goodbye Hello And So On For Long"',
            "play Hello, Goodbye Hello And So On For Long",
        ),
    ],
)
def test_it_says_the_text_that_the_meaning_holds(roles, sentence):
    assert texts(roles) == [sentence]


@pytest.mark.parametrize(
    "roles",
    [
        ':title "help"',
        ':title "Help" :volume "loud"',
        ':title "A" :time (t / Time :hour "123")',
        "",
    ],
)
def test_it_says_nothing_that_a_pattern_refuses_and_invents_nothing(roles):
    assert texts(roles) == []


@settings(max_examples=15, deadline=None)
@given(st.integers(0, 10_000))
def test_random_sentences_analyze_back_and_are_generated_from_their_meanings(seed):
    sentences = GRAMMAR.sample(4, seed=seed).sentences
    assert len(sentences) == 4
    for sentence in sentences:
        meaning = sentence.analysis.meaning
        assert any(same(a.meaning, meaning) for a in GRAMMAR.analyze(sentence.text, top=9).analyses)
        assert sentence.text in [each.text for each in GRAMMAR.generate(meaning, top=9).sentences]


@pytest.mark.parametrize(
    "source",
    [
        r"(?i)https?://[^\s/]+(/\S*)?",
        r"\(\d{3}\) \d{3}-\d{4}",
        r"^(?:\p{Lu}\.){2,}$",
        r"[]a]+[^]]\b",
        r"\p{Han}+度",
        r"(?P<a>x|y{2,3})(?!z)[€£]+?",
    ],
)
def test_made_up_texts_fit_their_expression(source):
    for seed in range(5):
        assert expression(source).fullmatch(example(source, {}, Random(seed), 3))


@pytest.mark.parametrize("letter", [r"\p{Armenian}", r"\p{Tamil}", r"[\p{Katakana}ー]"])
def test_examples_have_several_letters_of_any_script(letter):
    made = {example(letter, {}, Random(seed)) for seed in range(20)}
    assert len(made) > 2
    assert all(map(expression(letter).fullmatch, made))


def test_a_calculated_role_is_named_as_the_obstacle():
    grammar = ecgc.loads(r"""
schema Eggs roles count
construction Egg form orth <-- "eggs" meaning: Eggs
construction Digits form orth matches "\d+"
construction Dozens
  constituents number: Digits noun: Egg
  meaning self.m <--> noun.m self.m.count <-- number.f.orth * "12"
""")
    assert "`Dozens` calculates that" in grammar.generate("(e / Eggs :count 24)").trouble
