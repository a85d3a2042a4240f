"""From an inventory to ECG. No other part of a learner builds definitions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from attrs import evolve

from ecgc.learning.inventory.entries import Category, Concept, Constituent, Entry, Phrase, Word
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.poles import DISCOURSE_NAME, FIRST_EVOKED, OWN, TEXT, Binding, Slot
from ecgc.learning.inventory.prior import Prior
from ecgc.learning.inventory.revision import count_annotations, revised_sources
from ecgc.syntax import ast, unparse
from ecgc.training.writing import weights_in_block, with_block

Written = ast.Construction
"""An entry as a definition, which a learner may compile or measure."""

HEADINGS = {Category: "Categories", Phrase: "Phrases", Word: "Words"}
"""The usual section of each kind of entry. Sections stand in the order of their kinds."""


def write_grammar(prior: Prior, inventory: Inventory) -> str:
    """A whole grammar: the prior's files with what has changed in them, and then what is new."""
    texts = [*revised_sources(prior, inventory), _new_definitions(prior, inventory)]
    if prior.long_lists:
        texts.append(prior.long_lists.written(prior.original, inventory))
    source = "\n\n".join(filter(None, (text.strip("\n") for text in texts))) + "\n"
    return _with_weights(source, inventory, replacing=source)


def write_addition(prior: Prior, inventory: Inventory) -> str:
    """Only what is new, as a file to stand beside the prior's."""
    given = "\n".join(text for _, text in prior.sources)
    return _with_weights(_new_definitions(prior, inventory), inventory, replacing=given)


def _new_definitions(prior: Prior, inventory: Inventory) -> str:
    items: list[ast.Item] = []
    for heading, entries in _sections(inventory.learned()):
        items += _headed(heading, [_annotated(entry, inventory) for entry in entries])
    concepts = (c for c in inventory.concepts.values() if c.name not in prior.original.concepts)
    items += _headed("Concepts", [_schema(concept) for concept in concepts])
    return unparse(ast.Module(tuple(items)))


def _with_weights(source: str, inventory: Inventory, replacing: str) -> str:
    """The weights of one feature add up, so each is written less what `replacing` has trained."""
    if not inventory.weights:
        return source
    old = weights_in_block(replacing)
    return with_block(source, {f: new - old.get(f, 0) for f, new in inventory.weights.items()})


def written(entry: Entry, above: Iterable[Phrase] = ()) -> Written:
    """An entry without its counts, and without what it inherits from the phrases `above` it."""
    inherited = [written(phrase) for phrase in above]
    is_general = isinstance(entry, Category) or (isinstance(entry, Phrase) and entry.general)
    return ast.Construction(
        entry.name,
        tuple(map(ast.TypeName, entry.parents)),
        _without(_constructional(entry), [each.constructional for each in inherited]),
        _without(_form(entry), [each.form for each in inherited]),
        _without(_meaning(entry), [each.meaning for each in inherited]),
        general=is_general,
    )


def bindings_text(entry: Entry) -> str:
    """An entry's bindings on one line, for a trace."""
    return ", ".join(map(unparse, _meaning(entry).constraints))


def _sections(entries: Iterable[Entry]) -> list[tuple[str, list[Entry]]]:
    sections = defaultdict(list)
    for entry in entries:
        sections[entry.heading or HEADINGS[type(entry)]].append(entry)
    sections[HEADINGS[Word]].sort(key=lambda word: word.name)
    ranks = {kind: rank for rank, kind in enumerate(HEADINGS)}
    return sorted(
        sections.items(), key=lambda pair: max((ranks[type(e)] for e in pair[1]), default=0)
    )


def _headed(heading: str, items: Sequence[ast.Item]) -> list[ast.Item]:
    if not items:
        return []
    comment = ast.Comment(f"// {heading}", blank_after=True)
    return [evolve(items[0], above=(comment, *items[0].above)), *items[1:]]


def _annotated(entry: Entry, inventory: Inventory) -> Written:
    parents = (inventory.entries.get(name) for name in entry.parents)
    annotations = (*entry.annotations, *count_annotations(entry))
    if isinstance(entry, Category) and entry.kind:
        annotations = (ast.Annotation("category", (entry.kind,)), *annotations)
    return evolve(
        written(entry, (parent for parent in parents if isinstance(parent, Phrase))),
        annotations=annotations,
        above=tuple(ast.Comment(f"// {' '.join(note.split())}") for note in entry.notes),
    )


def _schema(concept: Concept) -> ast.Schema:
    roles = tuple(
        ast.Role(name, _type(type), name in concept.repeated)
        for name, type in concept.roles.items()
    )
    return ast.Schema(
        concept.name, tuple(map(ast.TypeName, concept.parents)), ast.Block(roles=roles)
    )


