"""The outcomes of suites, as text and as plain data."""

from collections.abc import Iterator
from textwrap import fill, indent

from click import style

from ecgc.meaning.differences import Difference
from ecgc.render.diagnostics import Sources, as_record, as_text
from ecgc.render.explanation import explanation_record, reasons_text
from ecgc.render.records import Record
from ecgc.render.terminal import counted, inert, strong
from ecgc.suites import Failure, Outcome, Report

DIFFERENCES_SHOWN = 20
UNUSED_SHOWN = 20


def outcome_text(outcome: Outcome, sources: Sources) -> str:
    """Each failure of a sentence, with the suite's line and the differences or explanation."""
    return "\n\n".join(_failure_text(failure, outcome, sources) for failure in outcome.failures)


def _failure_text(failure: Failure, outcome: Outcome, sources: Sources) -> str:
    details = list(map(_difference_text, failure.differences[:DIFFERENCES_SHOWN]))
    hidden = len(failure.differences) - DIFFERENCES_SHOWN
    if hidden > 0:
        details.append(f"and {hidden:,} more")
    if failure.explanation:
        details.append(reasons_text(failure.explanation, sources))
    if failure.diagnostic.span != outcome.case.span:
        details.insert(0, f'For "{inert(outcome.case.sentence)}"' + (":" if details else "."))
    return "\n".join([as_text(failure.diagnostic, sources), *(indent(d, "    ") for d in details)])


def _difference_text(difference: Difference) -> str:
    path, expected, found = (inert(part or "nothing") for part in difference)
    return f"{strong(path)}: expected {style(expected, 'green')}, found {style(found, 'red')}"


def report_text(report: Report, all_unused: bool = False) -> str:
    """The summary of a run: the constructions that went unused, and the counts."""
    return "\n".join([*_coverage(report, all_unused), _tally(report)])


def _coverage(report: Report, all_unused: bool) -> Iterator[str]:
    unused, total = report.unused, counted(len(report.constructions), "construction")
    if not report.outcomes or not report.constructions:
        return
    if not unused:
        yield "Every construction was used."
        return
    shown = unused if all_unused else unused[:UNUSED_SHOWN]
    more = "" if shown == unused else f", and {len(unused) - len(shown):,} more (see --unused)"
    yield f"No sentence used {len(unused):,} of {total}:"
    names = fill(inert(", ".join(shown)) + more, 96, break_on_hyphens=False, break_long_words=False)
    yield indent(names, "  ")


def _tally(report: Report) -> str:
    counts = _counts(report)
    parts = [f"{counts['passed']:,} passed", f"{counts['failed']:,} failed"]
    if counts["updated"]:
        parts.append(f"{counted(counts['updated'], 'snapshot')} written")
    if report.errors:
        parts.append(counted(len(report.errors), "error"))
    return style(", ".join(parts), "green" if report.passed else "red", bold=True)


def _counts(report: Report) -> dict[str, int]:
    passed = sum(outcome.passed for outcome in report.outcomes)
    updated = sum(outcome.updated for outcome in report.outcomes)
    return {"passed": passed, "failed": len(report.outcomes) - passed, "updated": updated}


def outcome_record(outcome: Outcome) -> Record:
    """The line that `ecgc test --format json` prints for a sentence, as plain data."""
    case = outcome.case
    return {
        "kind": "case",
        "file": case.span.file,
        "line": case.span.line,
        "text": case.sentence,
        "starred": case.starred,
        "passed": outcome.passed,
        "updated": outcome.updated,
        "ms": round(outcome.result.ms, 3),
        "failures": list(map(_failure_record, outcome.failures)),
    }


def _failure_record(failure: Failure) -> Record:
    return as_record(failure.diagnostic) | {
        "differences": [difference._asdict() for difference in failure.differences],
        "explanation": failure.explanation and explanation_record(failure.explanation),
    }


def report_record(report: Report) -> Record:
    """The last line that `ecgc test --format json` prints, as plain data."""
    return {
        "kind": "summary",
        **_counts(report),
        "errors": list(map(as_record, report.errors)),
        "constructions": len(report.constructions),
        "unused": report.unused,
    }
