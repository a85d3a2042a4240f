"""Ways through a line of text, piece by piece, where spaces do not show the pieces."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ecgc.text import Token
from ecgc.text.scripts import continues_unknown, is_unspaced, may_bound_unknown, may_break
from ecgc.text.tokenizer import places_in


class Piece(NamedTuple):
    """What lies between two places of a `Line`."""

    start: int
    end: int
    is_listed: bool = True


class Line:
    """The words of some tokens as one string, with a space wherever the text has a gap."""

    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text = text
        self.tokens: dict[tuple[int, int], Token] = {}
        """By their places."""
        self.offsets: dict[int, int] = {}
        """For each place where the line can be cut, the same place in the text."""
        self.letters, previous = "", None
        for token in tokens:
            if previous and previous.end < token.start:
                self.letters += " "
            start = len(self.letters)
            self.letters += token.word
            self.tokens[start, len(self.letters)] = previous = token
            self.offsets.update((start + at, offset) for at, offset in places_in(text, token))
        self.places = list(self.offsets)
        self.breaks = {place for edges in self.tokens for place in edges}
        """The places where a word may begin or end."""
        self.is_unspaced = is_unspaced(self.letters)
        if self.is_unspaced:
            inner = (place for place in self.places if place not in self.breaks)
            self.breaks.update([at for at in inner if may_break(*self.around(at))])

    def around(self, place: int) -> tuple[str, str]:
        """The characters on both sides of a place."""
        return self.letters[place - 1], self.letters[place]

    def is_edge(self, place: int) -> bool:
        """Whether a place is beside a space or at an end of the line, where nothing joins."""
        return place in (0, len(self.letters)) or " " in self.around(place)

    def spelling(self, piece: Piece) -> str:
        """The letters of a piece."""
        return self.letters[piece.start : piece.end]


def passed(line: Line) -> Iterator[Piece]:
    """Spaces and punctuation, which a way may cross."""
    for (_, end), (start, _) in pairwise(line.tokens):
        if end < start:
            yield Piece(end, start, is_listed=False)
    for (start, end), token in line.tokens.items():
        if token.is_punctuation:
            yield Piece(start, end, is_listed=False)


def bridges(line: Line) -> Iterator[Piece]:
    """The shortest stretches that could be unknown words."""
    edges = {place for token in line.tokens for place in token}
    bounds = (at for at in line.breaks if at in edges or may_bound_unknown(*line.around(at)))
    return (Piece(start, end, is_listed=False) for start, end in pairwise(sorted(bounds)))


def best_way(line: Line, pieces: list[Piece], knows: Callable[[str], bool]) -> list[Piece]:
    """The way through with the least unknown text, and then with the fewest pieces."""
    best: dict[int, tuple[int, int, Piece]] = {0: (0, 0, Piece(0, 0))}
    for piece in sorted(pieces):
        if piece.start in best:
            unknown, count, _ = best[piece.start]
            if not piece.is_listed and not knows(line.spelling(piece)):
                unknown += piece.end - piece.start
            if piece.end not in best or (unknown, count + 1) <= best[piece.end][:2]:
                best[piece.end] = unknown, count + 1, piece
    way, end = [], len(line.letters)
    while end:
        way.append(best[end][2])
        end = way[-1].start
    return way[::-1]


def words_along(line: Line, way: list[Piece]) -> dict[tuple[int, int], Token]:
    """The tokens, cut further where the pieces of a way have a break between them."""
    cuts = {place for token in line.tokens for place in token}
    for first, second in pairwise(way):
        is_unknown = not (first.is_listed or second.is_listed)
        if is_unknown and continues_unknown(*line.around(first.end)):
            continue
        if first.end in line.breaks:
            cuts.add(first.end)
    words = {}
    for start, end in pairwise(sorted(cuts)):
        word = line.letters[start:end]
        if word != " ":
            new = Token(word, line.offsets[start], line.offsets[end])
            words[start, end] = line.tokens.get((start, end), new)
    return words


def on_a_way(line: Line, pieces: Iterable[Piece]) -> list[Piece]:
    """Those pieces that lead, with others, from the start of the line to its end."""
    pieces = sorted(set(pieces))
    reached, leading = {0}, {len(line.letters)}
    for piece in pieces:
        if piece.start in reached:
            reached.add(piece.end)
    for piece in reversed(pieces):
        if piece.end in leading:
            leading.add(piece.start)
    return [piece for piece in pieces if piece.start in reached and piece.end in leading]
