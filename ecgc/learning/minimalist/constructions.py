"""A lexicon as ECG: a category for each stage of a derivation, and a gap for the mover."""

from collections.abc import Sequence
from typing import NamedTuple

from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.learning.inventory import (
    OWN,
    Binding,
    Category,
    Concept,
    Constituent,
    Evoked,
    Inventory,
    Names,
    Phrase,
    Pole,
    Slot,
    Word,
    title,
)
from ecgc.learning.inventory.concepts import BASE
from ecgc.learning.inventory.poles import FIRST_EVOKED
from ecgc.learning.inventory.roots import add_root
from ecgc.learning.minimalist.derivation import Chain, Expression
from ecgc.learning.minimalist.lexicon import (
    CATEGORY,
    LICENSEE,
    LICENSOR,
    SELECTOR,
    Feature,
    LexicalItem,
)
from ecgc.learning.minimalist.meanings import role
from ecgc.learning.minimalist.stages import Stages, Step, Tree, arcs_left, is_pronounced

MOST_PER_ENTRY = 500
"""Of constructions. Silent words that select each other can multiply them beyond any use."""
MOVER = "mover"
"""A phrase evokes the meaning of its mover under this name, for the heads that attract it."""

_PREFIXES = {SELECTOR: "Takes", LICENSOR: "Attracts", CATEGORY: "", LICENSEE: "Moves"}


def add_lexicon(inventory: Inventory, entries: Sequence[LexicalItem], place: Span) -> None:
    """Add constructions with the lexicon's sentences and structures, or raise `InputError`."""
    stages = Stages(entries)
    if not stages.useful:
        raise _no_ecg("it derives no sentence with a pronounced word", place)
    for movers in (each.movers for each in stages.useful if each.movers[1:]):
        first, second = (f"`{mover.features[0]}`" for mover in movers[:2])
        raise _no_ecg(
            f"phrases move for {first} and {second} at once, and a construct has only one gap",
            place,
        )
    words = dict.fromkeys(entry.word for entry in entries)
    base = Names(words).new(BASE)
    most_arcs = max(arcs_left(Chain(entry.features)) for entry in entries)
    roles = inventory.concepts.setdefault(base, Concept(base)).roles
    roles |= {name: None for name in map(role, range(most_arcs)) if name not in roles}
    for word in words:
        inventory.concepts.setdefault(word, Concept(word, [base]))
    most_entries = len(inventory.entries) + MOST_PER_ENTRY * len(entries)
    categories = _Categories(inventory, base)
    for expression in filter(is_pronounced, stages.useful):
        parent = categories.of(expression)
        for tree in stages.trees(expression):
            if len(inventory.entries) > most_entries:
                raise _no_ecg("its silent words combine in too many ways", place)
            if isinstance(tree, LexicalItem):
                name = f"{title(tree.word)}-Word"
                inventory.include(Word(name, tree.word, meaning=Pole(tree.word), parents=[parent]))
            elif isinstance(tree, Step):
                name = inventory.names.new(f"{parent}-By-{'Merge' if tree.parts[1:] else 'Move'}")
                inventory.add(_Draft(categories, expression).phrase(name, tree))
    add_root(inventory, categories.of(stages.useful[0]), {}, words)


def _no_ecg(reason: str, place: Span) -> InputError:
    message = f"this lexicon cannot be written as ECG: {reason}"
    hint = "`ecgc minimalist recognize` and `generate` take any lexicon"
    return InputError(Diagnostic("no-ecg", message, place, hint=hint))


class _Categories:
    """Makes each category when it is first asked for."""

    def __init__(self, inventory: Inventory, base: str) -> None:
        self.base = base
        self._inventory = inventory
        self._names: dict[Expression | Feature, str] = {}

    def of(self, expression: Expression) -> str:
        """The name of the category of a pronounced expression."""
        if expression not in self._names:
            features = expression.chain.features
            wish, note = _name(features), _notation(features)
            for mover in expression.movers:
                wish += f"-With-{_name(mover.features)}"
                note += f", with a {'gap' if mover.piece else 'silent phrase'} that has"
                note += f" {_notation(mover.features)}"
            evoked = tuple(Evoked(MOVER, self.base) for _ in expression.movers)
            will_move = features[0].kind == CATEGORY and features[1:]
            parents = [self.of_fillers(features[-1])] if will_move else []
            pole = Pole(self.base, evoked=evoked)
            self._add(expression, Category(wish, meaning=pole, parents=parents, notes=(note,)))
        return self._names[expression]

    def of_fillers(self, licensee: Feature) -> str:
        """The name of the category of all phrases whose last move is for this feature."""
        if licensee not in self._names:
            self._add(licensee, Category(f"Filler-{title(licensee.name)}", meaning=Pole(self.base)))
        return self._names[licensee]

    def _add(self, key: Expression | Feature, category: Category) -> None:
        # Two lexicons letter their features independently, so no category of a prior is used.
        wish = self._inventory.apart(category.name)
        category.name = self._names[key] = self._inventory.names.new(wish)
        self._inventory.add(category)


