"""Results as the plain data of `--format json`."""

from typing import Any

from ecgc.analysis import Analysis, Result
from ecgc.analysis.frames import frames_of
from ecgc.compiler import Construction, Grammar, Schema

Record = dict[str, Any]


def result_record(result: Result) -> Record:
    return {
        "text": result.text,
        "ms": round(result.ms, 3),
        "words": result.words,
        "unknown": result.unknown,
        "limit": result.limit,
        "analyses": [analysis_record(analysis) for analysis in result.analyses],
    }


def analysis_record(analysis: Analysis) -> Record:
    return {
        "score": analysis.score,
        "complete": analysis.complete,
        "skipped": analysis.skipped,
        "constructs": [construct[:3] for construct in analysis.constructs],
        "frames": [
            {"type": type, "span": span, "roles": [{"role": r, "span": s} for r, s in roles]}
            for type, span, roles, _ in frames_of(analysis)
        ],
        "nodes": [{"type": t, "value": v, "roles": roles} for t, v, roles in analysis.nodes],
    }


def type_record(grammar: Grammar, definition: Schema | Construction) -> Record:
    if isinstance(definition, Schema):
        kind, members = definition.kind, tuple(definition.members.values())
    else:
        kind = "general construction" if definition.general else "construction"
        members = definition.constituents
    names = grammar.lattice.names
    return {
        "kind": kind,
        "name": definition.name,
        "parents": sorted(definition.parents),
        "members": {member.name: names[member.type] or None for member in sorted(members)},
    }
