"""A pool in an inventory: one phrase for each generalization, and for each example left over."""

from collections import Counter
from collections.abc import Iterable

from ecgc.corpus.model import distinct
from ecgc.corpus.propositions import VERB
from ecgc.learning.analogy.sage import Generalization, Pool
from ecgc.learning.analogy.sentences import Chunk
from ecgc.learning.analogy.slots import ASIDE, ChunkSlot, slots_of
from ecgc.learning.inventory import (
    Category,
    Constituent,
    Inventory,
    Phrase,
    Pole,
    Word,
    constituent_names,
    probability,
    title,
)
from ecgc.learning.inventory.concepts import add_meant_concepts
from ecgc.learning.inventory.given_phrases import GivenPhrases
from ecgc.learning.inventory.roots import add_root
from ecgc.learning.labelled import without_punctuation
from ecgc.learning.task import Task
from ecgc.meaning import UNTYPED_CONCEPT, Item, Meaning, Role


def add_constructions(inventory: Inventory, given: GivenPhrases, pool: Pool, task: Task) -> None:
    """Add a clause for each item of the pool, with the words and phrases that fill its slots."""
    given_parents = {word.name: [*word.parents] for word in inventory.of_kind(Word)}
    clause = _category(inventory, "Clause")
    counts: Counter[str] = Counter()
    for item in sorted(pool.items, key=lambda item: -len(item.members)):
        phrase = _add_clause(inventory, given, item, slots_of(item, pool.parameters.cutoff))
        inventory.link(phrase.name, clause)
        counts[phrase.name] += len(item.members)
    for word in inventory.of_kind(Word):
        if word.parents != given_parents.get(word.name):
            word.parents = inventory.constructions.nearest_parents(word.name)
    add_meant_concepts(inventory, task.scenes())
    add_root(inventory, clause, counts, task.scene_concepts())


def _add_clause(
    inventory: Inventory, given: GivenPhrases, item: Generalization, slots: list[ChunkSlot]
) -> Phrase:
    only_verb = title(next(iter(item.verbs))) if len(item.verbs) == 1 else None
    local = constituent_names()
    by_name = {local.new((slot.role or slot.types[0]).lower()): slot for slot in slots}
    verb = next(name for name, slot in by_name.items() if slot.types == (VERB,))
    roles = distinct(Role(slot.role.lower(), name) for name, slot in by_name.items() if slot.role)
    items = dict.fromkeys(by_name, Item(UNTYPED_CONCEPT)) | {verb: Item(UNTYPED_CONCEPT, roles)}
    constituents, fillers = [], []
    for name, slot in by_name.items():
        used = [
            _add_chunk(inventory, given, chunk)
            for chunk in slot.fillers
            if chunk.type in slot.types
        ]
        fillers += [(name, filler) for filler in used]
        present = probability(slot.probability) if slot.probability < 1 else 1.0
        constituents.append(Constituent(name, _taken(inventory, slot, only_verb, used), present))
    inventory.include(Category(VERB, meaning=Pole(roles=tuple(role.name for role in roles))))
    parts = (slot.role or only_verb or VERB for slot in slots if slot.types != (ASIDE,))
    is_general = len(item.members) > 1
    phrase = Phrase(
        "-".join(map(title, parts)) + "-Cn",
        tuple(constituents),
        meaning=Pole.of(Meaning(items, (verb,)), {name: name for name in by_name}),
        count=len(item.members),
        notes=(f"Example: {item.members[0].sentence.text}",),
        heading="Generalizations" if is_general else "Examples that joined no generalization",
    )
    phrase.fillers.update(fillers)
    return inventory.include_with_counts(phrase)


def _taken(inventory: Inventory, slot: ChunkSlot, only_verb: str | None, used: list[str]) -> str:
    """A generalization of one verb stays with it. One of several is open to any."""
    if only_verb and slot.types == (VERB,):
        forms = _category(inventory, f"{only_verb}-{VERB}", used)
        _category(inventory, VERB, [forms])
        return forms
    members = [_category(inventory, type) for type in slot.types] if slot.types[1:] else []
    return _category(inventory, "-or-".join(slot.types), members)


def _add_chunk(inventory: Inventory, given: GivenPhrases, chunk: Chunk) -> str:
    """Count a chunk as a word, or as a first word and a rest. The paper takes these for granted.

    It means its last word, and a word can stand wherever it has stood.
    """
    type, words = chunk.type, without_punctuation(chunk.words) or chunk.words
    whole_phrase = given.join(_category(inventory, type), words, chunk.concept)
    if whole_phrase:
        return whole_phrase
    *opening, last = [" ".join(words)] if type == VERB else words
    rests = f"{type}-Rest"
    head = given.join(_category(inventory, rests), [last], chunk.concept) if opening else None
    rest = head or _add_word(inventory, last, chunk.concept, rests if opening else type)
    for position in reversed(range(len(opening))):
        whole, firsts = (rests, f"{type}-Inner") if position else (type, f"{type}-Opener")
        first = _add_word(inventory, opening[position], None, firsts)
        constituents = (
            Constituent("first", _category(inventory, firsts)),
            Constituent("rest", _category(inventory, rests)),
        )
        longer = Phrase(f"Long-{whole}", constituents, parents=[_category(inventory, whole)])
        longer.meaning = Pole() if chunk.concept is None else Pole.headed(1)
        rest = inventory.use(inventory.include(longer).name, {"first": first, "rest": rest})
    return rest


def _add_word(inventory: Inventory, spelling: str, concept: str | None, category: str) -> str:
    wish = title(spelling) + ("" if concept else "-Marker")
    name = inventory.include(Word(wish, spelling, meaning=Pole(concept))).name
    _category(inventory, category, [name])
    return inventory.use(name)


def _category(inventory: Inventory, wish: str, members: Iterable[str] = ()) -> str:
    name = inventory.include(Category(wish)).name
    for member in members:
        inventory.link(member, name)
    return name
