"""What has changed between two versions of a grammar, as text and as plain data."""

from collections.abc import Iterator

from ecgc.render.records import Record
from ecgc.render.terminal import counted, faint, inert, strong
from ecgc.suites.comparing import CHANGE_KINDS, MOST_COUNTED, Change, Comparison, Reading

DIFFERENCES_SHOWN = 5


def comparison_text(comparison: Comparison) -> str:
    """The sentences under each kind of change, and a line that counts them."""
    lines = []
    for kind in CHANGE_KINDS:
        changes = comparison.of_kind(kind)
        if changes:
            lines.append(strong(kind.capitalize()))
        for change in changes:
            case = change.case
            place = faint(inert(f"{case.span.file}:{case.span.line}"))
            lines.append(f"  {'* ' if case.starred else ''}{inert(case.sentence)}  {place}")
            lines += (f"    {inert(detail)}" for detail in details(change))
    return "\n".join([*lines, strong(summary(comparison))])


def summary(comparison: Comparison) -> str:
    """How many sentences have changed in each way."""
    counts = ((len(comparison.of_kind(kind)), kind) for kind in CHANGE_KINDS)
    changed = ", ".join(f"{count:,} {kind}" for count, kind in counts if count)
    return f"Of {counted(comparison.sentences, 'sentence')}: {changed or 'no change'}"


def details(change: Change) -> Iterator[str]:
    """The lines that say how a sentence has changed."""
    before, after = change.before, change.after
    for path, old, new in change.differences[:DIFFERENCES_SHOWN]:
        yield f"{path}: was {old or 'nothing'}, is now {new or 'nothing'}"
    if len(change.differences) > DIFFERENCES_SHOWN:
        yield f"and {len(change.differences) - DIFFERENCES_SHOWN:,} more"
    if change.kind in ("more ambiguous", "less ambiguous"):
        yield f"from {_analyses(before)} to {_analyses(after)}"
    if change.kind == "slower":
        yield f"from {before.steps:,} to {after.steps:,} steps, which now take {after.ms:.0f} ms"


def _analyses(reading: Reading) -> str:
    more = " or more" if reading.analyses == MOST_COUNTED else ""
    return counted(reading.analyses, "analysis", "analyses") + more


def change_record(change: Change) -> Record:
    """The line that `ecgc test --against --format json` prints for a change."""
    case = change.case
    return {
        "kind": "change",
        "change": change.kind,
        "file": case.span.file,
        "line": case.span.line,
        "text": case.sentence,
        "starred": case.starred,
        "before": _reading_record(change.before),
        "after": _reading_record(change.after),
        "differences": [
            {"path": path, "before": old, "after": new} for path, old, new in change.differences
        ],
    }


def _reading_record(reading: Reading) -> Record:
    return {"analyses": reading.analyses, "steps": reading.steps, "ms": round(reading.ms, 3)}
