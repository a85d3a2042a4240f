import json
import unicodedata

import pytest
from support import PETS

import ecgc

english = ecgc.load("std:english")


def frames(grammar, text, **options):
    """By the type and the words of each frame, the words in its roles, as the JSON has them."""
    record = json.loads(json.dumps(grammar.analyze(text, **options).to_dict()))

    def words(part):
        return record["text"][slice(*part["span"])]

    return {
        (frame["type"], words(frame)): {role["role"]: words(role) for role in frame["roles"]}
        for frame in record["analyses"][0]["frames"]
    }


@pytest.mark.parametrize(
    ("text", "type", "words", "roles"),
    [
        ("the old cat slept", "Cat", "cat", {}),
        ("the old cat slept", "Old", "old", {"bearer": "cat"}),
        ("a very old cat slept", "Very", "very", {"bearer": "old"}),
        ("the cat is on a chair", "Being", "is", {"theme": "the cat", "attribute": "on a chair"}),
        ("the cat has been sleeping", "Sleep", "sleeping", {"actor": "the cat"}),
        (
            "Mary has thrown me a ball",
            "Transfer",
            "thrown",
            {"agent": "Mary", "recipient": "me", "theme": "a ball"},
        ),
        (
            "she put down the cup",
            "CausedMotion",
            "put",
            {"agent": "she", "theme": "the cup", "path": "down"},
        ),
        ("eat it up", "Course", "up", {"bearer": "eat"}),
        ("a cake was eaten by us", "Eat", "eaten", {"undergoer": "a cake", "actor": "by us"}),
        ("which cake did you eat", "Eat", "eat", {"undergoer": "which cake", "actor": "you"}),
        ("the cake that I ate fell", "Eat", "ate", {"undergoer": "the cake", "actor": "I"}),
        ("the cake that I ate fell", "Fall", "fell", {"mover": "the cake that I ate"}),
        ("we told the boy to sleep", "Sleep", "sleep", {"actor": "the boy"}),
        ("the boy sang and danced", "Dance", "danced", {"mover": "the boy"}),
        ("the boy sang and danced", "And", "and", {"first": "sang", "second": "danced"}),
        ("a boy and a girl sang", "Group", "and", {}),
        ("a boy and a girl sang", "Sing", "sang", {"speaker": "a boy and a girl"}),
        ("eat the ice  cream", "IceCream", "ice  cream", {}),
        ("\t Mary   isn't  singing !", "Sing", "singing", {"speaker": "Mary"}),
    ],
)
def test_english(text, type, words, roles):
    assert frames(english, text)[type, words] == roles


def test_the_json_line_is_that_of_the_record():
    odd = PETS.replace("hue", '`100%d \\` "hue"`').replace(
        '<-- "red"\nconstruction The', '<-- "%s\\né"\nconstruction The'
    )
    for grammar, text in [(english, "who saw a dog"), (ecgc.loads(odd), "the red cat % naps cat")]:
        result = grammar.analyze(text, top=3, partial=True)
        assert result.to_json() == json.dumps(result.to_dict(), ensure_ascii=False)
    assert '"%s\\né"' in result.to_json() and "100%d" in result.to_json()


def test_a_scene_comes_before_its_means():
    on_the_verb = [type for type, words in frames(english, "who threw me it") if words == "threw"]
    assert on_the_verb[:2] == ["Transfer", "Throw"]


def test_each_piece_of_a_partial_analysis_has_frames():
    found = frames(ecgc.loads(PETS), "um the cat naps er the red yarn", partial=True)
    assert found == {
        ("Cat", "cat"): {},
        ("Nap", "naps"): {"actor": "the cat"},
        ("Colour", "red"): {"bearer": "yarn"},
        ("Yarn", "yarn"): {},
    }


def test_spans_count_the_characters_as_they_were_given():
    grammar = ecgc.loads(PETS.replace('"the"', '"thé"').replace('"naps"', '"näps"'))
    text = unicodedata.normalize("NFD", " thé cat näps")
    assert frames(grammar, text)["Nap", text[10:]] == {"actor": text[1:9]}


def test_a_role_whose_filler_is_spoken_only_in_part():
    found = frames(ecgc.load("std:child"), "Harry ran home")
    assert found["Run", "ran"] == {"mover": "Harry", "path": "home"}


@pytest.mark.parametrize("sign", ["plus", "+"])
def test_a_word_that_means_nothing_alone_evokes_its_phrase(sign):
    grammar = ecgc.loads(f"""
        schema Number schema Sum subcase of Number roles left right
        construction One form orth <-- "one" meaning: Number
        construction Sign form orth <-- "{sign}"
        construction Adding
          constituents a: One sign: Sign b: One
          form a before sign sign before b
          meaning: Sum left <--> a.m right <--> b.m
    """)
    assert frames(grammar, f"one {sign} One")["Sum", sign] == {"left": "one", "right": "One"}


@pytest.mark.parametrize(
    ("text", "concept", "phrases"),
    [
        ("Wash the apple and cut it.", "Action", ["Wash the apple", "cut it"]),
        ("wash it and dry it and eat it", "Action", ["wash it", "dry it", "eat it"]),
        ("Mary sang and danced", "Event", ["sang", "danced"]),
        ("the ball is red and round", "Property", ["red", "round"]),
        ("the cup on the table fell", "Cup", ["the cup on the table"]),
    ],
)
def test_each_conjunct_has_only_its_own_text(text, concept, phrases):
    instances = english.analyze(text).best.meaning.instances(concept)
    assert [instance.text for instance in instances] == phrases


@pytest.mark.parametrize(("text", "type"), [("the sheep", "Thing"), ("the walk", "Doing")])
def test_a_noun_and_not_its_article_evokes_the_thing(text, type):
    source = """
    schema Thing
    schema Walk
    schema Doing subcase of Thing roles event
    general construction Noun meaning: Thing
    construction The form orth <-- "the" meaning: Thing
    construction Sheep subcase of Noun form orth <-- "sheep"
    construction Verb form orth <-- "walk" meaning: Walk
    construction Converted subcase of Noun constituents verb: Verb
      meaning: Doing self.m.event <--> verb.m
    construction ROOT constituents article: The noun: Noun form article before noun
      meaning self.m <--> article.m self.m <--> noun.m
    """
    frames = ecgc.loads(source).analyze(text).best.frames
    assert [frame.span for frame in frames if frame.type == type] == [(4, len(text))]
