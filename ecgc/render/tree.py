"""A construct tree as a flat list of branches, for pages and figures to lay out."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ecgc.analysis import Analysis, Construct
from ecgc.analysis.frames import Characters
from ecgc.text.scripts import is_unspaced

NO_WORDS = "∅"


class Branch(NamedTuple):
    """A construct, or a word that is in none. Its children follow it, one `depth` deeper."""

    depth: int
    construct: Construct | None
    span: Characters
    words: str | None
    """What stands at its foot, or None if it has children."""
    note: str = ""
    """`skipped` or `unknown`, for a word that a partial analysis leaves out."""


def branches(analysis: Analysis, unknown: Collection[int] = ()) -> list[Branch]:
    """Parents before their children, from left to right. `unknown` holds numbers of words."""
    found = []
    roots = _with_words_between(analysis.roots, 0, len(analysis.words))
    stack = [(0, root) for root in reversed(list(roots))]
    while stack:
        depth, item = stack.pop()
        if isinstance(item, int):
            note = "unknown" if item in unknown else "skipped" if item in analysis.skipped else ""
            found.append(Branch(depth, None, analysis.offsets[item], analysis.words[item], note))
        elif item.start == item.end:
            found.append(Branch(depth, item, (0, 0), NO_WORDS))
        else:
            span = analysis.characters(item)
            words = None if item.children else _words_of(analysis, item)
            found.append(Branch(depth, item, span, words))
            if item.children:
                children = list(_with_words_between(item.children, item.start, item.end))
                stack += [(depth + 1, child) for child in reversed(children)]
    return found


def _words_of(analysis: Analysis, construct: Construct) -> str:
    """A morpheme that goes on with a word has a hyphen before it, as in a gloss."""
    start, _ = analysis.characters(construct)
    joint = analysis.text[start - 1 : start + 1] if start else ""
    is_joined = analysis.is_cut and joint.isalpha() and not is_unspaced(joint)
    return ("-" if is_joined else "") + analysis.text_of(construct)


def words_at(text: str, span: Characters) -> str:
    """A stretch of a sentence, with single spaces."""
    start, end = span
    return " ".join(text[start:end].split())


def _with_words_between(
    siblings: Sequence[Construct], start: int, end: int
) -> Iterator[Construct | int]:
    for construct in siblings:
        yield from range(start, construct.start)
        yield construct
        start = max(start, construct.end)
    yield from range(start, end)
