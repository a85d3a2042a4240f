"""Why a meaning has no sentence."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ecgc.diagnostics import did_you_mean
from ecgc.features import UNTYPED, Graph, bits, role_name
from ecgc.generation.chart import Chart
from ecgc.generation.phrases import Phrase
from ecgc.generation.repeats import with_members_as_roles
from ecgc.generation.target import Target
from ecgc.meaning import spelling

MOST_SHOWN = 3

MeaningPart = tuple[int, str | None]
"""A node of the target with one of its roles, or with None for its concept."""


class UnexpressedPart(NamedTuple):
    """A part of the meaning that could not be expressed."""

    variable: str
    role: str | None
    """None for the variable's concept."""
    message: str


def unknown_parts(target: Target) -> Iterator[UnexpressedPart]:
    """What no meaning of this grammar can have, so that there is no need to search."""
    index, roles = target.index, target.index.roles
    for variable, (concept, _) in target.meaning.items.items():
        if not index.types[concept] and concept not in index.values:
            hint = did_you_mean(concept, index.concepts)
            yield UnexpressedPart(
                variable, None, _hinted(f"the grammar has no type `{concept}`", hint)
            )
    for place, (variable, item) in enumerate(target.meaning.items.items()):
        for role, fillers in Counter(each.name for each in dict.fromkeys(item.roles)).items():
            if fillers > 1 and not index.repeats(item.concept, role):
                yield UnexpressedPart(variable, role, f"`{variable}` has two fillers for `:{role}`")
            if role not in roles and role not in target.options[place]:
                hint = did_you_mean(role, roles)
                yield UnexpressedPart(
                    variable, role, _hinted(f"the grammar has no role `{role}`", hint)
                )


def unsaid_parts(target: Target, chart: Chart, closest: Phrase | None) -> Iterator[UnexpressedPart]:
    """What no construct says; or, if each part is said somewhere, what the closest leaves out."""
    wanted: list[MeaningPart] = [(place, None) for place in range(target.size)]
    wanted += [(holder, role) for holder, roles in enumerate(target.required) for role in roles]
    said = set().union(*(expressed_parts(target, phrase) for phrase in chart.constructs))
    reason = "nothing that fits the rest of the meaning says"
    if closest and said.issuperset(wanted):
        said, reason = expressed_parts(target, closest), "the closest phrase leaves out"
    for place, role in wanted:
        # A node that is not said at all takes its roles with it.
        ends = [place, target.roles[place][role]] if role else []
        if (place, role) in said or any((n, None) not in said for n in ends if n < target.size):
            continue
        text = f"({target.variables[place]} / {spelling.concept(target.labels[place])}"
        if role:
            filler = target.roles[place][role]
            label = target.labels[filler]
            shown = target.variables[filler] if filler < target.size else spelling.constant(label)
            text += f" :{spelling.role(role_name(role))} {shown}"
        hint = _by_arithmetic(target, role) if role else _excess_of_words(target, place)
        message = _hinted(f"{reason} `{text})`", hint)
        yield UnexpressedPart(target.variables[place], role and role_name(role), message)


def expressed_parts(target: Target, phrase: Phrase) -> set[MeaningPart]:
    """The concepts and roles of the target that a phrase expresses."""
    shape = phrase.said.shape
    graph = shape.graph
    said: set[MeaningPart] = {
        (place, role) for place in bits(phrase.said.closed) for role in (None, *target.roles[place])
    }
    named = {
        node: place
        for node, place in shape.anchors.items()
        if place >= 0 and target.is_named(graph.types[node], graph.values[node], place)
    }
    for node, place in named.items():
        if place < target.size:
            said.add((place, None))
            roles = with_members_as_roles(graph, node, target.index.sets)
            said.update((place, role) for role, to in roles.items() if to in named)
    return said


def _by_arithmetic(target: Target, role: str) -> str | None:
    """If a construction could say a role, were it not for its calculation, which one."""
    grammar = target.index.grammar
    phrases = (grammar.constructions[type] for type in grammar.slots.first)
    for construction in (*phrases, *grammar.lexicon.spelled.patterned):
        if any(each.result[-1] == role for each in construction.calculations):
            return f"`{construction.name}` calculates that, and cannot do so backwards"
    return None


def _excess_of_words(target: Target, place: int) -> str | None:
    """If all the words for a concept say too much, what one of them says."""
    words = target.index.words_for(target.labels[place])
    excesses = [(_excess(target, reading.graph, place), word) for reading, word in words]
    if not excesses or not all(excess for excess, _ in excesses):
        return None
    excess, word = min(excesses, key=lambda pair: len(pair[0]))
    return f'"{word}" also says {", ".join(excess[:MOST_SHOWN])}'


def _excess(target: Target, graph: Graph, top: int) -> list[str]:
    index, found = target.index, []
    pole = graph.roles(0)["m"]
    pending: list[tuple[int, int | None, str]] = [(pole, top, "")]
    seen: dict[int, int | None] = {pole: top}
    for node, place, path in pending:
        type, value = graph.types[node], graph.values[node]
        label = None if place is None else target.labels[place]
        if value is not None:
            if value != label:
                found.append(f"`{path}{spelling.constant(value)}`")
        elif type != UNTYPED:
            fits = index.grows_into[type, label] if label else index.quiet[type]
            if not fits:
                found.append(f"`{path}{index.grammar.lattice.names[type]}`")
        for role, filler in graph.roles(node).items():
            if graph.types[filler] in index.sets:
                continue
            below = None if place is None else target.roles[place].get(role)
            longer = f"{path}:{spelling.role(role)} "
            same = seen.get(filler)
            if filler not in seen:
                seen[filler] = below
                pending.append((filler, below, longer))
            elif same is not None and same != below and same < target.size:
                found.append(f"`{longer}{target.variables[same]}`")
    return found


def _hinted(message: str, hint: str | None) -> str:
    return f"{message}; {hint}" if hint else message
