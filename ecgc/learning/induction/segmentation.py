"""Cutting text without spaces into pieces that are seldom longer than a word.

Letters are first put together as they recur. The stretches of those pieces that go with a part of
the meaning then become words, and what is left between them is again cut as it recurs. Anchors
later grow over the pieces that belong with them.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ecgc.learning.induction.linking import Place, linked_places
from ecgc.learning.induction.recurring import Run, Vocabulary
from ecgc.text import Token
from ecgc.text.scripts import is_unspaced, may_break, script_of
from ecgc.text.tokenizer import cut_at


class Meant(NamedTuple):
    """What a text means, as far as that bears on where its words end."""

    kinds: Sequence[str]
    constants: Sequence[str]


def lacks_spaces(sentences: Iterable[Sequence[Token]]) -> bool:
    """Whether most sentences in a script that needs no spaces also have none between words."""
    votes = 0
    for tokens in sentences:
        if any(is_unspaced(token.word) for token in tokens):
            is_spaced = any(
                is_unspaced(left.word[-1]) and is_unspaced(right.word[0]) and left.end < right.start
                for left, right in pairwise(tokens)
            )
            votes += -1 if is_spaced else 1
    return votes > 0


def joints_of(tokens: Sequence[Token]) -> frozenset[int]:
    """The positions of the words that continue the one before."""
    return frozenset(n for n, pair in enumerate(pairwise(tokens), 1) if _touch(*pair))


def in_pieces(
    sentences: Mapping[str, Sequence[Token]], meanings: Mapping[str, Meant]
) -> Iterator[list[Token]]:
    """The tokens of each text, in the same order."""
    letters = {text: list(_letters(tokens)) for text, tokens in sentences.items()}
    runs = _joined_as_they_recur(
        [list(_runs(text, letters[text], meanings[text].constants)) for text in sentences]
    )
    linked = linked_places(runs, [meanings[text].kinds for text in sentences])
    parts = [list(_parted(own, places)) for own, places in zip(runs, linked, strict=True)]
    vocabulary = Vocabulary(
        runs=(run for own in parts for run, is_linked in own if not is_linked),
        words=(run for own in parts for run, is_linked in own if is_linked),
    )
    for text, own in zip(sentences, parts, strict=True):
        words = (w for run, is_linked in own for w in ([run] if is_linked else vocabulary.cut(run)))
        yield list(_as_tokens(map("".join, words), iter(letters[text])))


def _letters(tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        word = token.word
        yield from cut_at(
            token, [n for n in range(1, len(word)) if may_break(*word[n - 1 : n + 1])]
        )


def _touch(left: Token, right: Token) -> bool:
    return left.end == right.start and not (left.is_punctuation or right.is_punctuation)


def _runs(text: str, letters: Sequence[Token], constants: Iterable[str]) -> Iterator[Run]:
    """No word goes on past a space, a mark, a number, or an end of a constant that is copied."""
    edges = {text.find(each) + at for each in constants if each in text for at in (0, len(each))}
    cuts = (
        position
        for position, (left, right) in enumerate(pairwise(letters), 1)
        if not (_touch(left, right) and is_unspaced(left.word) and is_unspaced(right.word))
        or right.start in edges
    )
    for start, end in pairwise([0, *cuts, len(letters)] if letters else []):
        yield tuple(letter.word for letter in letters[start:end])


def _joined_as_they_recur(sentences: list[list[Run]]) -> list[list[Run]]:
    """A letter of an alphabet goes with any meaning by chance, unlike a Chinese character.

    What recurs in running text is often a whole phrase, so the distinct finds are cut once more.
    """

    def by_script(run: Run) -> Iterator[Run]:
        return (tuple(some) for _, some in groupby(run, lambda letter: script_of(letter[0])))

    stretches = (each for runs in sentences for run in runs for each in by_script(run))
    spelled = dict.fromkeys(each for each in stretches if script_of(each[0][0]) != "han")
    in_text = Vocabulary(spelled)
    phrases = {stretch: in_text.cut(stretch) for stretch in spelled}
    in_phrases = Vocabulary(phrase for own in phrases.values() for phrase in own)
    pieces = {
        stretch: ["".join(word) for phrase in own for word in in_phrases.cut(phrase)]
        for stretch, own in phrases.items()
    }
    return [
        [
            tuple(piece for each in by_script(run) for piece in pieces.get(each, each))
            for run in runs
        ]
        for runs in sentences
    ]


def _parted(runs: Sequence[Run], linked: Sequence[Place]) -> Iterator[tuple[Run, bool]]:
    """The linked stretches and those between them, each with whether it is linked."""
    for number, run in enumerate(runs):
        own = {(place.start, place.end) for place in linked if place.run == number}
        for start, end in pairwise(sorted({0, len(run)}.union(*own))):
            yield run[start:end], (start, end) in own


def _as_tokens(words: Iterable[str], letters: Iterator[Token]) -> Iterator[Token]:
    for word in words:
        token = next(letters)
        while token.word != word:
            letter = next(letters)
            token = Token(token.word + letter.word, token.start, letter.end)
        yield token
