"""Explanations and profiles, as text and as plain data."""

from collections.abc import Iterator
from itertools import groupby, islice

from attrs import asdict

from ecgc.analysis.explanation import Explanation, Fault, Profile
from ecgc.analysis.explanation.explainer import UnknownWord
from ecgc.render.diagnostics import Sources, label_record
from ecgc.render.records import Record, analysis_record, result_record
from ecgc.render.terminal import faint, inert, literal, strong, type_name
from ecgc.render.text import LIMITS, lacks_words, tree_lines

PROFILE_ROWS = 15
NO_ANALYSIS = "The sentence has no analysis."


def explanation_text(explanation: Explanation, sources: Sources | None = None) -> str:
    """What `ecgc explain` prints. `sources` has the grammar's lines that it quotes."""
    return "\n\n".join(_paragraphs(explanation, sources or Sources()))


def reasons_text(explanation: Explanation, sources: Sources) -> str:
    """The same, to stand under a message that has already said if there is an analysis."""
    paragraphs = _paragraphs(explanation, sources)
    return "\n\n".join(each for each in paragraphs if each != strong(NO_ANALYSIS))


def _paragraphs(explanation: Explanation, sources: Sources) -> Iterator[str]:
    result, words = explanation.result, explanation.result.words
    covered = result.text_between
    if result.best:
        heading = f"The sentence has an analysis, with score {result.best.score:.2f}:"
        yield "\n".join([strong(heading), *tree_lines(result.best.roots, words)])
    elif lacks_words(result) and not result.limit:
        yield strong("The sentence has no analysis, since it has no words.")
    else:
        yield strong(NO_ANALYSIS)
    for unknown in explanation.unknown:
        near = " or ".join(f"`{word}`" for word in unknown.near)
        hint = f" Did you mean {near}?" if near else ""
        guess = ", and guesses at it" if unknown in explanation.guessed else ""
        yield inert(f"The grammar has no word `{unknown.word}`{guess}.{hint}{known_start(unknown)}")
    if explanation.pieces:
        lines = (f"  {_named(p.name, covered(p.start, p.end))}" for p in explanation.pieces)
        yield "\n".join([strong("The largest pieces:"), *lines])
    if explanation.expected and not explanation.faults and not explanation.limit:
        yield _expectation(explanation)
    by_construct = groupby(explanation.faults, lambda f: (f.construction, f.start, f.end))
    for (name, start, end), faults in by_construct:
        lines = (line for fault in faults for line in _fault_lines(fault, sources))
        yield "\n".join([f"{strong('Closest:')} {_named(name, covered(start, end))}", *lines])
    if explanation.limit:
        yield f"This is as far as it got: {LIMITS[explanation.limit]}."


def known_start(unknown: UnknownWord) -> str:
    """A sentence on the morphemes that an unknown word begins with, if it has any."""
    rest = unknown.word.removeprefix("".join(unknown.pieces))
    if not (unknown.pieces and rest):
        return ""
    pieces = " + ".join(f"`{piece}`" for piece in unknown.pieces)
    return f" It begins with {pieces}, and `{rest}` is left over."


def _expectation(explanation: Explanation) -> str:
    name, result = inert(f"`{explanation.expected}`"), explanation.result
    other, best = explanation.alternative, result.best
    if other and best:
        if other == best:
            return f"That analysis uses {name}."
        rank = "ties with it" if other.score == best.score else f"scores only {other.score:.2f}"
        if other.score > best.score:  # weights on concepts make the search approximate
            rank = f"scores {other.score:.2f}, but lies beyond where the search looked"
        heading = strong(f"The best analysis that uses {name} {rank}:")
        return "\n".join([heading, *tree_lines(other.roots, other.words)])
    if explanation.stranded:
        words = inert(result.text_between(*explanation.stranded))
        return f'{name} fits "{words}", but no construction over all the words can use it there.'
    return f"No word of the sentence can begin {name}."


def _named(construction: str, words: str) -> str:
    return f"{type_name(inert(construction))}  {literal(inert(words))}"


def _fault_lines(fault: Fault, sources: Sources) -> Iterator[str]:
    yield f"  {inert(fault.message)}"
    gutter = 2 + max((len(str(label.span.line)) for label in fault.labels), default=0)
    for label in fault.labels:
        yield from sources.excerpt(label.span, gutter, "^", "blue", label.message)


def explanation_record(explanation: Explanation) -> Record:
    """The record of the sentence's result, with the explanation's keys added."""
    alternative = explanation.alternative
    return result_record(explanation.result) | {
        "limit": explanation.limit,
        "near": {unknown.word: unknown.near for unknown in explanation.unknown},
        "pieces": [(piece.name, piece.start, piece.end) for piece in explanation.pieces],
        "faults": [
            asdict(fault, recurse=False) | {"labels": list(map(label_record, fault.labels))}
            for fault in explanation.faults
        ],
        "alternative": alternative and analysis_record(alternative),
        "stranded": explanation.stranded,
    }


def profile_text(profile: Profile) -> str:
    """A table of the constructions that took the most time."""
    rows = [
        f"{c.ms:8.2f} {c.edges:8,} {c.unifications:13,} {c.failures:8,}  {type_name(inert(name))}"
        for name, c in islice(profile.costs.items(), PROFILE_ROWS)
    ]
    heading = strong(f"{profile.ms:.1f} ms in all. The dearest constructions:")
    return "\n".join([heading, faint("      ms    edges  unifications   failed"), *rows])
