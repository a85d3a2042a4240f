"""Role-labelled sentences: a verb, and the stretches of words that fill its roles."""

import re
from typing import NamedTuple

from ecgc.corpus.model import InputToken, distinct
from ecgc.meaning import Item, Role
from ecgc.meaning.entries import malformed

VERB = "V"
SPANS = "spans"
"""The key of the metadata that says which words fill which role."""

_SPAN = re.compile(r"(\S+):([0-9]{1,9})-([0-9]{1,9})")
_HINT = "spans count words from 0, do not overlap, and have one verb: `A0:0-1 V:1-2 A1:2-4`"


class Labelled(NamedTuple):
    """The words from `start` up to `end`, counted from 0."""

    role: str
    start: int
    end: int


class Proposition(NamedTuple):
    """A sentence with one verb, and the stretches of its words that fill the verb's roles."""

    words: tuple[str, ...]
    spans: tuple[Labelled, ...]
    """In the order of the sentence. Exactly one has the role `VERB`."""

    @property
    def verb_span(self) -> Labelled:
        """The one span that has the role `VERB`."""
        return next(span for span in self.spans if span.role == VERB)

    @property
    def verb(self) -> str:
        """As it was said, not as a lemma."""
        return self.head(self.verb_span)

    @property
    def arguments(self) -> tuple[Labelled, ...]:
        """All the spans but the verb's."""
        return tuple(span for span in self.spans if span.role != VERB)

    def phrase(self, span: Labelled) -> tuple[str, ...]:
        """The words that a span covers."""
        return self.words[span.start : span.end]

    def head(self, span: Labelled) -> str:
        """Heads are not labelled, so this is a verb's first word and any other phrase's last."""
        return self.words[span.start if span.role == VERB else span.end - 1]

    def metadata(self) -> dict[str, str]:
        """The values of the `::snt` and `::spans` lines, which `proposition_of` reads back."""
        spans = " ".join(f"{role}:{start}-{end}" for role, start, end in self.spans)
        return {"snt": " ".join(self.words), SPANS: spans}

    def items(self) -> dict[str, Item]:
        """The scene: the verb, with the head of each phrase in its role."""
        fillers = {f"x{number}": span for number, span in enumerate(self.arguments, 1)}
        roles = distinct(Role(span.role.lower(), node) for node, span in fillers.items())
        heads = {node: Item(self.head(span), ()) for node, span in fillers.items()}
        return {"x0": Item(self.verb, roles), **heads}


def concepts_of(token: InputToken) -> dict[str, str]:
    """Of the scene's top and of its roles' fillers, by the spans' roles in lower case."""
    context = token.contexts[0]
    if not context.scene:
        return {}
    concept, roles = context.items[context.scene[0]]
    fillers = {r.name.lower(): context.items[r.filler].concept for r in roles if not r.constant}
    return fillers | {VERB.lower(): concept}


def proposition_of(token: InputToken) -> Proposition | None:
    """The roles that an entry's `::spans` line gives. None without that or a sentence."""
    if token.utterance is None or SPANS not in token.metadata:
        return None
    words, spans = tuple(token.utterance.split()), []
    for text in token.metadata[SPANS].split():
        found = _SPAN.fullmatch(text)
        if not found:
            raise malformed(f"`{text}` is not a labelled span", token.span, _HINT)
        spans.append(Labelled(found[1], int(found[2]), int(found[3])))
    spans.sort(key=lambda span: span.start)
    limits = [*(span.start for span in spans[1:]), len(words)]
    if sum(span.role == VERB for span in spans) != 1:
        raise malformed(f"exactly one of this entry's spans must be `{VERB}`", token.span, _HINT)
    if not all(s.start < s.end <= limit for s, limit in zip(spans, limits, strict=True)):
        raise malformed("this entry's spans do not fit its sentence", token.span, _HINT)
    return Proposition(words, tuple(spans))
