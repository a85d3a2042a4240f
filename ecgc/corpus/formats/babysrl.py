"""BabySRL, as CHILDES-SRL has it: the verb's place, the words, and a BIO tag for each word.

1 she found a shell . ||| B-ARG0 B-V B-ARG1 I-ARG1 O
"""

import re
from collections.abc import Iterable, Iterator

from ecgc.corpus import writing
from ecgc.corpus.formats.terms import noting
from ecgc.corpus.model import Context, InputToken
from ecgc.corpus.propositions import VERB, Labelled, Proposition
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.meaning.entries import Source, malformed

ROW = re.compile(r"\s*([0-9]{1,9})\s(.*\s)\|\|\|\s(.*)")
_HINT = "a line is the verb's place, the words, `|||` and a tag for each word"


def tokens(lines: Iterable[str], file: str) -> Iterator[InputToken]:
    """An entry for each row, so a sentence comes once for each of its verbs."""
    problems: list[Diagnostic] = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            with noting(problems):
                span = Span.of_line(file, number, line)
                said = _proposition(line, span)
                metadata = said.metadata()
                context = Context(said.items(), ("x0",), source=Source(file, number, line))
                yield InputToken(metadata["snt"], (context,), metadata, span)
    if problems:
        raise InputError(*problems)


def entries(lines: Iterable[str], file: str) -> Iterator[str]:
    """Each row as the text of a corpus entry. After the last, `InputError` reports bad rows."""
    return map(writing.token_entry, tokens(lines, file))


def _proposition(line: str, span: Span) -> Proposition:
    row = ROW.fullmatch(line)
    if not row:
        raise malformed("this line is not a row of BabySRL", span, _HINT)
    place, words, tags = int(row[1]), tuple(row[2].split()), row[3].split()
    if len(words) != len(tags):
        message = f"the words number {len(words)} and the tags {len(tags)}"
        raise malformed(message, span, _HINT)
    spans = _spans(tags, span)
    if [start for role, start, _ in spans if role == VERB] != [place]:
        raise malformed(f"the tag `B-{VERB}` must stand once, at place {place} from 0", span)
    return Proposition(words, spans)


def _spans(tags: list[str], span: Span) -> tuple[Labelled, ...]:
    spans: list[Labelled] = []
    for place, tag in enumerate(tags):
        kind, _, role = tag.partition("-")
        if kind == "B" and role:
            spans.append(Labelled(role, place, place + 1))
        elif kind == "I" and spans and (spans[-1].role, spans[-1].end) == (role, place):
            spans[-1] = spans[-1]._replace(end=place + 1)
        elif tag != "O":
            hint = "a phrase is `B-ROLE` and then any `I-ROLE`; other words are `O`"
            raise malformed(f"the tag `{tag}` cannot stand at place {place}", span, hint)
    return tuple(spans)
