"""Results as the plain data of `--format json`, and as its text."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from ecgc.analysis import Analysis, Result
from ecgc.analysis.frames import frames_of
from ecgc.features.sets import SEPARATOR, role_name

Record = dict[str, Any]
T = TypeVar("T")

as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode

REMEMBERED = 8192
"""The text of so many kinds of node is kept."""


def result_record(result: Result) -> Record:
    """A sentence with its analyses."""
    analyses = [analysis_record(analysis) for analysis in result.analyses]
    return _result_heading(result) | {"analyses": analyses}


def analysis_record(analysis: Analysis) -> Record:
    """An analysis with its constructs, frames and nodes."""
    return _analysis_heading(analysis) | {
        "frames": [
            {"type": type, "span": span, "roles": [{"role": r, "span": s} for r, s in roles]}
            for type, span, roles, _ in frames_of(analysis)
        ],
        "nodes": [
            {"type": type, "value": value, "roles": _listed(roles)}
            for type, value, roles in analysis.nodes
        ],
    }


def _listed(roles: Mapping[str, T]) -> dict[str, T | list[T]]:
    """A repeated role has a list of its fillers."""
    listed: dict[str, Any] = {}
    for key, filler in roles.items():
        if SEPARATOR in key:
            listed.setdefault(role_name(key), []).append(filler)
        else:
            listed[key] = filler
    return listed


def _result_heading(result: Result) -> Record:
    return {
        "text": result.text,
        "ms": round(result.ms, 3),
        "words": result.words,
        "unknown": result.unknown,
        "guessed": result.guessed,
        "limit": result.limit,
    }


def _analysis_heading(analysis: Analysis) -> Record:
    return {
        "score": analysis.score,
        "complete": analysis.complete,
        **({"words": analysis.words} if analysis.is_cut else {}),
        "skipped": analysis.skipped,
        "constructs": [construct[:3] for construct in analysis.constructs],
    }


def result_json(result: Result) -> str:
    """The same as `as_json(result_record(result))`.

    Frames and nodes are most of the text, and making and encoding a record for each would take a
    fifth of a batch's time. So they are written from pieces that have been encoded before.
    """
    analyses = ", ".join(map(_analysis_json, result.analyses))
    return f'{as_json(_result_heading(result))[:-1]}, "analyses": [{analyses}]}}'


def _analysis_json(analysis: Analysis) -> str:
    heading = as_json(_analysis_heading(analysis))[:-1]
    return f'{heading}, "frames": [{_frames_json(analysis)}], "nodes": [{_nodes_json(analysis)}]}}'


def _frames_json(analysis: Analysis) -> str:
    frames = []
    for type, (start, end), roles, _ in frames_of(analysis):
        filled = [f'{{"role": {_name(role)}, "span": [{a}, {b}]}}' for role, (a, b) in roles]
        heading = f'"type": {_name(type)}, "span": [{start}, {end}]'
        frames.append(f'{{{heading}, "roles": [{", ".join(filled)}]}}')
    return ", ".join(frames)


def _nodes_json(analysis: Analysis) -> str:
    graph, names = analysis.graph, analysis.grammar.lattice.names
    forms = list(map(_node_form, [names[type] for type in graph.types], graph.values))
    fillers = []
    for node, arcs in enumerate(graph.arcs):
        if arcs:
            forms[node] = forms[node][:-2] + _roles_form(*arcs)
            for distance in arcs.values():
                fillers.append(node + distance)
    return ", ".join(forms) % tuple(fillers)


@lru_cache(REMEMBERED)
def _name(name: str) -> str:
    return as_json(name)


@lru_cache(REMEMBERED)
def _node_form(type: str, value: str | None) -> str:
    """The text of a node without roles, as a format for `%`."""
    type_text = _name(type) if type else "null"
    value_text = "null" if value is None else _name(value)
    return f'{{"type": {type_text}, "value": {value_text}, "roles": {{}}}}'.replace("%", "%%")


@lru_cache(REMEMBERED)
def _roles_form(*roles: str) -> str:
    """The end of a node's text, with `%d` for the number of each role's filler."""
    forms = []
    for role, filler in _listed(dict.fromkeys(roles, "%d")).items():
        form = filler if isinstance(filler, str) else f"[{', '.join(filler)}]"
        forms.append(f"{_name(role).replace('%', '%%')}: {form}")
    return ", ".join(forms) + "}}"
