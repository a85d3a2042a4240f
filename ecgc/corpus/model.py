"""What a corpus holds: input tokens, each an utterance in a context."""

from collections import Counter
from collections.abc import Iterable, Mapping

from attrs import field, frozen

from ecgc.diagnostics import Span
from ecgc.meaning import Meaning, Role
from ecgc.meaning.entries import Source


@frozen
class Context(Meaning):
    """A meaning whose tops are a scene, with who and what else is present.

    Its items come as they are written: outer ones first.
    """

    participants: tuple[str, ...] = field(default=(), kw_only=True)
    discourse: str | None = field(default=None, kw_only=True)
    source: Source = field(default=Source("<generated>", 1, ""), eq=False, repr=False, kw_only=True)

    def __hash__(self) -> int:
        return Meaning.__hash__(self)

    @property
    def scene(self) -> tuple[str, ...]:
        """The variables of the salient events and relations."""
        return self.tops

    def without_surroundings(self) -> Meaning:
        """The scene alone. Participants and the discourse space stay if it leads to them."""
        around = self.reach([*self.participants, *filter(None, [self.discourse])])
        others = [node for node in self.items if node not in around]
        return self.part(self.reach([*self.scene, *others]))


@frozen
class InputToken:
    """An entry of a corpus."""

    utterance: str | None
    contexts: tuple[Context, ...]
    """One for each candidate scene."""
    metadata: Mapping[str, str]
    span: Span = field(eq=False, repr=False)


def distinct(roles: Iterable[Role]) -> tuple[Role, ...]:
    """A role has one filler, so a name that comes again is numbered: `advmod`, `advmod-2`."""
    seen: Counter[str] = Counter()
    numbered = []
    for role in roles:
        seen[role.name] += 1
        times = seen[role.name]
        numbered.append(role._replace(name=f"{role.name}-{times}") if times > 1 else role)
    return tuple(numbered)
