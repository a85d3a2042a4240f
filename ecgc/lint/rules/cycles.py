"""Constructions that contain themselves in ways that lead nowhere."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from ecgc.compiler import Construction, Member
from ecgc.compiler.problems import listed
from ecgc.diagnostics import Label, Span
from ecgc.features import bits, postorder
from ecgc.lint.fillers import required
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject

FILLERS_FOLLOWED = 16
"""A slot that more members of a cycle could fill is surely in it, without trying them all."""


@rule("unary-cycle")
def unary_cycles(subject: Subject) -> Iterator[Finding]:
    """A construction can be its own only constituent, directly or through others.

    Each way round the cycle is one more analysis of the same words.

    Bad:
    ```ecg
    general construction Noun
    construction Wren subcase of Noun form orth <-- "wren"
    construction Bare subcase of Noun constituents head: Noun
    ```

    Good:
    ```ecg
    general construction Noun
    construction Wren subcase of Noun form orth <-- "wren"
    construction Bare constituents head: Noun
    ```
    """
    sole = defaultdict(list)
    for slot in bits(subject.slots.sole):
        construction, position, member = subject.slots.all[slot]
        if member.presence.local:
            sole[construction.type].append(position)
    for suspects in _cycles_by_type(subject, sole):
        among = sum(1 << type for type in suspects)
        edges: dict[int, dict[int, Member]] = defaultdict(dict)
        for type in suspects:
            construction = subject.constructions[type]
            for position in sole[type]:
                demand = subject.fillers.demand(construction, position)
                others = islice(subject.fillers.fitting(demand, among), FILLERS_FOLLOWED)
                for filler in (*subject.fillers.fitting(demand, 1 << type), *others):
                    edges[type][filler] = construction.constituents[position]
        for cycle in _cycles({type: list(fillers) for type, fillers in edges.items()}):
            steps = [
                (subject.constructions[type], next(m for f, m in edges[type].items() if f in cycle))
                for type in cycle
            ]
            hint = "narrow the constituent's type, or require a second constituent"
            yield _finding(subject, steps, "can contain itself with no other word", hint)


@rule("endless-recursion")
def endless_recursions(subject: Subject) -> Iterator[Finding]:
    """Every filler of a required constituent needs the construction itself: there is no base case.

    Bad:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Hoots
      constituents earlier: Hoots last: Hoot
      form earlier before last
    ```

    Good:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Hoots
      constituents optional earlier: Hoots last: Hoot
      form earlier before last
    ```
    """
    stuck = _stuck(subject)
    for cycle in _cycles_by_type(subject, {type: sorted(waits) for type, waits in stuck.items()}):
        among = sum(1 << type for type in cycle)
        steps = []
        for type in cycle:
            construction = subject.constructions[type]
            members = (construction.constituents[position] for position in sorted(stuck[type]))
            steps.append(
                (construction, next(m for m in members if subject.lattice.below[m.type] & among))
            )
        hint = "make the constituent `optional`, or give its type a subcase that ends the recursion"
        yield _finding(subject, steps, "must contain itself, so it is never complete", hint)


def _stuck(subject: Subject) -> dict[int, set[int]]:
    """The phrases that cannot be built up from words, with the slots that hold them back."""
    waits: dict[int, set[int]] = {}
    waiting: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for construction, position, member in subject.slots.all:
        # A slot without any filler is another mistake.
        if required(member) and subject.fillers.under(member.type):
            waits.setdefault(construction.type, set()).add(position)
            for head in subject.lattice.heads(member.type):
                waiting[head].append((construction.type, position))
    built = [type for type, c in subject.constructions.items() if c.usable and type not in waits]
    seen = set(built)
    for type in built:
        gained = list(subject.lattice.parents[type])
        for phrase, position in waiting[type]:
            waits[phrase].discard(position)
            if not waits[phrase]:
                gained.append(phrase)
        built += [other for other in gained if other not in seen]
        seen.update(gained)
    return {type: positions for type, positions in waits.items() if positions}


def _cycles_by_type(subject: Subject, slots: Mapping[int, Sequence[int]]) -> Iterator[list[int]]:
    """Groups of constructions that reach each other through the types of some of their slots.

    `-type` stands for all that is under a type, which keeps the graph as small as the hierarchy.
    """
    edges: dict[int, list[int]] = defaultdict(list)
    for type in postorder(slots, subject.lattice.parents.__getitem__):
        for parent in subject.lattice.parents[type]:
            edges[-parent].append(-type)
    for type, positions in slots.items():
        members = subject.constructions[type].constituents
        edges[-type].append(type)
        edges[type] = [-head for n in positions for head in subject.lattice.heads(members[n].type)]
    return ([node for node in cycle if node > 0] for cycle in _cycles(edges))


def _cycles(edges: Mapping[int, Sequence[int]]) -> Iterator[set[int]]:
    """The strongly connected components that have a cycle, by Kosaraju's algorithm."""
    # Every `check` comes here, and importing networkx would cost it 0.1 s.
    sources = defaultdict(list)
    for source, targets in edges.items():
        for target in targets:
            sources[target].append(source)
    placed: set[int] = set()

    def unplaced_sources(node: int) -> Iterator[int]:
        return (source for source in sources[node] if source not in placed)

    for node in reversed(postorder(edges, lambda node: edges.get(node, ()))):
        if node not in placed:
            group = set(postorder([node], unplaced_sources))
            placed |= group
            if len(group) > 1 or node in edges.get(node, ()):
                yield group


def _finding(
    subject: Subject, steps: list[tuple[Construction, Member]], what: str, hint: str
) -> Finding:
    imported = subject.project.imported

    def own_first(step: tuple[Construction, Member]) -> tuple[bool, Span]:
        owner, _ = step
        return owner.origin.span.file in imported, owner.origin.span

    (construction, member), *others = sorted(steps, key=own_first)
    through = f", through {listed([other.name for other, _ in others])}" if others else ""
    return Finding(
        subject.place_in(construction, member.origin),
        f"`{construction.name}` {what}: as `{member.name}`{through}",
        hint,
        [Label(m.origin.span, f"the cycle goes on in `{other.name}`") for other, m in others[:3]],
    )
