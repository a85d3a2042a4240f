"""Resolution maps and scores, as text and as the plain data of `--format json`."""

from collections.abc import Iterator

from attrs import asdict

from ecgc.analysis import Analysis, Semspec
from ecgc.analysis.context import Interpretation, Resolution, Scores
from ecgc.analysis.meanings import meaning_of
from ecgc.render.records import Record
from ecgc.render.terminal import faint, inert, literal, type_name
from ecgc.render.text import semspec_lines


def interpretation_text(found: Interpretation) -> str:
    """The resolution map and the resolved meaning, if there are any, and the scores."""
    parts = ["\n".join(_score_lines(found.scores))]
    resolution = found.resolution
    if resolution:
        meaning = [faint("resolved meaning"), *semspec_lines(Semspec(resolution.resolved))]
        parts = ["\n".join(_map_lines(resolution)), "\n".join(meaning), *parts]
    return "\n\n".join(parts)


def _map_lines(resolution: Resolution) -> Iterator[str]:
    resolver = resolution.resolver
    cut = "" if resolver.exhaustive else " (the search was cut short: there may be a better one)"
    yield faint(f"resolution map{cut}")
    for node in resolver.items:
        item = type_name(inert(resolver.analysis.nodes[node].type or ""))
        words = literal(inert(_words(resolver.analysis, node)))
        name = resolution.bindings.get(node)
        if name:
            image = inert(f"{name} / {resolver.context.context.items[name].concept}")
        else:
            image = faint("nothing")
        yield f"{item}{words} ⇒ {image}"


def _words(analysis: Analysis, node: int) -> str:
    """The last word that means a node, to tell it from others of its type."""
    for construct in reversed(analysis.constructs):
        if not construct.children and analysis.nodes[construct.node].roles.get("m") == node:
            return f" ({analysis.text_of(construct)})"
    return ""


def _score_lines(scores: Scores) -> Iterator[str]:
    resolved = ("precision", "recall", "meaning", "fm", "token")
    unresolved = ("value_density", "path_density", "unresolved_meaning", "unresolved")
    yield faint("scores")
    for name in ("constructional", "form", *(unresolved if scores.token is None else resolved)):
        yield f"{name.replace('_', ' '):<19}{getattr(scores, name):.3g}"


def interpretation_record(found: Interpretation) -> Record:
    """The keys `scores` and `resolution`, which are added to an analysis's record."""
    resolution = found.resolution
    if resolution is None:
        return {"scores": asdict(found.scores), "resolution": None}
    nodes, items = found.analysis.nodes, resolution.resolver.context.context.items
    bindings = [
        {"node": node, "type": nodes[node].type, "item": name, "concept": items[name].concept}
        for node, name in resolution.bindings.items()
    ]
    return {
        "scores": asdict(found.scores),
        "resolution": {
            "scene": found.scene,
            "map": bindings,
            "exhaustive": resolution.resolver.exhaustive,
            "meaning": meaning_of(resolution.resolved).to_penman(),
        },
    }
