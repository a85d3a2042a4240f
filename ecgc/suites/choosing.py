"""Telling a sentence's analyses apart by a few differences, as in treebanking by discriminants."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from math import exp
from typing import Generic, Literal, NamedTuple, TypeVar, get_args

from attrs import evolve, field, frozen

from ecgc.analysis import Analysis, Semspec
from ecgc.analysis.frames import Characters, Frame, FrameRole, frames_of
from ecgc.analysis.meanings import meaning_of
from ecgc.features import role_name
from ecgc.meaning import Meaning, same

A = TypeVar("A", bound=Analysis)
ClaimKind = Literal["role", "frame", "phrase", "value", "construction"]
"""From the easiest for a person to judge to the hardest."""

DOUBT = 0.25
"""The share of the chances that is spread evenly over the readings, since scores can be wrong."""

_KINDS = get_args(ClaimKind)


class Claim(NamedTuple):
    """Something that an analysis says about some words, and that another may not say."""

    kind: ClaimKind
    span: Characters
    """The words that evoke the frame, or that make the phrase."""
    name: str = ""
    """Of the frame's schema, or of the construction."""
    role: str = ""
    filler: Characters = (0, 0)
    """The word that evokes the role's filler, or if there is none, its phrase."""
    value: str = ""

    def wording(self, sentence: str) -> str:
        """The claim in words, such as `"cup" is the theme of CausedMotion "put"`."""
        words, filler = _quoted(sentence, self.span), _quoted(sentence, self.filler)
        frame = f"{self.name} {words}" if words else self.name
        return {
            "role": f"{filler} is the {self.role} of {frame}",
            "frame": f"{words} evokes {self.name}",
            "phrase": f"{words} is one phrase",
            "value": f"the {self.role} of {frame} is {self.value}",
            "construction": f"{words} is an instance of {self.name}",
        }[self.kind]


def _quoted(sentence: str, span: Characters) -> str:
    """Some words in quotes. If the sentence has them more than once, it says which are meant."""
    start, end = span
    words = sentence[start:end].split()
    if not words:
        return ""
    # Words that stand apart are not found again inside a longer word, as morphemes are.
    stands_apart = _stands_apart(sentence, span)
    pattern = r"(?=({}))".format(r"\s+".join(map(re.escape, words)))
    places = [
        found.start()
        for found in re.finditer(pattern, sentence, re.IGNORECASE)
        if not stands_apart or _stands_apart(sentence, found.span(1))
    ]
    which = f" ({_ordinal(bisect_left(places, start) + 1)})" if len(places) > 1 else ""
    return f'"{" ".join(words)}"{which}'


def _stands_apart(sentence: str, span: Characters) -> bool:
    neighbours = sentence[: span[0]][-1:] + sentence[span[1] :][:1]
    return not any(map(str.isalnum, neighbours))


def _ordinal(number: int) -> str:
    endings = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def claims_of(analysis: Analysis) -> frozenset[Claim]:
    """All that an analysis says of its words' frames, roles, values, phrases and constructions."""
    frames = frames_of(analysis)
    triggers = {frame.node: frame.span for frame in frames}
    claims = [Claim("frame", frame.span, frame.type) for frame in frames]
    claims += (role_claim(analysis, triggers, f, role) for f in frames for role in f.roles)
    for construct in analysis.constructs:
        if construct.start < construct.end:
            span = analysis.characters(construct)
            claims.append(Claim("construction", span, construct.name))
            if construct.end - construct.start > 1:
                claims.append(Claim("phrase", span))
    return frozenset([*claims, *_value_claims(Semspec(analysis), triggers)])


def role_claim(
    analysis: Analysis, triggers: Mapping[int, Characters], frame: Frame, role: FrameRole
) -> Claim:
    """It names only the filler's own word, so that it holds however far the phrase reaches."""
    start, end = role.span
    fillers = analysis.nodes[frame.node].fillers(role.role)
    heads = (triggers[filler] for filler in fillers if filler in triggers)
    head = next((head for head in heads if start <= head[0] and head[1] <= end), role.span)
    return Claim("role", frame.span, frame.type, role.role, head)


def _value_claims(semspec: Semspec, triggers: dict[int, Characters]) -> Iterator[Claim]:
    for holder, roles in semspec.roles.items():
        name, span = semspec.nodes[holder].type, triggers.get(holder, (0, 0))
        for role, filler in roles.items():
            node = semspec.nodes[filler]
            value = node.type if node.value is None else f'"{node.value}"'
            if name and value and filler not in triggers:
                yield Claim("value", span, name, role_name(role), value=value)


