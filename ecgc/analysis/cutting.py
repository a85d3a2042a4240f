"""Cutting text where it has no spaces: into the morphemes of a word, or the words of Chinese.

The cutter finds every listed spelling that lies on some way through the text, and leaves the choice
among the ways to the grammar. Where there is no way through, as little as possible is unknown.
"""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from ecgc.analysis.joints import Joints
from ecgc.analysis.vocabulary import Vocabulary
from ecgc.analysis.ways import Line, Piece, best_way, bridges, on_a_way, passed, words_along
from ecgc.analysis.word_lattice import Cuts, Stretch
from ecgc.compiler.lexicon import Reading
from ecgc.text import Token, lookup_key
from ecgc.text.characters import is_inside_number, is_mark
from ecgc.text.scripts import is_unspaced

LONGEST_OPEN_PIECE = 50
"""A pattern takes at most so many characters of a word that is cut."""

Readings = dict[Piece, list[Reading]]
_letter_key = lru_cache(None)(lookup_key)


class Cutter:
    """Cuts texts into the spellings of one vocabulary."""

    def __init__(self, vocabulary: Vocabulary, joints: Joints | None) -> None:
        """Words of spaced scripts are cut only if the grammar has `joints`."""
        self._vocabulary, self.joints = vocabulary, joints
        open_types = (each.construction.type for each in vocabulary.lexicon.open_classes)
        self._joins_patterns = bool(joints and any(map(joints.takes_part, open_types)))

    def can_cut(self, word: str) -> bool:
        """Whether the tokenizer should hand a word over, apart from the marks around it."""
        if any(is_mark(word[at]) and not is_inside_number(word, at) for at in range(len(word))):
            return False
        if is_unspaced(word):
            return "\N{ZERO WIDTH SPACE}" not in word
        line = Line(word, [Token(word, 0, len(word))])
        return bool(self.joints and on_a_way(line, self._pieces(line)))

    def cut(self, text: str, tokens: list[Token]) -> Cuts:
        """The likeliest words of a text, and the readings that begin or end elsewhere."""
        if not self.joints and self._is_cut_by_hand(tokens):
            return Cuts(tokens)
        line = Line(text, tokens)
        pieces, crossings = list(self._pieces(line)), list(passed(line))
        if line.is_unspaced:
            way = best_way(line, [*pieces, *crossings, *bridges(line)], self._vocabulary.knows)
            crossings += (piece for piece in way if not piece.is_listed)
            line.tokens = words_along(line, way)
        crossings += (Piece(*word, is_listed=False) for word in line.tokens)
        readings = self._read(line, [*pieces, *crossings])
        fitting = self._fitting(line, readings, crossings)
        unread = _unread(line, fitting)
        guessed: Readings = {}
        if unread and self._joins_patterns:
            pieces = [piece for piece in self._pieces(line, unread) if piece.start in unread]
            guesses = self._read(line, [*pieces, *crossings], guess=True)
            guessed = self._fitting(line, guesses, crossings)
        misfits = {piece: readings[piece] for piece in readings if piece.start in unread}
        breaks = frozenset(line.offsets[place] for place in line.breaks)
        found, guesses_found, misfits_found = (
            _stretches(line, each) for each in (fitting, guessed, misfits)
        )
        return Cuts(list(line.tokens.values()), breaks, found, guesses_found, misfits_found)

    def known_start(self, word: str) -> list[str]:
        """The fewest pieces that reach farthest into a word, and can be joined as they stand."""
        line = Line(word, [Token(word, 0, len(word))])
        ways: dict[int, list[str]] = {0: []}
        for piece in self._pieces(line) if self.joints else ():
            fits = (self._fits(line, piece, each) for each in self._readings(line, piece))
            if piece.start in ways and any(fits):
                way = [*ways[piece.start], line.spelling(piece)]
                ways[piece.end] = min(ways.get(piece.end, way), way, key=len)
        return ways[max(ways)]

    def _is_cut_by_hand(self, tokens: Sequence[Token]) -> bool:
        """Whether spaces have been typed between all the words."""
        words = [token for token in tokens if not token.is_punctuation]
        has_spaces = any(first.end < second.start for first, second in pairwise(tokens))
        return len(words) > 1 and has_spaces and all(self._vocabulary.knows(w.word) for w in words)

    def _pieces(self, line: Line, guessing: Container[int] = ()) -> Iterator[Piece]:
        """The known spellings that begin at a break, or where another ends. From left to right."""
        keys, longest = self._vocabulary.lexicon.keys
        letters = list(map(_letter_key, line.letters))
        key, at = "".join(letters), [0, *accumulate(map(len, letters))]
        places = line.places if self.joints else sorted(line.breaks)
        reached, knows = set(line.breaks), self._vocabulary.knows
        for number, start in enumerate(places, 1):
            if start not in reached:
                continue
            ends = [
                end
                for end in places[number : number + longest]
                if key[at[start] : at[end]] in keys and knows(line.letters[start:end])
            ]
            if self._joins_patterns or (self._vocabulary.open_words and line.is_unspaced):
                near = places[number : number + LONGEST_OPEN_PIECE]
                ends += self._pattern_ends(line, start, near, start in guessing)
            reached.update(ends)
            yield from (Piece(start, end) for end in ends)

    def _pattern_ends(self, line: Line, start: int, ends: list[int], guess: bool) -> Iterator[int]:
        for end in ends:
            if line.letters[end - 1] == " ":
                return
            if self._by_patterns(line, Piece(start, end), guess):
                yield end

    def _by_patterns(self, line: Line, piece: Piece, guess: bool) -> list[Reading]:
        """The readings of a part of a word, or of a word in an unspaced script.

        Patterns find tokens by themselves. One that takes any letters, as `.+` does, gets no more.
        """
        open_words, spelling = self._vocabulary.open_words, line.spelling(piece)
        is_word = line.breaks.issuperset((piece.start, piece.end))
        if not (open_words and is_unspaced(spelling) if is_word else self._joins_patterns):
            return []
        start, end = line.offsets[piece.start], line.offsets[piece.end]
        found = [
            each.reading for each in open_words.at(line.text, start, end, guess and not is_word)
        ]
        if is_word and found:
            latin = open_words.at("a" * len(spelling), 0, len(spelling))
            for_any = {each.reading.construction for each in latin}
            return [reading for reading in found if reading.construction not in for_any]
        return [reading for reading in found if self._fits(line, piece, reading)]

    def _read(self, line: Line, pieces: list[Piece], guess: bool = False) -> Readings:
        """Only what lies on a way is looked up, since that compiles a listed word."""
        listed = (piece for piece in on_a_way(line, pieces) if piece.is_listed)
        return {p: self._readings(line, p) + self._by_patterns(line, p, guess) for p in listed}

    def _readings(self, line: Line, piece: Piece) -> list[Reading]:
        if line.breaks.issuperset((piece.start, piece.end)):
            return self._vocabulary.readings(line.spelling(piece))
        return self._vocabulary.readings_inside(line.spelling(piece))

    def _fitting(self, line: Line, readings: Readings, crossings: list[Piece]) -> Readings:
        """What is left if each reading has to be able to join its neighbours in a word."""
        fitting = {p: [r for r in readings[p] if self._fits(line, p, r)] for p in readings}
        kept = on_a_way(line, [*filter(fitting.__getitem__, fitting), *crossings])
        return {piece: fitting[piece] for piece in kept if piece.is_listed}

    def _fits(self, line: Line, piece: Piece, reading: Reading) -> bool:
        """Whether it can be joined where a word goes on, and needs no more where the word ends."""
        joints, type = self.joints, reading.construction
        begins, ends = piece.start in line.breaks, piece.end in line.breaks
        if joints is None or (begins and ends):
            return True
        if line.is_edge(piece.start) and joints.must_follow[type]:
            return False
        if line.is_edge(piece.end) and joints.must_precede[type]:
            return False
        return (begins or joints.may_follow[type]) and (ends or joints.may_precede[type])


def _unread(line: Line, readings: Readings) -> set[int]:
    """The places before the characters that no piece covers."""
    return set(line.places[:-1]).difference(*(range(each.start, each.end) for each in readings))


def _stretches(line: Line, readings: Readings) -> list[Stretch]:
    """Without what the scanner finds itself: one token, or several by a phrase or a pattern."""
    starts, ends = {start for start, _ in line.tokens}, {end for _, end in line.tokens}
    found = []
    for piece, its_readings in readings.items():
        is_run = piece.start in starts and piece.end in ends
        if (is_run and " " in line.spelling(piece)) or (piece.start, piece.end) in line.tokens:
            continue
        start, end = line.offsets[piece.start], line.offsets[piece.end]
        found += [
            Stretch(start, end, each) for each in its_readings if not (is_run and each.extent)
        ]
    return found
