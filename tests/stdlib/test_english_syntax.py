"""What std:english prefers, where a suite could only say what it accepts."""

from math import inf

import pytest

import ecgc
from ecgc.meaning.matching import same


@pytest.fixture(scope="module")
def english():
    return ecgc.load("std:english")


def score(grammar, sentence):
    result = grammar.analyze(sentence)
    assert not result.unknown
    return result.best.score if result else -inf


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("the owner of the dogs is here", "the owner of the dogs are here"),
        ("the girls who like Joe sleep", "the girls who like Joe sleeps"),
        ("she bought these old books", "she bought this old books"),
        ("she will be happy", "she does be happy"),
        ("Harry said that Mary blamed herself", "Harry said that Mary blamed himself"),
        ("Mary told Harry to blame himself", "Mary told Harry to blame herself"),
        ("I know that she ate the cake", "I know what she ate the cake"),
        ("what did she eat before he sold the car?", "what did she eat the car before he sold?"),
        ("who did the boy that sang invite?", "who did the boy that invited sing?"),
        ("few boys have ever won", "many boys have ever won"),
        ("has Mary ever won", "Mary has ever won"),
        ("only Mary has ever won", "even Mary has ever won"),
        ("there is likely to be a storm", "there is eager to be a storm"),
        ("there was a dog in the garden", "there was each dog in the garden"),
    ],
)
def test_a_sentence_outscores_its_ungrammatical_twin(english, right, wrong):
    assert score(english, right) > score(english, wrong)


@pytest.mark.parametrize(
    "wordings",
    [
        ["turn off the light", "turn the light off", "switch the light off"],
        ["please close the door", "close the door, please"],
        ["if it rains, close the window", "close the window if it rains"],
        ["give Mary the book", "give the book to Mary"],
    ],
)
def test_one_request_has_one_meaning(english, wordings):
    first, *others = (english.analyze(each).best.meaning for each in wordings)
    assert all(same(first, other) for other in others)


@pytest.mark.parametrize(
    "text",
    ["Great food. Nice staff.", "great food. nice staff.", "I know. you ran."],
)
def test_a_full_stop_parts_sentences(english, text):
    assert len(english.analyze(text).best.meaning.instances("Utterance")) == 2


def test_a_full_stop_before_a_small_letter_parts_no_fragments(english):
    assert len(english.analyze("The main dept. store").best.meaning.instances("Utterance")) == 1


@pytest.mark.parametrize("text", ["Mary can sing", "Mary can't sing", "Mary, sing. Dance."])
def test_a_verb_has_no_roles_but_its_arguments(english, text):
    frames = english.analyze(text).best.frames
    on_the_verb = [frame for frame in frames if text[slice(*frame.span)] == "sing"]
    assert {text[slice(*role.span)] for frame in on_the_verb for role in frame.roles} == {"Mary"}


@pytest.mark.parametrize(
    "text",
    ["is there any milk?", "it is easy to swim", "yes I do", "can you?", "come at 7 o'clock"],
)
def test_a_meaning_is_in_one_piece(english, text):
    assert english.analyze(text).best.meaning.top.concept == "Utterance"
    assert "multi-sentence" not in english.analyze(text).best.to_penman()
