"""A grammar's words and phrases, indexed by what they mean."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from heapq import nlargest
from operator import or_
from random import Random
from typing import NamedTuple

from ecgc.analysis.concepts import concept_of, concepts_of, type_of
from ecgc.analysis.memo import Memo
from ecgc.analysis.omissions import OMITTED
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import NUMBER, Reading
from ecgc.features import UNTYPED, Graph, bits, postorder
from ecgc.features.sets import CONSTANT
from ecgc.meaning import UNTYPED_CONCEPT
from ecgc.project.wordindex import SCHEMA
from ecgc.project.wordtable import ListedWord

MOST_ALIKE = 200
"""Of the words of a list that all mean the same, only so many of the commonest are tried."""

Content = frozenset[int | str]
"""The types and values that a template cannot bring into a meaning without their being seen."""


class WordOrPhrase(NamedTuple):
    """A word's reading, or with no spelling, a phrasal construction and its template."""

    reading: Reading
    spelling: str | None


def _spelling(entry: WordOrPhrase) -> str:
    return entry.spelling or ""


class GrammarIndex:
    """Finds the words and constructions that could say a meaning. One serves all meanings."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar, lattice = grammar, grammar.lattice
        self.sets = lattice.member_types
        """The types of sets. It is empty for a grammar that includes nothing in any."""
        self.visible = Memo[int, frozenset[str] | None](
            lambda type: None if type in self.sets else grammar.restrictor.visible(type)
        )
        self.types = Memo(self._types)
        """The types that are printed as a concept."""
        self.names = Memo[int, set[str]](
            lambda type: {concept_of(lattice, t) for t in (type, lattice.without_exclusions(type))}
        )
        """The concepts that a node of a type says. It may leave out what it excludes."""
        self.grows_into = Memo(self._grows_into)
        """Whether unification can turn a type into a concept."""
        self.instances = Memo(self._instances)
        """The members of a construction that are part of the semspec."""
        self.mute = Memo(self._mute)
        """The members of a construction whose meaning it leaves out, as an idiom does."""
        self.brought = Memo(self._brought)
        """The paths to what a construction's required constituents bring into the semspec."""
        self._ever_left_out = {
            path[-1]
            for construction in grammar.core_definitions(grammar.constructions)
            for path in construction.left_out
        }
        self._named: dict[str, list[int]] = defaultdict(list, {UNTYPED_CONCEPT: [UNTYPED]})
        for type in sorted(grammar.core.values()):
            self._named[lattice.names[type]].append(type)
        schemas = list(grammar.core_definitions(grammar.schemas))
        declared = {member.type for schema in schemas for member in schema.members.values()}
        parts = {part for type in declared for part in lattice.parts(type)}
        self._usual = {UNTYPED, *postorder(parts, lattice.parents.__getitem__)}
        self.quiet = Memo(self._quiet)
        """Whether an unfilled role can have a type."""
        self.constrained = Memo[int, bool](
            lambda type: not grammar.constrained.isdisjoint(lattice.parts(type))
        )
        self._phrases = [WordOrPhrase(self._template(type), None) for type in grammar.slots.first]
        self._entries_spelled = Memo(self._look_up)
        self._indexed = set(self._spellings_at_hand())
        """The spellings that are indexed. Other listed words are found by their concepts."""
        self.roles = {name for schema in schemas for name in schema.members}
        """The names of all the roles that a meaning can have."""
        self._repeated_in_poles: set[str] = set()
        if any(slot.member.presence.omissible for slot in grammar.slots.all):
            self.roles.add(OMITTED)
        self._by_content: dict[Content, list[WordOrPhrase]] = defaultdict(list)
        self.at_hand = [*self._phrases, *self._words(self._indexed)]
        """The phrases, and all the words that some construction may ask for by name."""
        for entry in self.at_hand:
            self._by_content[self._content(entry.reading)].append(entry)
        for kind in grammar.lexicon.open_classes:  # for the roles that their poles add
            self._content(self._template(kind.construction.type))
        self.values = {
            part for parts in self._by_content for part in parts if isinstance(part, str)
        }

    @property
    def concepts(self) -> list[str]:
        """The names of the types that a meaning can have."""
        return concepts_of(self.grammar)

    def has_open_values(self) -> bool:
        """Whether anything that is compiled so far has alternative strings."""
        return any(choice.values for choice in self.grammar.lattice.choices.values())

    def repeats(self, concept: str, role: str) -> bool:
        """Whether a role of a concept can have several fillers."""
        for type in self.types[concept] if self.sets else ():
            member = self.grammar.members(type).get(role)
            if member:
                return member.repeated
        return role in self._repeated_in_poles

    def entries(self, rng: Random, most: int, start: int | None) -> list[WordOrPhrase]:
        """What to sample from: the phrases, the words at hand, and `most` others at random.

        As many again are drawn from the words that are under the construction `start`.
        """
        listed, spellings = self.grammar.listed, set(self._indexed)
        if listed:
            groups, lattice = listed.table.groups(), self.grammar.lattice
            pools = [[word for group in groups for word in group]]
            if start:
                name = lattice.names[start]
                under = {lattice.names[type] for type in bits(lattice.below[start])}
                fitting = (g for g in groups if not under.isdisjoint(listed.table.refers_to(g[0])))
                pools.append([word for group in fitting for word in group])
                pools.append(list(listed.table.defining({name}).values()))
            for pool in pools:
                chosen = pool if len(pool) <= most else rng.sample(pool, most)
                spellings.update(self._spellings_of(chosen))
        return [*self._phrases, *self._words(spellings)]

    def candidates(self, concepts: set[str], constants: list[str]) -> Iterator[WordOrPhrase]:
        """The words and phrases that say nothing but these concepts and constants.

        Numerals are not listed, so each constant is tried as one.
        """
        below = self.grammar.lattice.below
        related = reduce(or_, (below[type] for name in concepts for type in self.types[name]), 0)
        allowed = Memo[int | str, bool](
            lambda part: (
                part in constants or part in concepts
                if isinstance(part, str)
                else bool(below[part] & related)
                and any(self.grows_into[part, concept] for concept in concepts)
            )
        )
        fitting = {
            content: entries[:]
            for content, entries in self._by_content.items()
            if all(map(allowed.__getitem__, content))
        }
        for entry in self._listed_words_for([*concepts, *constants]):
            content = self._content(entry.reading)
            if all(map(allowed.__getitem__, content)):
                insort(fitting.setdefault(content, []), entry, key=_spelling)
        for entries in sorted(fitting.values(), key=lambda entries: _spelling(entries[0])):
            yield from entries
        for numeral in filter(NUMBER.fullmatch, constants):
            yield from self._look_up(numeral)

    def words_for(self, concept: str) -> list[WordOrPhrase]:
        """The words whose meaning is of just this type."""
        types = self.types[concept]
        at_hand = (entry for entries in self._by_content.values() for entry in entries)
        words = []
        for entry in sorted([*at_hand, *self._listed_words_for([concept])], key=_spelling):
            graph = entry.reading.graph
            pole = graph.at("m") if entry.spelling else None
            if pole and graph.types[pole] in types:
                words.append(entry)
        return words

    def _template(self, type: int) -> Reading:
        return Reading(type, self.grammar.constructions[type].template)

    def _spellings_at_hand(self) -> Iterator[str]:
        lexicon, listed = self.grammar.lexicon, self.grammar.listed
        if listed is None:
            yield from lexicon.words()
            return
        yield from lexicon.spelled.compiled_words()
        for group in listed.table.groups():
            if SCHEMA not in listed.table.shape(group[0]).suffixes:  # so they all mean the same
                commonest = nlargest(MOST_ALIKE, group, key=listed.table.count)
                yield from self._spellings_of(commonest)

    def _listed_words_for(self, labels: Sequence[str]) -> list[WordOrPhrase]:
        """The words whose own schema is one of these, or whose spelling is, as a name's can be."""
        listed = self.grammar.listed
        if listed is None:
            return []
        words = (w for (kind, _), w in listed.table.defining(labels).items() if kind == "schema")
        spellings = {*self._spellings_of(words), *filter(self.grammar.lexicon.has, labels)}
        return self._words(spellings - self._indexed)

    def _spellings_of(self, words: Iterable[ListedWord]) -> Iterator[str]:
        assert self.grammar.listed
        table = self.grammar.listed.table
        return (spelling for word in words for spelling in table.spellings(word))

    def _words(self, spellings: Iterable[str]) -> list[WordOrPhrase]:
        return [entry for word in sorted(spellings) for entry in self._entries_spelled[word]]

    def _look_up(self, spelling: str) -> list[WordOrPhrase]:
        # A blank spelling, which `check` warns of, is no word, and would be taken for a phrase.
        readings = self.grammar.lexicon.readings(spelling) if spelling.strip() else ()
        return [WordOrPhrase(reading, spelling) for reading in readings]

    def _content(self, reading: Reading) -> Content:
        graph = reading.graph
        starts = [graph.at(name) for name in self.instances[reading.construction]]
        nodes = postorder(filter(None, starts), lambda node: self._fillers(graph, node))
        content: set[int | str] = set()
        for node in nodes:
            if graph.types[node] in self.sets:
                continue
            self.roles.update(graph.arcs[node])
            if self.sets:
                roles = graph.roles(node).items()
                self._repeated_in_poles.update(r for r, n in roles if graph.types[n] in self.sets)
            value = graph.values[node]
            if value is not None:
                content.add(value)
            elif not self.quiet[graph.types[node]]:
                content.add(graph.types[node])
        return frozenset(content)

    def _fillers(self, graph: Graph, node: int) -> list[int]:
        if graph.types[node] in self.grammar.constructions:
            return []
        if graph.types[node] in self.sets:  # any other member may be an absent constituent's
            return [node + d for key, d in graph.arcs[node].items() if key.startswith(CONSTANT)]
        return [node + distance for distance in graph.arcs[node].values()]

    def _instances(self, type: int) -> tuple[str, ...]:
        construction = self.grammar.constructions[type]
        names = ("m", *construction.evoked)
        return tuple(name for name in names if (name,) not in construction.left_out)

    def _brought(self, type: int) -> list[tuple[str, str]]:
        constructions, paths = self.grammar.constructions, []
        for member in constructions[type].constituents:
            if not (
                member.presence.absent or member.presence.gap or member.name in self.mute[type]
            ):
                evoked = constructions[member.type].evoked if member.type in constructions else ()
                kept = (name for name in evoked if name not in self._ever_left_out)
                paths += [(member.name, name) for name in ("m", *kept)]
        return paths

    def _mute(self, type: int) -> frozenset[str]:
        paths = self.grammar.constructions[type].left_out
        return frozenset(path[0] for path in paths if path[1:] in ((), ("m",)))

    def _quiet(self, type: int) -> bool:
        lattice = self.grammar.lattice
        excluding = lattice.names[type].startswith("#")  # only a test, which leaves no trace
        return excluding or self._usual.issuperset(lattice.parts(type))

    def _types(self, concept: str) -> list[int]:
        grammar = self.grammar
        schema = grammar.find("schema", concept)
        if concept in self._named:
            return list(dict.fromkeys([*self._named[concept], *([schema] if schema else [])]))
        type = type_of(grammar, concept)
        return [] if type is None else [type]

    def _grows_into(self, key: tuple[int, str]) -> bool:
        lattice, (type, concept) = self.grammar.lattice, key
        return any(
            lattice.admits(type, lattice.without_exclusions(goal))
            or (lattice.marked and lattice.meet(goal, type) == goal)
            for goal in self.types[concept]
        )