def _name(features: Sequence[Feature]) -> str:
    return "-".join(_PREFIXES[each.kind] + title(each.name) for each in features)


def _notation(features: Sequence[Feature]) -> str:
    return " ".join(map(str, features))


class _Nodes(NamedTuple):
    """Where a part of a phrase has the meanings of its head and of its mover."""

    head: Slot
    mover: Slot | None = None


class _Draft:
    """The construction for one tree, as it is put together from the leaves up."""

    def __init__(self, categories: _Categories, result: Expression) -> None:
        self._categories, self._result = categories, result
        self._constituents: list[Constituent] = []
        self._evoked = [Evoked(MOVER, categories.base) for _ in result.movers]
        self._bindings: list[Binding] = []
        self._names = Names(())

    def phrase(self, name: str, tree: Step) -> Phrase:
        head, mover = self._nodes(tree)
        self._bindings.append(Binding(Slot(OWN), head))
        if mover:
            self._bindings.append(Binding(Slot(FIRST_EVOKED), mover))
        pole = Pole(bindings=frozenset(self._bindings), evoked=tuple(self._evoked))
        parents = [self._categories.of(self._result)]
        phrase = Phrase(name, tuple(self._constituents), meaning=pole, parents=parents)
        # The head's constituent was added first. A gap's place makes no difference.
        head_part = tree.premises[0]
        if head_part.lexical == head_part.chain.features[0].flipped:
            phrase.order = frozenset(each._replace(first=1, second=0) for each in phrase.order)
        return phrase

    def _nodes(self, tree: Tree, name: str = "head") -> _Nodes:
        if isinstance(tree, LexicalItem):
            self._evoked.append(Evoked(self._names.new("silent"), tree.word))
            return _Nodes(Slot(FIRST_EVOKED + 1 - len(self._evoked)))
        if isinstance(tree, Expression):
            return self._constituent(tree, name)
        head = self._nodes(tree.parts[0])
        dependent, mover = self._merge(tree, head) if tree.parts[1:] else self._move(tree, head)
        chain = tree.premises[0].chain
        arc = head.head._replace(roles=(role(chain.head - arcs_left(chain)),))
        self._bindings.append(Binding(arc, dependent))
        return _Nodes(head.head, mover)

    def _constituent(self, expression: Expression, name: str) -> _Nodes:
        position, type = len(self._constituents), self._categories.of(expression)
        if expression.chain.features[-1].kind == LICENSEE and name == "phrase":
            self._constituents.append(Constituent("gap", type, in_place=0))
        else:
            self._constituents.append(Constituent(name, type))
        return _Nodes(Slot(position), Slot(position, (MOVER,)) if expression.movers else None)

    def _merge(self, step: Step, head: _Nodes) -> tuple[Slot, Slot | None]:
        """The arc's dependent, and the mover afterwards."""
        phrase = self._nodes(step.parts[1], "phrase")
        will_move = bool(step.premises[1].chain.features[1:])
        return phrase.head, phrase.head if will_move else head.mover or phrase.mover

    def _move(self, step: Step, head: _Nodes) -> tuple[Slot, Slot | None]:
        """Likewise."""
        assert head.mover
        [mover] = step.premises[0].movers
        if mover.features[1:]:
            return head.mover, head.mover
        if mover.piece and is_pronounced(step.premises[0]):
            type = self._categories.of_fillers(mover.features[0])
            self._constituents.append(Constituent("filler", type, extraposed=True))
        elif mover.piece:
            # It has passed only silent words, so it is heard where its gap would be.
            self._constituents = [Constituent("phrase", self._constituents[0].type)]
        return head.mover, None
