"""A pool as ECG: one construction for each generalization, and for each example left over."""

from collections import Counter
from collections.abc import Sequence

from ecgc.compiler import Grammar
from ecgc.corpus.model import distinct
from ecgc.corpus.propositions import VERB
from ecgc.learning.analogy.sage import Generalization, Pool
from ecgc.learning.analogy.slots import ASIDE, Slot, slots_of
from ecgc.learning.analogy.vocabulary import Fillers, Vocabulary
from ecgc.learning.meanings import Arc, Meaning
from ecgc.learning.naming import Names, constituent_names, title
from ecgc.learning.notation import (
    count_notes,
    headed,
    meaning_block,
    notes,
    order_block,
    probability,
    types,
)
from ecgc.learning.roots import root, root_name
from ecgc.meaning import Role
from ecgc.syntax import ast


class Writer:
    def __init__(self, pool: Pool, prior: Grammar) -> None:
        self._pool, self._prior = pool, prior
        self._names = Names(each.name for each in prior.constructions.values())
        self._top = self._names.new(root_name(prior))
        self._vocabulary = Vocabulary(self._names)
        self._clause = self._vocabulary.category("Clause")
        self._roles: dict[str, None] = {}

    def items(self) -> list[ast.Item]:
        items = sorted(self._pool.items, key=lambda item: -len(item.members))
        clauses = [self._construction(item) for item in items]
        sizes = {c.name: len(item.members) for c, item in zip(clauses, items, strict=True)}
        vocabulary, known = self._vocabulary, {each.name for each in self._prior.schemas.values()}
        top = root(self._top, self._prior, self._clause, sizes)
        verb = {vocabulary.category(VERB): ast.Block(roles=tuple(map(ast.Role, self._roles)))}
        sections: dict[str, Sequence[ast.Item]] = {
            "Categories": [top, *vocabulary.categories(verb if self._roles else {})],
            "Generalizations": [c for c in clauses if sizes[c.name] > 1],
            "Examples that joined no generalization": [c for c in clauses if sizes[c.name] == 1],
            "Phrases": list(vocabulary.phrases()),
            "Words": list(vocabulary.words()),
            "Concepts": [ast.Schema(c) for c in vocabulary.concepts() if c not in known],
        }
        return headed(sections)

    def _construction(self, item: Generalization) -> ast.Construction:
        slots = slots_of(item, self._pool.parameters.cutoff)
        only = title(next(iter(item.verbs))) if len(item.verbs) == 1 else None
        verb = [slot.types for slot in slots].index((VERB,))
        labelled = {place: slot.role for place, slot in enumerate(slots) if slot.role}
        roles = distinct(Role(role.lower(), "") for role in labelled.values())
        arcs = tuple(Arc(verb, role.name, n) for role, n in zip(roles, labelled, strict=True))
        self._roles |= dict.fromkeys(role.name for role in roles)
        local = constituent_names()
        names = [local.new((slot.role or slot.types[0]).lower()) for slot in slots]
        fillers: Fillers = Counter()
        constituents = [
            self._constituent(*pair, only, fillers) for pair in zip(names, slots, strict=True)
        ]
        parts = (s.role or only or VERB for s in slots if s.types != (ASIDE,))
        return ast.Construction(
            self._names.new("-".join(map(title, parts)) + "-Cn"),
            types([self._clause]),
            ast.Block(constituents=tuple(constituents)),
            order_block(names),
            meaning_block(Meaning(("",) * len(slots), arcs, ()), verb, names),
            annotations=count_notes(len(item.members), fillers),
            above=notes(f"Example: {item.members[0].sentence.text}"),
        )

    def _constituent(
        self, name: str, slot: Slot, only_verb: str | None, fillers: Fillers
    ) -> ast.Constituent:
        """A generalization of one verb stays with it. One of several is open to any."""
        vocabulary = self._vocabulary
        used = [vocabulary.add(phrase) for phrase in slot.fillers if phrase.type in slot.types]
        fillers.update((name, filler) for filler in used)
        if only_verb and slot.types == (VERB,):
            category = vocabulary.category(f"{only_verb}-{VERB}", used)
            vocabulary.category(VERB, [category])
        else:
            members = [vocabulary.category(type) for type in slot.types] if slot.types[1:] else []
            category = vocabulary.category("-or-".join(slot.types), members)
        chance = (probability(slot.probability),) if slot.probability < 1 else ()
        return ast.Constituent(name, ast.TypeName(category), probabilities=chance)
