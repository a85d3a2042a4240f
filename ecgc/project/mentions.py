"""The names that a definition uses: finding them, and putting others in their place."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, TypeVar

from attrs import evolve

from ecgc.project import library
from ecgc.syntax import ast
from ecgc.syntax.alternatives import Written, operands, type_names, with_operands

Key = tuple[str, str]
"""A name after its kind, which is `schema`, `construction` or `xschema`."""
Defined = ast.Schema | ast.Construction
Named = TypeVar("Named", bound=ast.Schema | ast.Construction | ast.XSchema)


def key_of(item: Defined | ast.XSchema) -> Key:
    """What an item defines."""
    if isinstance(item, ast.XSchema):
        return "xschema", item.name
    return "schema" if isinstance(item, ast.Schema) else "construction", item.name


def mentions(items: Iterable[Defined | ast.XSchema]) -> set[str]:
    """Every word in some definitions that may name a schema or a construction."""
    found: set[str] = set()
    for item in items:
        found.update(parent.name for parent in item.parents)
        if isinstance(item, ast.XSchema):
            steps = (step for transition in item.transitions for step in transition.steps)
            types = [item.meaning, *(step.filler for step in steps if isinstance(step, ast.Test))]
            found.update(type.name for type in types if isinstance(type, ast.TypeName))
            continue
        found.update(word for note in item.annotations for word in note.arguments[1:2])
        for block in item.blocks:
            members = block.evokes + block.constituents + block.roles
            declared = [block.type, *(member.type for member in members)]
            found.update(name.name for type in declared for name in type_names(type))
            rights = (each for line in block.constraints for each in operands(line.right))
            found.update(filter(None, map(_bare_word, rights)))
    return found


def constants(definitions: Iterable[Defined]) -> set[str]:
    """The strings and the bare words with which some definitions may single out a listed word.

    The standard library does so only by the `orth` of a constituent.
    """
    found: set[str] = set()
    for definition in definitions:
        lines = [line for block in definition.blocks for line in block.constraints]
        if library.has_file(definition.span.file):
            lines = [line for line in lines if line.left.names[-2:] == ("f", "orth")]
            lines = [line for line in lines if line.left.names[0] != "f"]
        for right in (each for line in lines for each in operands(line.right)):
            found.add(right.value if isinstance(right, ast.Text) else _bare_word(right) or "")
    return found - {""}


def _bare_word(right: ast.Operand) -> str | None:
    if isinstance(right, ast.Chain) and len(right.names) == 1 and not right.rooted:
        return right.names[0]
    return None


class Renaming:
    """Gives definitions, and what they refer to, new names. Spans stay as they are."""

    def __init__(self, names: Mapping[Key, str], constructions: Container[str] = ()) -> None:
        """`constructions` are the old names that make `x: T` a constituent and not a feature."""
        self.names, self._constructions = names, constructions

    def name(self, kind: str, name: str) -> str:
        """What a name becomes."""
        return self.names.get((kind, name), name)

    def __call__(self, item: Named) -> Named:
        if not self.names:
            return item
        kind, name = key_of(item)
        parents = tuple(self.type(parent, kind) for parent in item.parents)
        changes: dict[str, Any] = {"name": self.name(kind, name), "parents": parents}
        if isinstance(item, ast.XSchema):
            changes["meaning"] = item.meaning and self.type(item.meaning)
            changes["transitions"] = _each(self._transition, item.transitions)
        elif isinstance(item, ast.Schema):
            changes["body"] = self._block(item.body)
            changes["dimensions"] = tuple(
                evolve(line, values=_each(self.type, line.values)) for line in item.dimensions
            )
        elif isinstance(item, ast.Construction):
            changes["annotations"] = _each(self._annotation, item.annotations)
            changes["constructional"] = item.constructional and self._block(
                item.constructional, self._constructions
            )
            changes["form"] = item.form and self._block(item.form)
            changes["meaning"] = item.meaning and self._block(item.meaning)
        return evolve(item, **changes)

    def inflection(self, form: ast.Inflection) -> ast.Inflection:
        """A form of a paradigm, with the new name of its construction."""
        return evolve(form, type=self.type(form.type, "construction"))

    def type(self, written: Written, kind: str = "schema") -> Written:
        """A type, or a constraint's right side, in which a bare word may name one."""

        def renamed(operand: ast.Operand) -> ast.Operand:
            word = _bare_word(operand)
            if isinstance(operand, ast.TypeName) and not operand.ontology:
                return evolve(operand, name=self.name(kind, operand.name))
            return ast.Chain((self.name(kind, word),), span=operand.span) if word else operand

        return with_operands(written, renamed)

    def _block(self, block: ast.Block, constructions: Container[str] = ()) -> ast.Block:
        """A mention of a type, with its new name."""

        def role(line: ast.Role) -> ast.Role:
            if line.type is None:
                return line
            kind = "construction" if type_names(line.type)[0].name in constructions else "schema"
            return evolve(line, type=self.type(line.type, kind))

        return evolve(
            block,
            type=block.type and self.type(block.type),
            evokes=tuple(evolve(line, type=self.type(line.type)) for line in block.evokes),
            constituents=tuple(
                evolve(line, type=self.type(line.type, "construction"))
                for line in block.constituents
            ),
            roles=_each(role, block.roles),
            constraints=_each(self._constraint, block.constraints),
        )

    def _constraint(self, line: ast.Constraint) -> ast.Constraint:
        right = self.type(line.right)
        if line.operator is ast.Operator.DIFFERS:  # it may keep a construction out of a constituent
            right = self.type(right, "construction")
        return line if right == line.right else evolve(line, right=right)

    def _annotation(self, note: ast.Annotation) -> ast.Annotation:
        if note.key != "filler" or len(note.arguments) < 2:
            return note
        slot, filler, *rest = note.arguments
        return evolve(note, arguments=(slot, self.name("construction", filler), *rest))

    def _transition(self, transition: ast.Transition) -> ast.Transition:
        return evolve(transition, steps=_each(self._step, transition.steps))

    def _step(self, step: ast.Step) -> ast.Step:
        if isinstance(step, ast.Test) and isinstance(step.filler, ast.TypeName):
            return evolve(step, filler=self.type(step.filler))
        if isinstance(step, ast.Run) and isinstance(step.target, ast.Term):
            net = self.name("xschema", step.target.name)
            return evolve(step, target=evolve(step.target, name=net))
        return step


T = TypeVar("T")


def _each(change: Callable[[T], T], nodes: Iterable[T]) -> tuple[T, ...]:
    return tuple(map(change, nodes))
