"""One request has one shape of meaning in std:english."""

import pytest

import ecgc


@pytest.fixture(scope="module")
def english():
    return ecgc.load("std:english")


SHAPES = {
    """(t / TurnSwitch :undergoer (l / Light) :bearer-of (c / Course :direction (o / Off)))""": [
        "turn off the lights",
        "shut the lights off",
        "put the lights off",
        "lights off",
        "Turn Off The Lights",
        "TURN THE LIGHTS OFF",
    ],
    """(i / ScalarIncrease :quantity (v / Volume) :difference (p / Percent))""": [
        "turn up the volume by 10%",
        "turn the volume up ten percent",
        "raise the volume by ten percent",
        "increase the volume 10%",
        "volume up 10%",
    ],
    """(c / CausedChange :theme (l / Lamp) :result (r / Red))""": [
        "set the lamp to red",
        "change the lamp to red",
        "turn the lamp red",
        "make the lamp red",
    ],
    """(m / CausedMotion :theme (e / Meeting)
        :path (p / SourcePathGoal :goal (t / ClockTime :hour "4")))""": [
        "move the meeting to 4",
        "push the meeting back to four",
        "reschedule the meeting for 4:00",
        "change the meeting to four o'clock",
    ],
}


@pytest.mark.parametrize(
    ("wording", "shape"), [(each, shape) for shape, wordings in SHAPES.items() for each in wordings]
)
def test_paraphrases_order_the_same(english, wording, shape):
    utterance = english.analyze(wording).best.meaning.top
    assert utterance["speech-act"] == "imperative"
    assert utterance["content"].match(shape)


@pytest.mark.parametrize("order", ["Mark it", "Bill the client"])
def test_a_listed_name_does_not_hide_the_verb_that_begins_a_sentence(english, order):
    assert english.analyze(order).best.meaning.top["content"].is_a("Action")
