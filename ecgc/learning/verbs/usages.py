"""The models' input: a verb, a syntactic frame and semantic features, from labelled sentences."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ecgc.corpus import InputToken
from ecgc.corpus.propositions import VERB, Labelled, Proposition, concepts_of
from ecgc.diagnostics import Span
from ecgc.learning.labelled import required_proposition
from ecgc.learning.task import Task, unfit_corpus
from ecgc.learning.verbs.knowledge import Features, Knowledge
from ecgc.text import fold

NP, PP, CLAUSE = "NP", "PP", "S"

Frame = tuple[str, ...]
"""The kinds of a verb's arguments, without its subject."""


class Usage(NamedTuple):
    """A lemma as it was heard once: in a frame, and with semantic features."""

    verb: str
    frame: Frame
    features: Features


class Sentence(NamedTuple):
    """A role-labelled sentence, with the usage of its verb."""

    said: Proposition
    kinds: Mapping[Labelled, str]
    """Of the arguments that count in a frame, the subject among them."""
    usage: Usage
    """A verb that the file lacks is its own lemma, without features."""
    concepts: Mapping[str, str]
    """What the scene has for each role, by its name in lower case."""

    def concept(self, span: Labelled) -> str:
        """What a labelled phrase means: the scene's concept for it, or else its head word."""
        is_only = [each.role for each in self.said.spans].count(span.role) == 1
        return (is_only and self.concepts.get(span.role.lower())) or self.said.head(span)


def label(frame: Frame) -> str:
    """A frame as text: `V NP PP`."""
    return " ".join((VERB, *frame))


def sentences_of(task: Task, knowledge: Knowledge, model: str) -> list[Sentence]:
    """Those of a task's corpus. One that the model does not fit raises `InputError`."""
    return read_sentences(list(task.track(task.tokens, "Reading")), knowledge, model)


def read_sentences(
    tokens: Sequence[InputToken], knowledge: Knowledge, model: str
) -> list[Sentence]:
    """One sentence for each token. A corpus that the model does not fit raises `InputError`."""

    propositions, predicates = [], defaultdict(set)
    for token in tokens:
        said = required_proposition(token, model)
        propositions.append(said)
        predicates[said.words].add(said.verb_span.start)
    lemmas = {fold(form): name for name, verb in knowledge.verbs.items() for form in verb.forms}
    sentences = [
        Sentence(said, *_usage(said, predicates[said.words], lemmas, knowledge), concepts_of(token))
        for said, token in zip(propositions, tokens, strict=True)
    ]
    corpus = Span(tokens[0].span.file)
    hint = f'name a file that fits it with `--parameters`, as `verbs = "FILE"` under `[{model}]`'
    if not known_usages(sentences, knowledge):
        complaint = "has features for none of the verbs that it is to learn from"
        raise unfit_corpus(model, complaint, corpus, hint)
    if not any(sentence.kinds for sentence in sentences):
        roles = ", ".join(sorted(knowledge.roles))
        raise unfit_corpus(model, f"finds none of its roles in this corpus: {roles}", corpus, hint)
    return sentences


def known_usages(sentences: Sequence[Sentence], knowledge: Knowledge) -> list[Usage]:
    """The usages of the verbs that the file has."""
    return [each.usage for each in sentences if each.usage.verb in knowledge.verbs]


def _usage(
    said: Proposition, predicates: Collection[int], lemmas: Mapping[str, str], knowledge: Knowledge
) -> tuple[dict[Labelled, str], Usage]:
    """The kinds of a verb's arguments, and the usage that they make."""

    def kind(span: Labelled) -> str:
        first = fold(said.words[span.start])
        if any(span.start <= place < span.end for place in predicates):
            return CLAUSE
        if first in knowledge.markers:
            return f"{first} {NP}"
        return PP if first in knowledge.obliques else NP

    kinds = {span: kind(span) for span in said.arguments if span.role.lower() in knowledge.roles}
    agents = [span for span in kinds if span.role.lower() in knowledge.agents]
    early = [s for s in kinds if kinds[s] == NP and s.start < said.verb_span.start]
    subject = next(reversed(agents or early), None)
    frame = _frame([kind for span, kind in kinds.items() if span != subject])
    lemma, features = lemmas.get(fold(said.verb), fold(said.verb)), Features()
    verb = knowledge.verbs.get(lemma)
    if verb:
        features = verb.agentless if subject and not agents else verb.features
    return kinds, Usage(lemma, frame, features)


def _frame(kinds: Sequence[str]) -> Frame:
    """A fronted argument counts as if in its place. Without an object, a marked one is a PP."""
    objects, clauses = ([kind for kind in kinds if kind == each] for each in (NP, CLAUSE))
    obliques = {kind if objects else PP for kind in kinds if kind not in (NP, CLAUSE)}
    return *objects, *sorted(obliques), *clauses
