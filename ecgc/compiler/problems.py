"""Collecting the compiler's diagnostics, one for each mistake."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import islice

from attrs import evolve

from ecgc.diagnostics import Diagnostic, Edit, Label, Severity, Span, Suggestion
from ecgc.features import Clash, Origin

LABELS_SHOWN = 3


def listed(names: Collection[str], most: int = 3) -> str:
    """Some names for a message: `a`, `b`, `c` and 4 more."""
    shown = [f"`{name}`" for name in islice(names, most)]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))


class Problems:
    """The diagnostics of one compilation. A mistake that many subcases inherit is kept once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, Span], dict[str, Diagnostic]] = defaultdict(dict)

    def report(
        self,
        code: str,
        message: str,
        span: Span,
        *labels: Label,
        hint: str | None = None,
        severity: Severity = "error",
        fix: Iterable[Edit] = (),
        suggestions: Iterable[Suggestion] = (),
    ) -> None:
        """Make a diagnostic from its parts, and `add` it."""
        self.add(
            Diagnostic(code, message, span, severity, labels, hint, tuple(fix), tuple(suggestions))
        )

    def add(self, diagnostic: Diagnostic) -> None:
        """Keep a diagnostic, unless the same has been said of the same place."""
        self._found[diagnostic.code, diagnostic.span].setdefault(diagnostic.message, diagnostic)

    def add_label(self, code: str, span: Span, label: Label) -> None:
        """Point to one more place from what has been reported at `span`."""
        found = self._found[code, span]
        for message, old in found.items():
            if label.span != span and label not in old.labels and len(old.labels) <= LABELS_SHOWN:
                found[message] = evolve(old, labels=(*old.labels, label))

    def report_clash(
        self, clash: Clash, constraint: Origin, definition: Origin, hint: str | None = None
    ) -> None:
        """Blame the part of a clash that stands in the definition itself, if any does."""
        sides = (clash.receiver, clash.giver)
        involved = [constraint, *(side.origin for side in sides if side.origin)]
        primary = next((o for o in involved if o.owner == definition.owner), definition)
        labels = [
            Label(side.origin.span, f"{side.content} comes from `{side.origin.owner}`")
            for side in sides
            if side.origin and side.origin != primary
        ]
        if constraint not in (primary, definition, *(side.origin for side in sides)):
            labels.append(Label(constraint.span, f"inherited from `{constraint.owner}`"))
        place = ".".join(clash.path) or "self"
        message = (
            f"in `{definition.owner}`, `{place}` cannot be both "
            f"{clash.receiver.content} and {clash.giver.content}"
        )
        self.report("clash", message, primary.span, *labels, hint=hint)

    def all(self) -> list[Diagnostic]:
        """The diagnostics so far, in the order in which their places were first reported."""
        return [diagnostic for found in self._found.values() for diagnostic in found.values()]

    def copy(self) -> "Problems":
        """The same problems, in a collection of their own."""
        twin = Problems()
        twin._found.update({key: dict(found) for key, found in self._found.items()})
        return twin

    def clear(self) -> None:
        """Forget what has been reported, so that the same can be reported again."""
        self._found.clear()


def report_not_at_icsi(problems: Problems, notation: str, span: Span) -> None:
    """A grammar that follows ICSI's rules uses notation that only the native rules have."""
    message = f"ICSI's rules have no `{notation}`"
    hint = "it works in a grammar that is not opened through a .prefs file"
    problems.report("bad-constraint", message, span, hint=hint)