def _without(block: ast.Block, inherited: Sequence[ast.Block | None]) -> ast.Block | None:
    """None if nothing is left."""
    for other in filter(None, inherited):
        block = ast.Block(
            None if block.type == other.type else block.type,
            tuple(each for each in block.evokes if each not in other.evokes),
            tuple(each for each in block.constituents if each not in other.constituents),
            tuple(each for each in block.roles if each not in other.roles),
            tuple(each for each in block.constraints if each not in other.constraints),
        )
    is_used = block.type or block.evokes or block.constituents or block.roles or block.constraints
    return block if is_used else None


def _constructional(entry: Entry) -> ast.Block:
    return ast.Block(
        constituents=tuple(map(_constituent, _constituents(entry))),
        roles=tuple(map(ast.Role, entry.features)),
        constraints=(
            *(_filled((name,), value) for name, value in entry.features.items()),
            *(
                ast.Constraint(ast.Chain((part.name,)), ast.Operator.DIFFERS, ast.Chain((name,)))
                for part in _constituents(entry)
                for name in part.barred
            ),
        ),
    )


def _constituents(entry: Entry) -> tuple[Constituent, ...]:
    return entry.constituents if isinstance(entry, Phrase) else ()


def _constituent(constituent: Constituent) -> ast.Constituent:
    name, type = constituent.name, ast.TypeName(constituent.type)
    chances: tuple[float, ...] = ()
    if constituent.in_place < 1:
        chances = (constituent.present, constituent.in_place)
    elif constituent.present < 1:
        chances = (constituent.present,)
    if constituent.extraposed:
        return ast.Constituent(name, type, "extraposed", chances)
    return ast.Constituent(name, type, "optional" if constituent.present < 1 else None, chances)


def _form(entry: Entry) -> ast.Block:
    if isinstance(entry, Word):
        spelled = _filled(("f", "orth"), entry.spelling)
        if entry.pattern:
            spelled = evolve(spelled, operator=ast.Operator(entry.pattern))
        return ast.Block(constraints=(spelled,))
    forms = [ast.Chain((constituent.name, "f")) for constituent in _constituents(entry)]
    constraints = []
    for order in sorted(entry.order) if isinstance(entry, Phrase) else ():
        operator = ast.Operator.MEETS if order.meets else ast.Operator.BEFORE
        operator = ast.Operator.JOINS if order.joins else operator
        constraints.append(ast.Constraint(forms[order.first], operator, forms[order.second]))
    return ast.Block(constraints=tuple(constraints))


def _meaning(entry: Entry) -> ast.Block:
    pole = entry.meaning
    return ast.Block(
        _type(pole.schema),
        tuple(ast.Evokes(each.name, ast.TypeName(each.schema or "")) for each in pole.evoked),
        roles=tuple(ast.Role(name, repeated=name in pole.repeated) for name in pole.roles),
        constraints=tuple(_binding(each, entry) for each in sorted(pole.bindings, key=_priority)),
    )


def _priority(binding: Binding) -> tuple[bool, int, Slot, str]:
    """Links before values; and the own meaning, the constituents' and then the evoked nodes."""
    evoked_number = max(0, OWN - binding.slot.owner)
    return not isinstance(binding.filler, Slot), evoked_number, binding.slot, str(binding.filler)


def _binding(binding: Binding, entry: Entry) -> ast.Constraint:
    left, filler = _chain(binding.slot, entry), binding.filler
    adding = ast.Operator.INCLUDES if entry.meaning.includes(binding) else None
    if isinstance(filler, Slot):
        return ast.Constraint(left, adding or ast.Operator.IDENTIFY, _chain(filler, entry))
    right = ast.Chain((filler.text,)) if filler.is_schema else ast.Text(filler.text)
    return ast.Constraint(left, adding or ast.Operator.FILL, right)


def _chain(slot: Slot, entry: Entry) -> ast.Chain:
    if slot.owner == OWN:
        return ast.Chain(TEXT if slot.roles == TEXT else ("m", *slot.roles), rooted=True)
    if slot.owner >= 0:
        roles = TEXT if slot.roles == TEXT else ("m", *slot.roles)
        return ast.Chain((_constituents(entry)[slot.owner].name, *roles))
    # `self.` tells an evoked node from a role of the same name. The thesis writes `ds` bare.
    name = entry.meaning.evoked[FIRST_EVOKED - slot.owner].name
    return ast.Chain((name, *slot.roles), rooted=name != DISCOURSE_NAME)


def _filled(names: tuple[str, ...], value: str) -> ast.Constraint:
    return ast.Constraint(ast.Chain(names, rooted=True), ast.Operator.FILL, ast.Text(value))


def _type(name: str | None) -> ast.TypeName | None:
    return ast.TypeName(name) if name else None
