"""Alternatives that can never hold, and exclusions that exclude nothing."""

from collections import defaultdict
from collections.abc import Iterator

from ecgc.compiler.model import Binding
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import Suggestion, near_spellings
from ecgc.features import CLASH, Graph
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject
from ecgc.syntax import ast
from ecgc.syntax.alternatives import operands
from ecgc.syntax.quoting import enclose


@rule("impossible-alternative", local=True)
def impossible_alternatives(subject: Subject) -> Iterator[Finding]:
    """One of some alternatives can never hold, because the rest of the definition rules it out.

    Bad:
    ```ecg
    schema Egg
      roles size
      constraints size <-- "small" | "large"
    schema Wren-Egg subcase of Egg
      constraints size <-- "small" | "tiny"
    ```

    Good:
    ```ecg
    schema Egg
      roles size
      constraints size <-- "small" | "large"
    schema Wren-Egg subcase of Egg
      constraints size <-- "small"
    ```
    """
    lattice = subject.lattice
    for scope in subject.own if lattice.choices else ():
        for binding, template in _own_choices(subject, scope):
            node = template.at(*binding.left)
            if node is None or binding.includes:
                continue
            type, value, given = template.types[node], template.values[node], binding.type
            types = lattice.options(given) if given in lattice.alternatives else ()
            never = [f"`{lattice.names[t]}`" for t in types if lattice.meet(type, t) == CLASH]
            for each in sorted(lattice.choice(given).values or ()):
                if value not in (None, each) or not lattice.choice(type).allows(each):
                    never.append(enclose(each, '"'))
            if never:
                place = ".".join(binding.left) or "self"
                now = f"`{lattice.names[type]}`" if value is None else enclose(value, '"')
                message = f"in `{scope.name}`, `{place}` is {now}, and never {' or '.join(never)}"
                yield Finding(binding.origin.span, message, "remove that alternative")


def _own_choices(subject: Subject, scope: Scope) -> Iterator[tuple[Binding, Graph]]:
    construction = subject.constructions.get(scope.type)
    template = construction.template if construction else subject.lattice.templates.get(scope.type)
    for binding in (construction or subject.compilation.schemas[scope.type]).bindings:
        is_own = binding.origin.owner == scope.name
        if template and is_own and binding.type in subject.lattice.choices:
            yield binding, template


@rule("unfillable-alternative")
def unfillable_alternatives(subject: Subject) -> Iterator[Finding]:
    """A constituent has alternative types, and no construction of one of them fits it.

    Bad:
    ```ecg
    construction Wren constructional size <-- "small" form orth <-- "wren"
    construction Swan constructional size <-- "large" form orth <-- "swan"
    construction Little form orth <-- "little"
    construction Little-Bird
      constituents adjective: Little bird: Wren | Swan
      constraints bird.size <-- "small"
      form adjective before bird
    ```

    Good:
    ```ecg
    construction Wren constructional size <-- "small" form orth <-- "wren"
    construction Little form orth <-- "little"
    construction Little-Bird
      constituents adjective: Little bird: Wren
      constraints bird.size <-- "small"
      form adjective before bird
    ```
    """
    lattice, fillers = subject.lattice, subject.fillers
    for phrase in subject.phrases if lattice.alternatives else ():
        for position, member in enumerate(phrase.constituents):
            if member.type in lattice.alternatives and member.origin.owner == phrase.name:
                demand, options = fillers.demand(phrase, position), lattice.options(member.type)
                idle = [t for t in options if not any(fillers.fitting(demand, lattice.below[t]))]
                for type in idle if len(idle) < len(options) else ():  # or the slot is reported
                    message = f"no `{lattice.names[type]}` can fill `{member.name}`"
                    yield Finding(member.origin.span, message, "remove that alternative")


@rule("misspelt-exclusion")
def misspelt_exclusions(subject: Subject) -> Iterator[Finding]:
    """A string after `!=` is used nowhere else, but nearly spells a value of that role.

    Bad:
    ```ecg
    schema Bird roles size
    schema Swan subcase of Bird constraints size <-- "large"
    schema Pet subcase of Bird constraints size != "larg"
    ```

    Good:
    ```ecg
    schema Bird roles size
    schema Swan subcase of Bird constraints size <-- "large"
    schema Pet subcase of Bird constraints size != "large"
    ```
    """
    lines = [line for _, _, line in subject.constraints() if line.operator is ast.Operator.DIFFERS]
    given = _values_by_role(subject) if lines else {}
    anywhere = set[str]().union(*given.values())
    for line in lines:
        role = line.left.names[-1:]
        for text in operands(line.right) if role != ("orth",) else ():
            if isinstance(text, ast.Text) and text.value not in anywhere:
                for close in near_spellings(text.value, given.get(role, ()), 1):
                    meant = enclose(close, '"')
                    yield Finding(
                        text.span,
                        f"nothing is ever {text}, so this excludes nothing",
                        f"did you mean {meant}?",
                        suggestions=[Suggestion.change_to(meant, text.span)],
                    )


def _values_by_role(subject: Subject) -> dict[tuple[str, ...], set[str]]:
    values: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for definition in (*subject.constructions.values(), *subject.compilation.schemas.values()):
        for binding in definition.bindings:
            several = subject.lattice.choice(binding.type).values or ()
            values[binding.left[-1:]].update(several if binding.value is None else [binding.value])
    return values
