"""Samples of BabySRL that come ever closer to the 160 sentences of McFate, Klein and Forbus."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from ecgc.learning.analogy import english
from ecgc.learning.analogy.sentences import Chunk, Sentence

SIZE, SAMPLES = 160, 20
REPEATS = 3
"""A varied sample has a verb with the same phrase types and roles at most so often."""
NO_FRAME_ELEMENTS = ("ARGM-MOD", "ARGM-NEG", "ARGM-DIS")
PRONOUNS = english.PRONOUNS | {"her", "ya", "this", "that", "these", "those", "what", "who"}
MOTION = {"come", "go"}

Sample = list[Sentence]


def of_the_papers_verbs(sentences: Iterable[Sentence]) -> list[Sentence]:
    return [
        each._replace(phrases=tuple(p for p in each.phrases if p.role not in NO_FRAME_ELEMENTS))
        for each in sentences
        if each.lemma in english.LEMMAS
    ]


def has_clear_type(phrase: Chunk) -> bool:
    """Whether its words show its type. Any phrase that shows none is guessed to be an `NP`."""
    first, *rest = phrase.words
    match phrase.type:
        case "NP" if rest:
            return len(rest) < 3 and first.lower() in english.DETERMINERS
        case "NP":
            return first.lower() in PRONOUNS or first[0].isupper()
        case "PP":
            return (
                first != "to" or rest[0] in english.DETERMINERS | PRONOUNS or rest[0][0].isupper()
            )
        case "ADVP":
            return not rest
    return phrase.type != "S"


def with_one_motion_frame(sentence: Sentence) -> Sentence:
    """BabySRL labels who comes `ARG1`, and who goes mostly `ARG0`. Here they are alike."""

    def relabelled(phrase: Chunk) -> Chunk:
        if phrase is sentence.verb:
            return phrase._replace(concept=english.FRAMES["go"])
        return phrase._replace(role="ARG1") if phrase.role == "ARG0" else phrase

    if sentence.lemma not in MOTION:
        return sentence
    return sentence._replace(phrases=tuple(map(relabelled, sentence.phrases)))


def at_random(sentences: list[Sentence]) -> list[Sample]:
    return [Random(seed).sample(sentences, SIZE) for seed in range(SAMPLES)]


def varied(sentences: list[Sentence]) -> list[Sample]:
    """Nearly all of a sample's sentences differ in their verb, phrase types or roles."""
    samples = []
    for random in map(Random, range(SAMPLES)):
        counts, kept = Counter[object](), []
        for each in random.sample(sentences, len(sentences)):
            pattern = each.lemma, *((phrase.type, phrase.role) for phrase in each.phrases)
            counts[pattern] += 1
            if counts[pattern] <= REPEATS:
                kept.append(each)
        samples.append(random.sample(kept, SIZE))
    return samples


def is_double_object(sentence: Sentence) -> bool:
    """Whether it is like "she gave him a spoon"."""
    types = [phrase.type for phrase in sentence.phrases]
    return sentence.lemma == "give" and types[sentence.place :] == ["V", "NP", "NP"]


def with_double_objects(sentences: list[Sentence], number: int) -> list[Sample]:
    """Each sample has so many double objects with a subject."""
    models = [each for each in sentences if is_double_object(each) and _has_only_subject(each)]
    others = [
        each for each in sentences if not (is_double_object(each) and _has_only_subject(each))
    ]
    samples = []
    for random in map(Random, range(SAMPLES)):
        heard = random.sample(models, number) + random.sample(others, SIZE - number)
        samples.append(random.sample(heard, SIZE))
    return samples


def _has_only_subject(sentence: Sentence) -> bool:
    return [phrase.type for phrase in sentence.phrases[: sentence.place]] == ["NP"]
