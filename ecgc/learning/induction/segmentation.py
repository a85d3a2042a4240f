"""Cutting text without spaces into letters, and putting those together that hardly occur apart."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ecgc.text import Token
from ecgc.text.scripts import is_unspaced, may_break

BOUND = 0.8
"""Two pieces are one if this share of the rarer one's occurrences are beside the other,"""
BALANCED = 0.15
"""and this share of the commoner one's, so that no word takes in a particle beside it."""
ROUNDS = 8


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


def in_pieces(sentences: Iterable[Sequence[Token]]) -> list[list[Token]]:
    """Each sentence in pieces that are seldom longer than a word. Anchors grow over the rest."""
    pieces = [[letter for token in tokens for letter in _letters(token)] for tokens in sentences]
    for _ in range(ROUNDS):
        counts = Counter(token.word for tokens in pieces for token in tokens)
        joints = Counter(
            (left.word, right.word)
            for tokens in pieces
            for left, right in pairwise(tokens)
            if _touch(left, right)
        )
        bound: set[tuple[str, str]] = set()
        taken: set[str] = set()
        for joint, count in joints.most_common():
            rarer, commoner = sorted(counts[word] for word in joint)
            if count >= max(2, BOUND * rarer, BALANCED * commoner) and taken.isdisjoint(joint):
                bound.add(joint)
                taken.update(joint)
        if not bound:
            break
        pieces = [_merged(tokens, bound) for tokens in pieces]
    return pieces


def _letters(token: Token) -> Iterable[Token]:
    word = token.word
    cuts = [cut for cut in range(1, len(word)) if may_break(word[cut - 1], word[cut])]
    for start, end in pairwise([0, *cuts, len(word)]):
        yield Token(word[start:end], token.start + start, token.start + end, token.is_punctuation)


def _touch(left: Token, right: Token) -> bool:
    return left.end == right.start and not (left.is_punctuation or right.is_punctuation)


def joints_of(tokens: Sequence[Token]) -> frozenset[int]:
    """The positions of the words that continue the one before."""
    return frozenset(n for n, pair in enumerate(pairwise(tokens), 1) if _touch(*pair))


def _merged(tokens: Sequence[Token], bound: set[tuple[str, str]]) -> list[Token]:
    merged: list[Token] = []
    for token in tokens:
        if merged and (merged[-1].word, token.word) in bound and _touch(merged[-1], token):
            merged[-1] = Token(merged[-1].word + token.word, merged[-1].start, token.end)
        else:
            merged.append(token)
    return merged
