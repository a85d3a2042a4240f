"""Constituents that nothing can fill."""

from collections import defaultdict
from collections.abc import Iterator

from ecgc.compiler import Construction, Member
from ecgc.compiler.problems import listed
from ecgc.diagnostics import Label
from ecgc.features import UNTYPED, Origin, TracingUnifier
from ecgc.lint.fillers import Trail, required
from ecgc.lint.rule import Finding, rule
from ecgc.lint.rules.usage import is_formless
from ecgc.lint.subject import Subject


@rule("never-filled")
def never_filled(subject: Subject) -> Iterator[Finding]:
    """Nothing can fill a constituent, because no word or phrase is of its type.

    A grammar without any words is taken for a library, and is not reported.

    Bad:
    ```ecg
    general construction Noun
    construction Wren form orth <-- "wren"
    construction Call constituents bird: Noun
    ```

    Good:
    ```ecg
    general construction Noun
    construction Wren subcase of Noun form orth <-- "wren"
    construction Call constituents bird: Noun
    ```
    """
    constructions = subject.constructions.values()
    if not any(construction.is_word for construction in constructions):
        return
    # `no-spelling` has said what is wrong with these.
    excused = sum(1 << c.type for c in constructions if c.parents and is_formless(subject, c))
    possible = subject.fillers.usable | excused
    empty: dict[int, dict[Origin, Member]] = defaultdict(dict)
    for member in (member for phrase in subject.phrases for member in phrase.constituents):
        if not subject.lattice.below[member.type] & possible:
            empty[member.type][member.origin] = member
    for type, members in empty.items():
        first, *others = sorted(members, key=lambda origin: origin.span)
        name = subject.lattice.names[type]
        labels = [Label(scope.origin.span, "defined here") for scope in subject.scopes.of(type)]
        labels += [Label(other.span, "nor this") for other in others[:3]]
        yield Finding(
            first.span,
            f"nothing can fill `{first.text}`: `{name}` has no concrete subcase",
            f"give a word or a phrase `subcase of {name}`",
            labels,
        )


@rule("never-unifies")
def never_unifies(subject: Subject) -> Iterator[Finding]:
    """Every construction of a constituent's type clashes with what is asked of it.

    Under the native rules the fillers' own constituents count too, four levels down.

    Bad:
    ```ecg
    schema Bird roles number
    construction Wren form orth <-- "wren" meaning: Bird number <-- "one"
    construction Flock
      constituents birds: Wren
      meaning birds.m.number <-- "many"
    ```

    Good:
    ```ecg
    schema Bird roles number
    construction Wrens form orth <-- "wrens" meaning: Bird number <-- "many"
    construction Flock
      constituents birds: Wrens
      meaning birds.m.number <-- "many"
    ```
    """
    for phrase in subject.phrases:
        for position, member in enumerate(phrase.constituents):
            trail = subject.fillers.obstacle(phrase, position) if member.presence.local else None
            if trail:
                yield _explain(subject, phrase, member, trail)


def _explain(subject: Subject, phrase: Construction, member: Member, trail: Trail) -> Finding:
    unifier = TracingUnifier(subject.lattice)
    node = root = unifier.add(phrase.template)
    for name, filler in trail:
        node = unifier.reach(node, name, UNTYPED, None)
        unifier.unify(node, unifier.add(subject.constructions[filler].template))
    clash = unifier.clash(root)
    sides = [side for side in (clash.receiver, clash.giver) if side.origin]
    links = [b for b in phrase.bindings if (member.name,) in (b.left[:1], (b.right or ())[:1])]
    receiver, _ = unifier.failure
    on_the_way = _nodes_above(unifier, receiver)
    suspects = [side.origin for side in sides if side.origin]
    suspects += [
        b.origin for b in links if not b.leaves_out and _follow(unifier, b.left) in on_the_way
    ]
    culprit = _nearest(subject, phrase, [*suspects, member.origin])
    fillers = " in ".join(f"`{subject.lattice.names[filler]}`" for _, filler in reversed(trail))
    outcome = "so it is never used" if required(member) else "so that is always absent"
    return Finding(
        culprit.span,
        f"no `{subject.lattice.names[member.type]}` unifies with `{member.name}` "
        f"in `{phrase.name}`, {outcome}",
        f"with {fillers}, `{'.'.join(clash.path)}` would be both "
        f"{clash.receiver.content} and {clash.giver.content}",
        [
            Label(side.origin.span, f"{side.content} comes from `{side.origin.owner}`")
            for side in sides
            if side.origin and side.origin != culprit
        ],
    )


def _follow(unifier: TracingUnifier, path: tuple[str, ...]) -> int | None:
    node: int | None = 0
    for role in path:
        node = None if node is None else unifier.follow(node, role)
    return node


def _nodes_above(unifier: TracingUnifier, goal: int) -> set[int | None]:
    path = unifier.path(0, goal)
    return {_follow(unifier, path[:length]) for length in range(1, len(path) + 1)}


def _nearest(subject: Subject, phrase: Construction, origins: list[Origin]) -> Origin:
    """The first that the construction says itself, or else that its lowest ancestor does."""

    def depth(origin: Origin) -> int:
        owner = subject.scopes.hierarchy.find("construction", origin.owner)
        return owner if owner and subject.lattice.under(phrase.type, owner) else 0

    return max(origins, key=depth)


@rule("never-present", local=True)
def never_present(subject: Subject) -> Iterator[Finding]:
    """A constituent has the probability 0, so it is always absent.

    Bad:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Call
      constituents first: Hoot optional second: Hoot [0]
      form first before second
    ```

    Good:
    ```ecg
    construction Hoot form orth <-- "hoot"
    construction Call
      constituents first: Hoot optional second: Hoot [0.2]
      form first before second
    ```
    """
    for scope in subject.own:
        for member in scope.constituents:
            # Declaring one again with `[0]` is the way to drop what is inherited.
            inherited = any(member.name in parent.members for parent in scope.parents)
            if member.presence.absent == 1 and not inherited:
                message = f"`{member.name}` has the probability 0, so it is never present"
                yield Finding(member.origin.span, message, "raise the number, or remove it")


@rule("unpaired-gap")
def unpaired_gaps(subject: Subject) -> Iterator[Finding]:
    """The grammar has gaps and no `extraposed` constituent, or the reverse.

    `[p, q]` lets a constituent be a gap. With nothing to fill it, the constituent is simply
    required, and `q` only lowers the score. An extraposed constituent needs a gap to complete.

    Bad:
    ```ecg
    construction Wren form orth <-- "wren"
    construction Call constituents bird: Wren [1.0, 0.9]
    ```

    Good:
    ```ecg
    construction Wren form orth <-- "wren"
    construction Call constituents bird: Wren
    ```
    """
    members = {slot.member.origin: slot.member.presence for slot in subject.slots.all}
    gaps = sorted((o for o, p in members.items() if p.gap), key=lambda origin: origin.span)
    fronted = [origin for origin, presence in members.items() if presence.extraposed]
    for origin in () if gaps else fronted:
        message = f"`{origin.text}` is extraposed, but no constituent can be a gap for it"
        yield Finding(origin.span, message, "allow a gap with two probabilities: `[1.0, 0.9]`")
    own = [origin for origin in gaps if origin.span.file not in subject.project.imported]
    if own and not fronted:
        owners = listed(dict.fromkeys(origin.owner for origin in own))
        yield Finding(
            own[0].span,
            f"the gaps in {owners} are never filled, as nothing is `extraposed`",
            "the second probability only lowers the score: remove it",
            [Label(origin.span, "another gap") for origin in own[1:3]],
        )
