"""What the models that learn from role-labelled sentences all do with an entry."""

from collections.abc import Iterable

from ecgc.corpus import InputToken
from ecgc.corpus.propositions import Proposition, proposition_of
from ecgc.learning.task import unfit_corpus
from ecgc.text import is_punctuation


def required_proposition(token: InputToken, model: str) -> Proposition:
    """An entry's verb and roles. Without them, it raises `InputError` in the name of a model."""
    proposition = proposition_of(token)
    if not proposition:
        complaint = "needs role-labelled sentences, and this entry has no `::spans`"
        hint = "give it a BabySRL file, or entries with `::spans`"
        raise unfit_corpus(model, complaint, token.span, hint)
    return proposition


def without_punctuation(words: Iterable[str]) -> tuple[str, ...]:
    """The words that a learned grammar needs, since the analyzer passes over the others."""
    return tuple(word for word in words if not is_punctuation(word))
