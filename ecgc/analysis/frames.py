"""Who did what to whom, in the sentence's own words."""

from typing import NamedTuple

from ecgc.analysis.mentions import Mentions
from ecgc.analysis.results import Analysis, Construct

Characters = tuple[int, int]
"""Where some words start and end in the sentence, so that they are `text[start:end]`."""


class FrameRole(NamedTuple):
    """A role of a frame, with the place of the phrase that fills it."""

    role: str
    span: Characters


class Frame(NamedTuple):
    """An instance of a schema, with the place of the words that evoke it."""

    type: str
    span: Characters
    roles: tuple[FrameRole, ...]
    """Those that other words of the sentence fill."""
    node: int
    """Its number in the analysis's `nodes`."""


def frames_of(analysis: Analysis) -> list[Frame]:
    """One for each instance that words evoke, in the order of those words."""
    mentions = Mentions(analysis)
    types, names = analysis.graph.types, analysis.grammar.lattice.names
    frames = [
        Frame(
            names[types[node]],
            analysis.characters(trigger),
            _roles(analysis, mentions, node, trigger),
            node,
        )
        for node, trigger in mentions.triggers.items()
        if types[node]
    ]
    # Of those on one word, what is nearer to the root comes first: a scene before its means.
    frames.sort(key=lambda frame: (frame.span, frame.node in mentions.borrowed, frame.node))
    return frames


def _roles(
    analysis: Analysis, mentions: Mentions, node: int, trigger: Construct
) -> tuple[FrameRole, ...]:
    arcs, phrases, triggers = analysis.graph.arcs, mentions.phrases, mentions.triggers
    roles, unspoken = [], []
    for role, distance in arcs[node].items():
        filler = node + distance
        phrase = None
        if filler in phrases:
            if triggers.get(filler) is not trigger:
                phrase = mentions.phrase_beside(filler, trigger)
        elif filler in triggers and triggers[filler] is not trigger:
            # No phrase means it, but a word evokes it, as a preposition may evoke a path.
            phrase = triggers[filler]
            pole = mentions.poles.get(phrase.node)
            phrase = phrase if pole is None else mentions.phrase_beside(pole, trigger)
        elif arcs[filler]:
            unspoken.append((role, filler))
        if phrase:
            roles.append(FrameRole(role, analysis.characters(phrase)))
    for role, filler in unspoken:
        span = _span_of_parts(analysis, mentions, node, filler)
        if span:
            roles.append(FrameRole(role, span))
    return tuple(roles)


def _span_of_parts(
    analysis: Analysis, mentions: Mentions, node: int, filler: int
) -> Characters | None:
    """Where only the parts of a role's filler are spoken, as the goal of the path in "ran home".

    Parts that have a role of their own in the frame do not count.
    """
    arcs, trigger = analysis.graph.arcs, mentions.triggers[node]
    phrases = []
    for distance in arcs[filler].values():
        part = filler + distance
        if (
            part in mentions.phrases
            and part - node not in arcs[node].values()
            and mentions.triggers.get(part) is not trigger
        ):
            phrases.append(mentions.phrase_beside(part, trigger))
    spans = [analysis.characters(phrase) for phrase in phrases if phrase]
    if not spans:
        return None
    start, end = min(spans)[0], max(end for _, end in spans)
    return max(spans) if start < analysis.characters(trigger)[0] < end else (start, end)
