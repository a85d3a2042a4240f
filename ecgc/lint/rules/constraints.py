"""Constraints that say nothing, or that nothing reads."""

from collections.abc import Iterator

from ecgc.diagnostics import Label, Span, Suggestion
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject
from ecgc.syntax import ast


@rule("self-identification", local=True)
def self_identifications(subject: Subject) -> Iterator[Finding]:
    """Both sides of `<-->` are the same, so the constraint says nothing.

    Bad:
    ```ecg
    schema Preening
      roles groomer groomed
      constraints groomer <--> groomer
    ```

    Good:
    ```ecg
    schema Preening
      roles groomer groomed
      constraints groomer <--> groomed
    ```
    """
    for scope in subject.own:
        compiled = subject.constructions.get(scope.type) or subject.compilation.schemas[scope.type]
        for binding in compiled.bindings:
            origin, is_same = binding.origin, binding.left == binding.right
            if is_same and origin.owner == scope.name and not binding.leaves_out:
                message = f"both sides of `{origin.text}` are the same slot"
                yield Finding(origin.span, message, "change one side, or remove the constraint")


@rule("repeated-constraint", local=True)
def repeated_constraints(subject: Subject) -> Iterator[Finding]:
    """A block has the same constraint twice, often because a copy was left unchanged.

    Bad:
    ```ecg
    schema Egg
      roles colour size
      constraints
        colour <-- "blue"
        colour <-- "blue"
    ```

    Good:
    ```ecg
    schema Egg
      roles colour size
      constraints
        colour <-- "blue"
        size <-- "small"
    ```
    """
    first: dict[object, Span] = {}
    for scope, pole, constraint in subject.constraints():
        left, right = constraint.left, constraint.right
        sides: object = (left.names, right.names if isinstance(right, ast.Chain) else right)
        if constraint.operator is ast.Operator.IDENTIFY and isinstance(right, ast.Chain):
            sides = frozenset((left.names, right.names))
        # Without `self.`, a name may be a role of the pole.
        chains = (left, right) if subject.project.rules == "native" else ()
        rooted = sum(chain.rooted for chain in chains if isinstance(chain, ast.Chain))
        key = (
            scope.type,
            pole,
            sides,
            constraint.arithmetic,
            rooted,
            constraint.operator,
            constraint.ignored,
        )
        earlier = first.setdefault(key, constraint.span)
        if earlier != constraint.span:
            message = f"`{scope.name}` already has this constraint"
            label = Label(earlier, "first given here")
            yield Finding(constraint.span, message, "change or remove it", [label])


@rule("crossed-poles", local=True)
def crossed_poles(subject: Subject) -> Iterator[Finding]:
    """Part of a meaning is identified with a constituent's form, or with the whole constituent.

    Where both sides have types, this is the error `clash`.

    Bad:
    ```ecg
    schema Song roles singer
    construction Wren form orth <-- "wren"
    construction Wren-Song
      constituents bird: Wren
      meaning: Song singer <--> bird
    ```

    Good:
    ```ecg
    schema Song roles singer
    construction Wren form orth <-- "wren"
    construction Wren-Song
      constituents bird: Wren
      meaning: Song singer <--> bird.m
    ```
    """
    for construction in subject.own_constructions:
        names = {member.name for member in construction.constituents}
        if not names:
            continue
        for binding in construction.bindings:
            left, right, origin = binding.left, binding.right, binding.origin
            if right is None or origin.owner != construction.name:
                continue
            for meaning, other in ((left, right), (right, left)):
                if "m" in meaning[:2] and other and other[0] in names and other[1:] in ((), ("f",)):
                    what = "a form" if other[1:] else "a whole construct"
                    message = f"`{'.'.join(other)}` is {what}, and is identified with a meaning"
                    yield Finding(origin.span, message, f"did you mean `{other[0]}.m`?")


@rule("quoted-type", local=True)
def quoted_types(subject: Subject) -> Iterator[Finding]:
    """An `@type` stands in quotes, which make it a string that no type constrains.

    Bad:
    ```ont
    (type bird)
    ```
    ```ecg
    schema Flight roles flier constraints flier <-- "@bird"
    ```

    Good:
    ```ont
    (type bird)
    ```
    ```ecg
    schema Flight roles flier constraints flier <-- @bird
    ```
    """
    for _, _, constraint in subject.constraints():
        right = constraint.right
        if not isinstance(right, ast.Text) or constraint.left.names[-1:] == ("orth",):
            continue
        name = right.value.removeprefix("@")
        if name != right.value and subject.scopes.hierarchy.find("ontology type", name):
            type = "@" + subject.project.written(name, right.span.file)
            yield Finding(
                right.span,
                f"this is a string, and not the type `{type}`",
                "remove the quotes",
                suggestions=[Suggestion.change_to(type, right.span)],
            )


@rule("ignored-spelling", local=True)
def ignored_spellings(subject: Subject) -> Iterator[Finding]:
    """A construction has both constituents and a spelling. Its words come from the constituents.

    Bad:
    ```ecg
    construction Wren form orth <-- "wren"
    construction The-Wren
      constituents noun: Wren
      form orth <-- "the"
    ```

    Good:
    ```ecg
    construction Wren form orth <-- "wren"
    construction The form orth <-- "the"
    construction The-Wren
      constituents det: The noun: Wren
      form det before noun
    ```
    """
    for phrase in subject.phrases:
        for binding in phrase.bindings:
            value, origin = binding.value, binding.origin
            if binding.left == ("f", "orth") and value is not None:
                first = phrase.constituents[0].origin
                span = subject.place_in(phrase, origin, first)
                label = Label(origin.span, "the spelling")
                yield Finding(
                    span,
                    f'`{phrase.name}` has constituents, so its spelling "{value}" is never used',
                    "make the word a construction of its own, and add it as a constituent",
                    [Label(first.span, "a constituent") if span == origin.span else label],
                )
