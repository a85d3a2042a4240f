"""Assignments that overwrite, by ICSI's rules, what cannot have been meant to go."""

from collections.abc import Iterator

from ecgc.compiler.icsi.templates import Overwrite
from ecgc.diagnostics import Label
from ecgc.features import Origin
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject


@rule("overwritten-type", icsi=True)
def overwritten_types(subject: Subject) -> Iterator[Finding]:
    """An assignment gives a slot a type that is neither under nor above its declared one.

    ICSI's rules replace the type unchecked, so the slot then clashes with its declared type.

    Bad:
    ```grm
    schema Bird
    schema Tree
    schema Song roles singer: Bird
    general construction Sings
      meaning: Song constraints self.m.singer <-- Tree
    ```

    Good:
    ```grm
    schema Bird
    schema Wren subcase of Bird
    schema Song roles singer: Bird
    general construction Sings
      meaning: Song constraints self.m.singer <-- Wren
    ```
    """
    for (_, lost, winner), old, new in _overwrites(subject):
        if not _is_assignment(old):
            yield Finding(
                new.span,
                f"{winner.content} replaces the declared type {lost.content}, and is no kind of it",
                f"assign a subtype of {lost.content}, or widen the declaration",
                [Label(old.span, f"declared in `{old.owner}`")],
            )


@rule("lost-assignment", icsi=True)
def lost_assignments(subject: Subject) -> Iterator[Finding]:
    """An assignment is overwritten by one that is no more specific.

    That is a later one of the same definition, or one that comes from a parent or a schema and
    reaches the slot by another chain. To override it, write the chain just as it is written there.

    Bad:
    ```grm
    schema Song roles pitch constraints pitch <-- "high"
    general construction Croak
      meaning: Song
        evokes Song as song
        constraints
          song <--> self.m
          song.pitch <-- "low"
    ```

    Good:
    ```grm
    schema Song roles pitch constraints pitch <-- "high"
    general construction Croak
      meaning: Song
        constraints self.m.pitch <-- "low"
    ```
    """
    for (scope, lost, winner), old, new in _overwrites(subject):
        if _is_assignment(old) and _should_win(subject, scope.type, old, new):
            chain = new.text.split()[0]
            if subject.scopes.hierarchy.find("schema", new.owner) and new.owner != old.owner:
                chain = f"self.m.{chain.removeprefix('self.')}"
            hint = f"to override it, assign to `{chain}` in the meaning block"
            yield Finding(
                old.span,
                f"in `{scope.name}`, {lost.content} is overwritten by {winner.content}",
                "remove one of the two" if old.owner == new.owner else hint,
                [Label(new.span, f"this, from `{new.owner}`, is applied later")],
            )


def _overwrites(subject: Subject) -> Iterator[tuple[Overwrite, Origin, Origin]]:
    for overwrite in subject.icsi.overwrites:
        if overwrite.lost.origin and overwrite.winner.origin:
            yield overwrite, overwrite.lost.origin, overwrite.winner.origin


def _is_assignment(origin: Origin) -> bool:
    return any(f" {operator} " in origin.text for operator in ("<--", "<=", "#"))


def _should_win(subject: Subject, type: int, old: Origin, new: Origin) -> bool:
    """A construction should win over a schema, and a subcase over its ancestor."""

    def owner(origin: Origin) -> int | None:
        found = subject.scopes.hierarchy.find("construction", origin.owner)
        span = found and subject.scopes[found].definition.span
        inside = span and span.file == origin.span.file
        return found if span and inside and span.line <= origin.span.line <= span.end_line else None

    loser, winner = owner(old), owner(new)
    if loser is None:
        return winner is None and old.owner == new.owner
    return winner is None or subject.lattice.under(loser, winner)
