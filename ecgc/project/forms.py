"""`.ecgmorph` files: word forms, with their lemmas and features."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from unicodedata import normalize

from ecgc.diagnostics import Diagnostic
from ecgc.project.lines import Piece, malformed, split_lines
from ecgc.syntax.ast import Construction, Schema, Text

BLOCK = 1 << 15

Index = Mapping[str, Sequence[tuple[int, tuple[str, ...]]]]


@cache
def feature_key(features: str) -> str:
    """`Singular/PastTense` as a `.morph` table spells it: `PastTense,Singular`."""
    return ",".join(sorted(set(features.replace("/", " ").replace(",", " ").split())))


def spellings(definitions: Iterable[Schema | Construction]) -> Iterator[str]:
    """Every string that might be a lexical construction's spelling."""
    for definition in definitions:
        if isinstance(definition, Schema):
            constraints = [c for c in definition.body.constraints if "orth" in str(c.left)]
        else:
            constraints = list(definition.form.constraints) if definition.form else []
        yield from (c.right.value for c in constraints if isinstance(c.right, Text))


def split_forms(text: str) -> Iterator[list[str]]:
    """The words of each line."""
    lines = chain.from_iterable(map(split_lines, _blocks(normalize("NFC", text))))
    return map(str.split, lines)


def _blocks(text: str) -> Iterator[str]:
    """Runs of whole lines. Holding all the lines of a dictionary at once takes longer."""
    start = 0
    while (end := text.find("\n", start + BLOCK)) >= 0:
        yield text[start:end].removesuffix("\r")
        start = end + 1
    yield text[start:]


def index_forms(text: str) -> Index:
    """The lines that have each word. Those that are not well formed are under the empty word."""
    index = defaultdict(list)
    for line in enumerate(map(tuple, split_forms(text)), 1):
        _, words = line
        is_well_formed = len(words) > 1 and len(words) % 2 == 1
        for word in {words[0], *words[1::2]} if is_well_formed else [""]:
            index[word].append(line)
    return {word: tuple(lines) for word, lines in index.items()}  # the collector skips tuples


def read_forms(
    text: str,
    file: str,
    known: set[str],
    problems: list[Diagnostic],
    index: Index | None = None,
) -> Iterator[tuple[str, str, str]]:
    """The (form, lemma, key) triples of the lines whose form or some lemma is `known`.

    A caller that reads one text many times can pass what `index_forms` made of it.
    """
    lines: list[str] = []
    # A dictionary has tens of thousands of lines and a grammar wants few, so reject them cheaply.
    unknown, usual = known.isdisjoint, frozenset(range(3, 20, 2))
    candidates: Sequence[tuple[int, Sequence[str]]]
    if index:
        candidates = sorted({line for word in ("", *known) for line in index.get(word, ())})
    else:
        candidates = [
            (number, words)
            for number, words in enumerate(split_forms(text), 1)
            if not (len(words) in usual and unknown(words))
        ]
    for number, words in candidates:
        if not words or words[0].startswith("#"):
            continue
        form, lemmas, features = words[0], words[1::2], words[2::2]
        wanted = form in known or not unknown(lemmas)
        if not lemmas or len(lemmas) != len(features):
            lines = lines or split_lines(text)
            span = Piece(lines[number - 1], file, number).cut().span
            message = "expected `form lemma features [lemma features ...]`"
            problems.append(malformed(span, message, severity="error" if wanted else "warning"))
        elif wanted:
            for lemma, written in zip(lemmas, features, strict=True):
                yield form, lemma, feature_key(written)
