"""The baseline `memorise`: one construction for each utterance, the thesis's "map all" (6.2.1)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from ecgc.analysis.context import ContextGraph
from ecgc.compiler import Grammar
from ecgc.corpus import Context, InputToken
from ecgc.features import postorder
from ecgc.learning.notation import count_notes, spelled
from ecgc.learning.prior import compiled
from ecgc.learning.revision import revised
from ecgc.learning.task import Outcome, Task
from ecgc.meaning import UNTYPED_CONCEPT, Item, Role
from ecgc.syntax import ast

Meaning = tuple[Item, ...]
"""The top comes first, and a role's filler is the number of an item."""


def learn(task: Task) -> Outcome:
    """An utterance means the scene and the discourse space that it most often came with."""
    schemas = list(_missing_schemas(task.prior.grammar, task.tokens))
    grammar = compiled(ast.Module((*task.prior.module.items, *schemas)))
    heard: dict[str, Counter[Meaning]] = defaultdict(Counter)
    for token in task.track(task.tokens, "Memorising"):
        sound = (c for c in token.contexts if c.scene and not ContextGraph(grammar, c).problems)
        heard[" ".join((token.utterance or "").split())].update(map(_meaning, sound))
    taken = {construction.name for construction in grammar.constructions.values()}
    names = (name for number in count(1) if (name := f"Utterance{number}") not in taken)
    new = [
        _construction(next(names), utterance, *meanings.most_common(1)[0])
        for utterance, meanings in heard.items()
        if meanings
    ]
    return Outcome.of(revised(task.prior, {}, [*schemas, *new]), new)


def _missing_schemas(prior: Grammar, tokens: Sequence[InputToken]) -> Iterator[ast.Schema]:
    roles: dict[str, dict[str, None]] = defaultdict(dict)
    for item in (item for t in tokens for context in t.contexts for item in context.items.values()):
        roles[item.concept].update(dict.fromkeys(role.name for role in item.roles))
    known = {UNTYPED_CONCEPT, *(schema.name for schema in prior.schemas.values())}
    for concept in sorted(roles.keys() - known):
        yield ast.Schema(concept, body=ast.Block(roles=tuple(map(ast.Role, roles[concept]))))


def _meaning(context: Context) -> Meaning:
    def fillers(name: str) -> list[str]:
        return [role.filler for role in sorted(context.items[name].roles) if not role.constant]

    bystanders = {*context.participants}
    wanted = postorder((name for name in context.items if name not in bystanders), fillers)
    numbers = {n: str(i) for i, n in enumerate(dict.fromkeys([context.scene[0], *wanted]))}

    def renamed(role: Role) -> Role:
        return role if role.constant else role._replace(filler=numbers[role.filler])

    items = map(context.items.__getitem__, numbers)
    return tuple(Item(concept, tuple(map(renamed, sorted({*roles})))) for concept, roles in items)


def _construction(name: str, utterance: str, meaning: Meaning, times: int) -> ast.Construction:
    def place(number: int, *roles: str) -> ast.Chain:
        return ast.Chain((f"x{number}" if number else "m", *roles), rooted=True)

    typed = {n: ast.TypeName(c) for n, (c, _) in enumerate(meaning) if c != UNTYPED_CONCEPT}
    constraints = (
        ast.Constraint(place(number, role), ast.Operator.FILL, ast.Text(filler))
        if constant
        else ast.Constraint(place(number, role), ast.Operator.IDENTIFY, place(int(filler)))
        for number in typed
        for role, filler, constant in meaning[number].roles
        if constant or int(filler) in typed
    )
    evokes = tuple(ast.Evokes(f"x{number}", type) for number, type in typed.items() if number)
    block = ast.Block(typed.get(0), evokes, constraints=tuple(constraints))
    return ast.Construction(
        name, form=spelled(utterance), meaning=block, annotations=count_notes(times, {})
    )
