"""Analyses for the terminal: the construct tree, the semspec, and the frames."""

import json
from collections.abc import Iterable, Iterator, Sequence

from ecgc.analysis import Analysis, Construct, Node, Result, Semspec
from ecgc.analysis.frames import Characters, frames_of
from ecgc.features import role_name
from ecgc.render.layout import Layout
from ecgc.render.terminal import faint, inert, literal, strong, tag, type_name
from ecgc.text import is_punctuation

LIMITS = {
    "words": "the sentence has too many words",
    "time": "the search ran out of time",
    "size": "the search grew too large",
}


def result_text(result: Result, notes: Sequence[str] = ()) -> str:
    """What `ecgc analyze` prints. Each of the `notes` follows the analysis of its number."""
    parts = [strong(inert(result.text))]
    for number, analysis in enumerate(result.analyses, 1):
        kind = "analysis" if analysis.complete else "partial analysis"
        heading = faint(f"{kind} {number}, score {analysis.score:.2f}")
        parts.append(f"{heading}\n{analysis_text(analysis)}")
        parts += notes[number - 1 : number]
    trouble = trouble_text(result)
    if trouble:
        parts.append(trouble)
    return "\n\n".join(parts)


def trouble_text(result: Result) -> str | None:
    """Why a result has no analysis, or may lack some."""
    if result.limit:
        outcome = "there may be more or better analyses" if result else "no analysis"
        return f"{outcome}: {LIMITS[result.limit]}"
    if result:
        return None
    if result.unread:
        return f"no analysis: the grammar has no word {words_text(result, result.unread)}"
    if lacks_words(result):
        return "no analysis: the sentence has no words"
    guessed = words_text(result, result.guessed)
    return f"no analysis, even with guesses at {guessed}" if guessed else "no analysis"


def words_text(result: Result, positions: Iterable[int]) -> str:
    """Some words of a result, each once, for a message."""
    return ", ".join(dict.fromkeys(f"`{inert(result.words[at])}`" for at in positions))


def lacks_words(result: Result) -> bool:
    """Whether the sentence is empty, or is punctuation alone."""
    return all(map(is_punctuation, result.words))


def analysis_text(analysis: Analysis) -> str:
    """The construct tree with any skipped words, then the semspec, and then the frames."""
    lines = list(tree_lines(analysis.roots, analysis.words))
    if analysis.skipped:
        lines.append(
            faint("skipped: ") + inert(" ".join(analysis.words[i] for i in analysis.skipped))
        )
    meaning = list(semspec_lines(Semspec(analysis)))
    if meaning:
        lines += ["", *meaning]
    frames = list(frame_lines(analysis))
    if frames:
        lines += ["", *frames]
    return "\n".join(lines)


def frame_lines(analysis: Analysis) -> Iterator[str]:
    """A line for each frame that has a role. Roles that one phrase fills are named together."""

    def quoted(span: Characters) -> str:
        start, end = span
        words = " ".join(analysis.text[start:end].split())
        return literal(f'"{inert(words)}"')

    for frame in frames_of(analysis):
        names: dict[Characters, list[str]] = {}
        for role, span in sorted(frame.roles, key=lambda each: each.span):
            names.setdefault(span, []).append(inert(role))
        fillers = [f"{'/'.join(roles)} {quoted(span)}" for span, roles in names.items()]
        if fillers:
            yield f"{type_name(inert(frame.type))} {quoted(frame.span)}: {', '.join(fillers)}"


def tree_lines(roots: tuple[Construct, ...], words: tuple[str, ...]) -> Iterator[str]:
    """A line for each construct, with branches drawn to it. A lexical one shows its words."""
    stack = [(root, "", "") for root in reversed(roots)]
    while stack:
        construct, branch, indent = stack.pop()
        role = f"{inert(construct.role)}: " if construct.role and branch else ""
        line = f"{faint(branch)}{role}{type_name(inert(construct.name))}"
        covered = " ".join(words[construct.start : construct.end])
        yield line if construct.children else f"{line}  {literal(inert(covered))}"
        for position, child in enumerate(reversed(construct.children)):
            corner, rail = ("├─ ", "│  ") if position else ("└─ ", "   ")
            stack.append((child, indent + corner, indent + rail))


def semspec_lines(semspec: Semspec) -> Iterator[str]:
    """A semspec as an outline. A node that roles share is numbered, and spelled out once."""
    layout = Layout(semspec)
    structured = (node for node in layout.shared if semspec.nodes[node].value is None)
    tags = {node: tag(f"[{number}]") for number, node in enumerate(structured, 1)}
    stack = [(top, "", True, 0) for top in reversed(semspec.tops)]
    while stack:
        node, label, at_home, depth = stack.pop()
        parts = (label, tags.get(node), node_text(semspec.nodes[node]))
        yield "  " * depth + " ".join(filter(None, parts))
        for role, filler in reversed(semspec.roles[node].items()) if at_home else ():
            stack.append(
                (
                    filler,
                    f"{inert(role_name(role))}:",
                    layout.homes[filler] == (node, role),
                    depth + 1,
                )
            )


def node_text(node: Node) -> str:
    """A node's value in quotes, or else its type. It is empty for a node with neither."""
    if node.value is not None:
        return literal(inert(json.dumps(node.value, ensure_ascii=False)))
    return type_name(inert(node.type)) if node.type else ""
