"""What every learner is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ecgc.corpus import Context, InputToken
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.learning.inventory import Inventory, Prior
from ecgc.learning.inventory.changes import Changes
from ecgc.learning.inventory.soundness import write_sound_grammar
from ecgc.learning.inventory.writer import write_grammar

P = TypeVar("P")

Tracker = Callable[[Sequence[InputToken], str], Iterable[InputToken]]
"""Passes on the tokens of a pass with the given title, and may show progress meanwhile."""


def untracked(tokens: Sequence[InputToken], title: str) -> Iterable[InputToken]:
    """The tracker that shows nothing."""
    return tokens


class Task(NamedTuple):
    """A corpus and a prior to learn from, and ways to report on the learning."""

    tokens: Sequence[InputToken]
    prior: Prior
    seed: int
    track: Tracker
    parameters: object = None
    """Like the model's defaults in `PARAMETERS`, or None for those."""
    trace: Callable[[str], None] | None = None
    """Takes the lines of an account of the learning, with more of them if `detailed`."""
    detailed: bool = False
    checkpoint: "Checkpoint" = lambda _: None
    files: Mapping[str, str] = {}
    """The texts of the files that the parameters name, if they have been read already."""

    @property
    def corpus(self) -> Span:
        """The corpus's file, for a message that is about no one entry."""
        return Span(self.tokens[0].span.file if self.tokens else "<corpus>")

    def parameters_or(self, defaults: P) -> P:
        """The user's parameters for a model, if there are any."""
        return self.parameters if isinstance(self.parameters, type(defaults)) else defaults

    def scenes(self) -> list[Context]:
        """Those of all the tokens, candidates included."""
        return [context for token in self.tokens for context in token.contexts]

    def scene_concepts(self) -> set[str]:
        """The concepts that whole utterances are about."""
        return {each.items[top].concept for each in self.scenes() for top in each.scene[:1]}

    def outcome(
        self,
        inventory: Inventory,
        warnings: Iterable[Diagnostic] = (),
        omissions: Iterable[Diagnostic] = (),
    ) -> "Outcome":
        """Write an inventory into the prior, without what the prior's `ROOT` forbids."""
        if self.prior.grammar.root is not None:
            source, _, forbidden = write_sound_grammar(self.prior, inventory, self.corpus)
        else:
            source, forbidden = write_grammar(self.prior, inventory), []
        learned = tuple(entry.name for entry in inventory.learned())
        return Outcome(source, learned, (*warnings, *forbidden), tuple(omissions))


class Outcome(NamedTuple):
    """What a learner gives back."""

    source: str
    """A whole grammar."""
    learned: tuple[str, ...]
    """The names of its new constructions."""
    warnings: tuple[Diagnostic, ...]
    omissions: tuple[Diagnostic, ...] = ()
    """For each entry of the corpus that could not be represented, the place and the cause."""
    changes: Changes | None = None
    """What was done to the prior, if there is one and the model tells."""


Checkpoint = Callable[[Callable[[], Outcome]], None]
"""A model may call this whenever it could stop, with a function for its outcome so far."""


def has_contexts(tokens: Iterable[InputToken]) -> bool:
    """Whether a corpus says what is around its utterances, and not only what they mean."""
    return any(
        len(token.contexts) > 1 or any(c.participants or c.discourse for c in token.contexts)
        for token in tokens
    )


def omission(entry: Span, cause: str) -> Diagnostic:
    """Says why an entry of the corpus could not be represented."""
    return Diagnostic("unused-entry", cause, entry, "warning")


def unfit_corpus(model: str, complaint: str, span: Span, hint: str) -> InputError:
    """The error for a corpus that a model cannot learn from at all."""
    message = f"the model `{model}` {complaint}"
    return InputError(Diagnostic("unfit-corpus", message, span, hint=hint))
