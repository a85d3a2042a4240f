"""Parents, evoked names and packages."""

from collections.abc import Iterator

from ecgc.compiler import Member
from ecgc.compiler.chains import gap_between
from ecgc.compiler.scope import Scope
from ecgc.compiler.spelling import Speller, one_slip_apart
from ecgc.diagnostics import Edit, Label, near_spellings
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject
from ecgc.lint.uses import MemberUses
from ecgc.project import library
from ecgc.syntax import ast


@rule("redundant-parent", local=True)
def redundant_parents(subject: Subject) -> Iterator[Finding]:
    """A parent is listed twice, or is an ancestor of another parent.

    `--fix` removes it, unless the project is a .prefs one and the parent comes first, since it
    then decides between inherited assignments.

    Bad:
    ```ecg
    schema Animal
    schema Bird subcase of Animal
    schema Wren subcase of Bird, Animal
    ```

    Good:
    ```ecg
    schema Animal
    schema Bird subcase of Animal
    schema Wren subcase of Bird
    ```
    """
    paradigms = {page.paradigm for page in subject.project.words.pages if page.paradigm}
    of_forms = {form.type.span for paradigm in paradigms for form in paradigm.forms}
    for scope in subject.own:
        written = scope.definition.parents
        # A listed word has the parent that its paradigm names, which other words need.
        if len(written) < 2 or written[-1].span in of_forms:
            continue
        types = {parent.name: parent.type for parent in scope.parents}
        everyone, earlier = sum(1 << type for type in types.values()), 0
        for position, parent in enumerate(written):
            type = types[parent.name]
            below = subject.lattice.below[type]
            # The other parents count, and so does this one if it has been listed before.
            others = (everyone & ~(1 << type)) | earlier
            cover = below & others
            if cover:
                other = subject.lattice.names[cover.bit_length() - 1]
                reason = "twice" if other == parent.name else f"and `{other}`, which is under it"
                safe = subject.project.rules == "native" or below & earlier
                message = f"`{scope.name}` lists the parent `{parent.name}` {reason}"
                fix = _removal(scope, position) if safe else []
                yield Finding(parent.span, message, f"remove `{parent.name}`", fix=fix)
            earlier |= 1 << type


def _removal(scope: Scope, position: int) -> list[Edit]:
    """Take out a parent with one of its commas."""
    line = scope.definition.parents_line
    first, second = (p.span for p in scope.definition.parents[max(0, position - 1) :][:2])
    comma = gap_between(first, second, line)
    if comma is None:
        return []
    if position:
        return [Edit(comma._replace(end_column=second.end_column), "")]
    return [Edit(comma._replace(column=first.column), "")]


@rule("unused-evokes")
def unused_evokes(subject: Subject) -> Iterator[Finding]:
    """No constraint mentions an evoked name, so the instance is linked to nothing.

    Bad:
    ```ecg
    schema Flock roles member
    schema Bird
      evokes Flock as flock
    ```

    Good:
    ```ecg
    schema Flock roles member
    schema Bird
      evokes Flock as flock
      constraints flock.member <--> self
    ```
    """
    evoked = {e.name for scope in subject.own for _, block in scope.blocks() for e in block.evokes}
    uses = MemberUses(subject, evoked)
    for scope in subject.own:
        for evokes in (evokes for _, block in scope.blocks() for evokes in block.evokes):
            name, member = evokes.name, scope.members.get(evokes.name)
            if member is None or any(name in parent.members for parent in scope.parents):
                continue
            if not uses.include(scope, name):
                message = f"`{name}` is evoked and never used"
                yield Finding(evokes.span, message, "link it with a constraint, or remove it")


@rule("shadowed-name", local=True)
def shadowed_names(subject: Subject) -> Iterator[Finding]:
    """An evoked name is also the name of an inherited role, or the reverse.

    Members of one name merge, so the two are a single node.

    Bad:
    ```ecg
    schema Bird
    schema Song roles singer
    schema Duet subcase of Song
      evokes Bird as singer
    ```

    Good:
    ```ecg
    schema Bird
    schema Song roles singer
    schema Duet subcase of Song
      roles singer: Bird
    ```
    """
    for scope in subject.own:
        for pole, block in scope.blocks():
            for node in block.evokes + (() if pole else block.roles):
                kind = "evoked name" if isinstance(node, ast.Evokes) else "role"
                for parent in scope.parents:
                    other = parent.members.get(node.name)
                    if other and {kind, other.kind} == {"role", "evoked name"}:
                        yield Finding(
                            node.span,
                            f"the {kind} `{node.name}` merges with the inherited {other.kind}",
                            "choose another name, or declare it as the parent does",
                            [Label(other.origin.span, f"inherited from `{other.origin.owner}`")],
                        )


@rule("misspelt-member")
def misspelt_members(subject: Subject) -> Iterator[Finding]:
    """A new member that no constraint mentions nearly spells an inherited one.

    It was probably meant to narrow that one.

    Bad:
    ```ecg
    schema Bird
    schema Song roles singer
    schema Trill subcase of Song roles signer: Bird
    ```

    Good:
    ```ecg
    schema Bird
    schema Song roles singer
    schema Trill subcase of Song roles singer: Bird
    ```
    """
    suspects = [(scope, *pair) for scope in subject.own for pair in _look_alikes(scope)]
    uses = MemberUses(subject, {new.name for _, new, _ in suspects})
    for scope, new, old in suspects:
        if not uses.include(scope, new.name):
            yield Finding(
                new.origin.span,
                f"`{new.name}` is a new {new.kind}, beside the inherited `{old.name}`",
                f"did you mean `{old.name}`?",
                [Label(old.origin.span, f"inherited from `{old.origin.owner}`")],
            )


def _look_alikes(scope: Scope) -> Iterator[tuple[Member, Member]]:
    """Typed new members, each with an inherited one that is one slip away. Numbering is no slip."""
    written = (node for _, block in scope.blocks() for node in block.roles + block.constituents)
    for name in (node.name for node in written if node.type and scope.parents):
        new = scope.members.get(name)
        if new and len(name) > 3 and not any(name in parent.members for parent in scope.parents):
            inherited = {n: m for parent in scope.parents for n, m in parent.members.items()}
            for other in near_spellings(name, inherited):
                if (name + other).replace("-", "").isalpha() and one_slip_apart(name, other):
                    yield new, inherited[other]


@rule("unknown-package", local=True)
def unknown_packages(subject: Subject) -> Iterator[Finding]:
    """An `import` or `PACKAGE_NAME` names a package that no file declares.

    Bad:
    ```ecg
    import core
    ```

    Good:
    ```ecg
    import std:core
    ```
    """
    project = subject.project
    declared = project.declared_packages
    uses = {name: [project.places[name]] for name in project.packages}
    for item in (item for module in project.modules for item in module.items):
        if isinstance(item, ast.Import) and not item.name.startswith(library.PREFIX):
            uses.setdefault(item.name, []).append(item.span)
    speller = Speller(declared)
    for name, (first, *others) in uses.items():
        if name not in declared:
            hint = speller.hint(name) or "it brings nothing in: remove it"
            if project.rules == "native" and library.PREFIX + name in library.catalog():
                hint = f"did you mean `{library.PREFIX}{name}`?"
            labels = [Label(span, "also named here") for span in others[:3]]
            yield Finding(first, f"no file declares the package `{name}`", hint, labels)