def plainest_first(claims: Iterable[Claim]) -> list[Claim]:
    """By how easy they are to judge, and then in the order of the sentence."""
    return sorted(claims, key=lambda claim: (_is_wordless(claim), _KINDS.index(claim.kind), claim))


def _is_wordless(claim: Claim) -> bool:
    """Whether it is about an instance that no word evokes, which a person can hardly place."""
    return claim.span[0] == claim.span[1]


class Question(NamedTuple):
    """A claim that some of the remaining readings make, and the others do not."""

    text: str
    """The question, in words for a person."""
    if_yes: int
    """How many readings remain if it is true."""
    if_no: int
    """How many readings remain if it is false."""
    claim: Claim
    """What it asks about the meaning."""


class _Reading(NamedTuple, Generic[A]):
    """The analyses that have one meaning."""

    best: A
    always: frozenset[Claim]
    ever: frozenset[Claim]


@frozen(slots=False)
class Choice(Generic[A]):
    """The readings of a sentence that a person has not yet ruled out."""

    sentence: str
    """The sentence whose readings these are."""
    is_exhaustive: bool
    """Whether the sentence has no more analyses than were looked at."""
    _readings: tuple[_Reading[A], ...] = field(repr=False)

    @classmethod
    def among(cls, sentence: str, analyses: Iterable[A], is_exhaustive: bool) -> "Choice[A]":
        """The choice among some analyses, best first."""
        readings = []
        for group in _by_meaning(analyses):
            claims = list(map(claims_of, group))
            always, ever = frozenset.intersection(*claims), frozenset.union(*claims)
            readings.append(_Reading(group[0], always, ever))
        return cls(sentence, is_exhaustive, tuple(readings))

    @property
    def readings(self) -> list[A]:
        """The best analysis of each meaning that remains, best first."""
        return [reading.best for reading in self._readings]

    @cached_property
    def questions(self) -> list[Question]:
        """One for each way to part the readings. Those nearest to an even chance come first."""
        makers: dict[Claim, list[int]] = defaultdict(list)
        undecided: set[Claim] = set()
        for number, reading in enumerate(self._readings):
            # Either answer to one of these could be given by someone who means this reading.
            undecided |= reading.ever - reading.always
            for claim in reading.always:
                makers[claim].append(number)
        partings: dict[tuple[int, ...], Question] = {}
        for claim in plainest_first(makers.keys() - undecided):
            yes, no = len(makers[claim]), len(self._readings) - len(makers[claim])
            parting = tuple(makers[claim])
            if no and parting not in partings:
                partings[parting] = Question(claim.wording(self.sentence), yes, no, claim)
        ranked = sorted(partings.items(), key=lambda parting: self._promise(*parting))
        return [question for _, question in ranked]

    def _promise(self, makers: tuple[int, ...], question: Question) -> tuple[bool, float, int]:
        """What is hard to judge is asked last, however well it parts the readings."""
        is_hard = question.claim.kind == "construction" or _is_wordless(question.claim)
        chance = sum(self._chances[number] for number in makers)
        return is_hard, round(abs(chance - 0.5), 9), max(question.if_yes, question.if_no)

    @cached_property
    def _chances(self) -> list[float]:
        """Of each reading, mostly by score, lest the many far-fetched ones set the order."""
        scores = [reading.best.score for reading in self._readings]
        best = max(scores)
        weights = [exp(score - best) for score in scores]
        total, even_share = sum(weights), DOUBT / len(weights)
        return [(1 - DOUBT) * weight / total + even_share for weight in weights]

    def answer(self, question: Question | Claim, yes: bool) -> "Choice[A]":
        """The choice among the readings that agree with an answer."""
        claim = question.claim if isinstance(question, Question) else question
        kept = (r for r in self._readings if (claim in r.ever if yes else claim not in r.always))
        return evolve(self, readings=tuple(kept))


def _by_meaning(analyses: Iterable[A]) -> list[list[A]]:
    groups: list[list[A]] = []
    alike: dict[tuple[str, ...], list[tuple[Meaning, list[A]]]] = defaultdict(list)
    for analysis in analyses:
        meaning = meaning_of(analysis)
        candidates = alike[tuple(sorted(item.concept for item in meaning.items.values()))]
        group = next((group for other, group in candidates if same(other, meaning)), [])
        if not group:
            groups.append(group)
            candidates.append((meaning, group))
        group.append(analysis)
    return groups
