"""Weights for the words of a text that is copied into a role, and that no list has.

Each role has its own frequencies of words. As Kneser and Ney have it, a word that is new to a role
is expected by how many roles have it, and hardly by how often: *in* is common only in times.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log

from ecgc.analysis.word_weights import quoted
from ecgc.learning.induction.open_text import OpenText
from ecgc.learning.induction.shapes import Sense, Use
from ecgc.project.weights import ANY, DIGITS, Feature, FeatureKind, names_of_word
from ecgc.text import tokens_of

Weighted = Iterator[tuple[Feature, float]]
Texts = list[list[str]]

DAMPING = 0.3
"""The power of a word's count in one role, as evidence for it in the others."""
UNHEARD = 0.5
"""The evidence for a word that no role has had."""
FAMILIAR = 5
"""A word that a role has had fewer times is not taken to prefer an end of the text."""
EDGES: tuple[tuple[FeatureKind, int], ...] = (("starts", 0), ("ends", -1))


def text_weights(uses: Sequence[Use], written: OpenText) -> Weighted:
    """Those of all the roles that take any text."""
    texts: dict[str, Texts] = defaultdict(list)
    for label, sense in dict.fromkeys((use.label, use.of) for use in uses):
        if label in written.new_values and isinstance(sense, Sense):
            texts[written.new_values[label]].append(
                [quoted(token.word) for token in tokens_of(sense.spelling)]
            )
    words = {name: Counter(w for text in some for w in text) for name, some in texts.items()}
    evidence: dict[str, float] = defaultdict(float)
    for seen in words.values():
        for word, count in seen.items():
            evidence[word] += count**DAMPING
    if not evidence:
        return
    total = sum(evidence.values())
    yield Feature("has", written.new_text, "words", ANY), log(UNHEARD / total)
    for word, amount in evidence.items():
        yield Feature("has", written.new_text, "words", word), log(amount / UNHEARD)
    sentences = (use.pair for use in uses if use.pair and not use.parent)
    for word, count in Counter(quoted(word) for pair in sentences for word in pair.words).items():
        if word not in evidence and count > 1:  # it has had its chances to be in a text
            yield Feature("has", written.new_text, "words", word), -log(count)
    chances = {word: amount / total for word, amount in evidence.items()}
    with_digits = (total * sum(chances[w] for w in chances if _has_digits(w)) + 1) / (total + 2)
    for name, seen in words.items():
        yield from _own_words(name, seen, chances, with_digits)
        yield from _edges(name, texts[name], seen)


def _own_words(
    name: str, seen: Counter[str], chances: dict[str, float], with_digits: float
) -> Weighted:
    """How much likelier each word is in one role than its `chances` in any."""
    times = Counter(seen.values())
    discount = (times[1] + 1) / (times[1] + 2 * times[2] + 2)
    spared = discount * len(seen)
    own_digits = (sum(map(_has_digits, seen)) + with_digits) / (len(seen) + 1)
    odds = {True: own_digits / with_digits, False: (1 - own_digits) / (1 - with_digits)}
    yield Feature("has", name, "words", ANY), log(odds[False] * spared / seen.total())
    yield Feature("has", name, "words", DIGITS), log(odds[True] / odds[False])
    for word, count in seen.items():
        expected = spared * odds[_has_digits(word)] * chances[word]
        yield Feature("has", name, "words", word), log(1 + (count - discount) / expected)


def _edges(name: str, texts: Texts, heard: Counter[str]) -> Weighted:
    """For the familiar words that begin or end a role's texts more or less often than others do."""
    usual = len(texts) / heard.total()
    for kind, position in EDGES:
        seen = Counter(text[position] for text in texts)
        for word in (word for word, count in heard.items() if count >= FAMILIAR):
            share = (seen[word] + usual) / (heard[word] + 1)
            yield Feature(kind, name, "words", word), log(share / usual)


def _has_digits(word: str) -> bool:
    return DIGITS in names_of_word(word)
