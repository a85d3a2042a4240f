"""The meanings that a suite's sentences had when last approved, in a file beside the suite."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ecgc.corpus import Context
from ecgc.diagnostics import Span
from ecgc.files import read_text, write_atomically
from ecgc.meaning import Meaning, MeaningBuilder, Role, same, spelling
from ecgc.meaning.graph import INVERSE
from ecgc.project.lines import STRING, Piece, pieces, split_lines
from ecgc.suites.graphs import read_meaning
from ecgc.suites.reading import plain

ENDING = ".snap"
_HEADING = re.compile(r"#\s*::snt\s(.*)")
_STRING_OR_COMMENT = re.compile(rf"{STRING}|(?<![^\s()])(?P<comment>(#|//).*)")


class Snapshot(NamedTuple):
    """The approved meaning of one sentence, as the lines under its `::snt` line at `span`."""

    span: Span
    lines: list[Piece]
    above: list[str]
    """The comments that a person wrote above its `::snt` line."""

    @property
    def text(self) -> str:
        """Its lines, with their indentation."""
        return "\n".join(" " * (line.column - 1) + line.text for line in self.lines)

    def comments(self) -> list[str]:
        """Those within and beside the graph."""
        found = (match for line in self.lines for match in _STRING_OR_COMMENT.finditer(line.raw))
        return [_as_penman(match["comment"]) for match in found if match["comment"]]

    def meaning(self) -> Context:
        """Read its graph, or raise `InputError` if that is malformed."""
        return read_meaning(self.lines, self.span)


def is_unchanged(approved: Meaning, found: Meaning) -> bool:
    """Whether a snapshot still holds, also if its roles were written as they are named."""
    return same(approved, found) or same(_blurred(approved), _blurred(found))


def _blurred(meaning: Meaning) -> Meaning:
    """Without the distinctions between roles that PENMAN can only make by escaping their names."""
    builder = MeaningBuilder()
    for node, item in meaning.items.items():
        builder.add(item.concept, node)
    for node, item in meaning.items.items():
        for role in item.roles:
            holder, filler, name = node, role.filler, spelling.loosely(role.name).rstrip("_")
            while name.endswith(INVERSE) and not role.constant:
                holder, filler, name = filler, holder, name.removesuffix(INVERSE)
            builder.roles[holder].append(Role(name, filler, role.constant))
    return builder.build(*meaning.tops)


class Snapshots:
    """The snapshots of one suite: those `stored` in its file, and those to be `replaced`.

    A graph is read only when its text differs from the new one, which is seldom.
    """

    def __init__(self, suite: Path) -> None:
        self.path = suite.with_suffix(ENDING)
        self.stored: dict[str, Snapshot] = {}
        self.replaced: dict[str, str] = {}
        text = read_text(self.path) if os.path.lexists(self.path) else ""
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._all: list[Snapshot] = []
        """With those whose sentence comes again."""
        lines: list[Piece] = []
        for line in pieces(text, str(self.path)):
            heading = _HEADING.fullmatch(line.text)
            if heading:
                above = _take_last_comments(lines) if self._all else []
                lines = []
                self._all.append(Snapshot(line.span, lines, above))
                self.stored[plain(heading[1])] = self._all[-1]
            else:
                lines.append(line)
        first = self._all[0].span.line - 1 if self._all else None
        self._opening = "\n".join(split_lines(text)[:first]).rstrip()

    def holds(self, sentence: str, penman: str) -> bool:
        """Whether a sentence's snapshot is this very text, so that no graph need be compared."""
        stored = self.stored.get(sentence)
        return stored is not None and stored.text == normalize("NFC", penman)

    def save(self, sentences: Iterable[str]) -> None:
        """Keep the snapshots of just these sentences, and every comment.

        An unchanged file is not touched.
        """
        kept = dict.fromkeys(s for s in sentences if s in self.stored or s in self.replaced)
        if not self.replaced and kept.keys() == self.stored.keys():
            return
        places = {self.stored[sentence].span for sentence in kept if sentence in self.stored}
        dropped = (snapshot for snapshot in self._all if snapshot.span not in places)
        left_over = [line for each in dropped for line in (*each.above, *each.comments())]
        # A comment after the last graph would not be PENMAN.
        passages = [self._opening, "\n".join(left_over), *map(self._passage, kept)]
        text = "\n".join(f"{passage}\n" for passage in passages if passage)
        write_atomically(self.path, text.replace("\n", self._line_end).encode())

    def _passage(self, sentence: str) -> str:
        heading, old = f"# ::snt {sentence}", self.stored.get(sentence)
        if old is None:
            return f"{heading}\n{self.replaced[sentence]}"
        if sentence in self.replaced:
            return "\n".join([*old.above, heading, *old.comments(), self.replaced[sentence]])
        return "\n".join([*old.above, heading, old.text])


def _take_last_comments(lines: list[Piece]) -> list[str]:
    comments: list[str] = []
    while lines and lines[-1].raw.startswith(("#", "//")):
        comments.insert(0, _as_penman(lines.pop().raw))
    return comments


def _as_penman(comment: str) -> str:
    """People also write `//` here, as they do in the suite."""
    return comment if comment.startswith("#") else f"# {comment}"
