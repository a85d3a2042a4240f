"""Who did what to whom, in the sentence's own words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ecgc.analysis.mentions import Mentions
from ecgc.analysis.results import Analysis, Construct
from ecgc.features import role_name

Characters = tuple[int, int]
"""Where some words start and end in the sentence, so that they are `text[start:end]`."""


class FrameRole(NamedTuple):
    """A role of a frame, with the place of the phrase that fills it."""

    role: str
    """The name of the role."""
    span: Characters
    """Where the phrase starts and ends among the characters of the sentence."""


class Frame(NamedTuple):
    """An instance of a schema, with the place of the words that evoke it."""

    type: str
    """The name of the schema."""
    span: Characters
    """Where those words start and end among the characters of the sentence."""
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
    roles = []
    for role, distance in arcs[node].items():
        filler = node + distance
        if filler in phrases:
            own = triggers.get(filler) is trigger
            phrase = None if own else mentions.phrase_beside(filler, trigger)
        elif filler in triggers and triggers[filler] is not trigger:
            phrase = _evoking_phrase(mentions, filler, trigger)
        elif arcs[filler]:
            phrase = _phrase_of_parts(arcs, mentions, node, filler)
        else:
            continue
        if phrase:
            roles.append(FrameRole(role_name(role), analysis.characters(phrase)))
    return tuple(roles)


def _evoking_phrase(mentions: Mentions, filler: int, trigger: Construct) -> Construct | None:
    """For a filler that no phrase means but a word evokes, as a preposition may evoke a path."""
    word = mentions.triggers[filler]
    pole = mentions.poles[word.node]
    if pole is not None:
        return mentions.phrase_beside(pole, trigger)
    return word if word.end <= trigger.start or trigger.end <= word.start else None


def _phrase_of_parts(
    arcs: Sequence[Mapping[str, int]], mentions: Mentions, node: int, filler: int
) -> Construct | None:
    """For a filler of which only parts are spoken, as the goal of the path is in "ran home".

    Parts that have a role of their own in the frame do not count. If others stand on both sides of
    the frame's words, those that follow are taken.
    """
    trigger, phrases = mentions.triggers[node], []
    for distance in arcs[filler].values():
        part = filler + distance
        if (
            part in mentions.phrases
            and part - node not in arcs[node].values()
            and mentions.triggers.get(part) is not trigger
        ):
            phrase = mentions.phrase_beside(part, trigger)
            if phrase:
                phrases.append(phrase)
    if not phrases:
        return None
    phrases = [phrase for phrase in phrases if phrase.start >= trigger.end] or phrases
    start, end = min(each.start for each in phrases), max(each.end for each in phrases)
    return phrases[0]._replace(start=start, end=end)
