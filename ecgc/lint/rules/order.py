"""Word order that is looser than it looks."""

from collections.abc import Iterator

from ecgc.compiler import Construction, Member
from ecgc.compiler.model import Precedence
from ecgc.diagnostics import Label
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject
from ecgc.syntax import ast


@rule("unordered-constituents")
def unordered_constituents(subject: Subject) -> Iterator[Finding]:
    """Two constituents can come in either order, in a grammar that otherwise fixes its word order.

    That is a grammar with a `ROOT` in which at least half of the phrases are fully ordered. In any
    other, only a constituent that no constraint mentions is reported, and only beside ordered ones.
    Two optional constituents may always be unordered, as may any in a construction with a count.

    Bad:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Call
      constituents first: Hoot second: Hoot third: Hoot
      form first before second
    ```

    Good:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Call
      constituents first: Hoot second: Hoot third: Hoot
      form first before second second before third
    ```
    """
    phrases = [phrase for phrase in subject.phrases if len(phrase.constituents) > 1]
    pairs = {phrase.type: _unordered(phrase) for phrase in phrases}
    loose = {type: pair for type, pair in pairs.items() if pair}
    causes = {second.origin for _, second in loose.values()}
    fixed = subject.compilation.root is not None and len(causes) <= len(phrases) - len(loose)
    for type, pair in loose.items():
        phrase = subject.constructions[type]
        ordered = {name for precedence in phrase.order.precedences for name in precedence.names}
        bound = {name for b in phrase.bindings for name in (*b.left[:1], *(b.right or ())[:1])}
        forgotten = ordered and any(member.name not in ordered | bound for member in pair)
        if (fixed or forgotten) and not phrase.count and not _intrusion(subject, phrase):
            first, second = pair
            # The constituent that came later, or that no order mentions, is the one to look at.
            rank = {m.name: (_depth(subject, m), m.name not in ordered) for m in pair}
            blamed, other = (first, second) if rank[first.name] > rank[second.name] else pair[::-1]
            yield Finding(
                blamed.origin.span,
                f"in `{phrase.name}`, `{first.name}` and `{second.name}` can come in either order",
                f"if they cannot, add `{first.name}.f before {second.name}.f` or the reverse",
                [Label(other.origin.span, "the other constituent")],
            )


def _depth(subject: Subject, member: Member) -> int:
    return subject.scopes.hierarchy.find("construction", member.origin.owner) or 0


def _unordered(phrase: Construction) -> tuple[Member, Member] | None:
    members, earlier = phrase.constituents, phrase.order.earlier
    present = [i for i, member in enumerate(members) if member.presence.local]
    for i, j in ((i, j) for n, j in enumerate(present) for i in reversed(present[:n])):
        adjuncts = members[i].presence.absent and members[j].presence.absent
        if not (earlier[i] >> j & 1 or earlier[j] >> i & 1 or adjuncts):
            return members[i], members[j]
    return None


@rule("loose-meets", icsi=True)
def loose_meets(subject: Subject) -> Iterator[Finding]:
    """Another constituent can stand between two that meet.

    By ICSI's rules `meets` only means `before`, so adjacency has to be spelled out.

    Bad:
    ```grm
    construction Hoot form constraints self.f.orth <-- "hoot"
    construction Call
      constructional constituents a: Hoot b: Hoot c: Hoot
      form constraints a.f meets b.f a.f before c.f
    ```

    Good:
    ```grm
    construction Hoot form constraints self.f.orth <-- "hoot"
    construction Call
      constructional constituents a: Hoot b: Hoot c: Hoot
      form constraints a.f meets b.f b.f before c.f
    ```
    """
    for phrase in subject.phrases:
        intrusion = _intrusion(subject, phrase)
        if intrusion:
            (first, second, _, origin, _), member = intrusion
            span = subject.place_in(phrase, origin, member.origin)
            yield Finding(
                span,
                f"in `{phrase.name}`, `{member.name}` can come between `{first}` and `{second}`",
                f"`meets` does not keep it out: put it before `{first}` or after `{second}`",
                [Label(origin.span, "they should meet")] if span != origin.span else [],
            )


def _intrusion(subject: Subject, phrase: Construction) -> tuple[Precedence, Member] | None:
    if subject.project.rules != "icsi":
        return None
    index = {member.name: i for i, member in enumerate(phrase.constituents)}
    earlier = phrase.order.earlier
    entries = subject.icsi.constraints.entries(phrase.type, "f")
    meetings = {e.origin for e in entries if e.constraint.operator is ast.Operator.MEETS}
    for meeting in (p for p in phrase.order.precedences if p.origin in meetings):
        a, b = index[meeting.first], index[meeting.second]
        for i, member in enumerate(phrase.constituents):
            outside = i in (a, b) or earlier[a] >> i & 1 or earlier[i] >> b & 1
            if member.presence.local and not outside:
                return meeting, member
    return None
