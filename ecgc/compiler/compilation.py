"""The compiler's passes, in order."""

from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

from attrs import evolve

from ecgc.compiler.cascades import without_cascades
from ecgc.compiler.census import Census
from ecgc.compiler.grammar import Grammar
from ecgc.compiler.guessing_notes import compile_guessing
from ecgc.compiler.icsi.cost import LeftCornerCost
from ecgc.compiler.icsi.templates import IcsiRules
from ecgc.compiler.icsi.tokens import morphology
from ecgc.compiler.idle_notes import check_annotations
from ecgc.compiler.leniency import excuse_unused
from ecgc.compiler.lexicon import Lexicon, Morphology, SpelledConstructions
from ecgc.compiler.listed import ListedWords, WithListedWords, by_name
from ecgc.compiler.maps import compile_maps
from ecgc.compiler.marking_notes import compile_marking
from ecgc.compiler.model import Key, Kind
from ecgc.compiler.packages import compile_project
from ecgc.compiler.ranking import Ranking, SmoothedCounts, WeightedRanking
from ecgc.compiler.restrictor import Restrictor
from ecgc.compiler.slots import Slots
from ecgc.compiler.unknown import report_unknown
from ecgc.compiler.weight_checks import check_weights
from ecgc.compiler.weights import Weights
from ecgc.compiler.xschemas import compile_nets
from ecgc.project.memo import Memo, SharedMemo
from ecgc.project.model import Project
from ecgc.project.weight_lines import read_weights

T = TypeVar("T")


class Compilation:
    """A compiled project with the compiler's workings, for tools that look at the source.

    `schemas` and `constructions` have those of the grammar's `core`. `scopes` also gains each
    listed word that is looked up.
    """

    def __init__(self, project: Project, memo: Memo | None = None) -> None:
        """With the `memo` of an earlier compilation, the imported library is not compiled again."""
        self.compiler, waiting = compile_project(project, memo or SharedMemo())
        self.project = evolve(project, words=evolve(project.words, adopting=waiting.adopting))
        """As it was given, but for the words that turn out to mean a user's schema."""
        compiler = self.compiler
        self.scopes, self.rules = compiler.scopes, compiler.rules
        self.listed = ListedWords(compiler, waiting) if waiting.pages else None
        self.core: Mapping[Key, int] = dict(compiler.hierarchy.types)
        self.schemas, self.constructions = compiler.schemas, compiler.constructions
        if project.words.pages or project.library:
            order = list(by_name(compiler))
            self.schemas = _in_order(compiler.schemas, order)
            # A sample of the library's words still stands for its kind once it has lost its name.
            self.constructions = _in_order(compiler.constructions, order) | compiler.constructions
        self.slots = Slots(compiler.lattice, self.constructions)
        self.root = compiler.hierarchy.find("construction", "ROOT")
        self.morphology = Morphology()
        if isinstance(self.rules, IcsiRules):
            self.morphology = morphology(project, self.scopes, self.rules.constraints)
        self.nets = compile_nets(project.xschemas, self.scopes)
        check_weights(project.own_modules, compiler, waiting)
        check_annotations(project.own_modules, self.scopes)
        self.maps = compile_maps(self.scopes, self.nets)
        self.marking = compile_marking(self.scopes)
        self.guessing = compile_guessing(self.scopes, self.constructions)
        report_unknown(compiler.hierarchy, project, compiler.problems)
        found = without_cascades(project, excuse_unused(compiler.problems.all(), self.scopes))
        self.diagnostics = tuple(sorted(found, key=lambda diagnostic: diagnostic.span))

    def find(self, kind: Kind, name: str) -> int | None:
        """The type that has a name. If a listed word defines it, that word is compiled."""
        if (kind, name) in self.core or not self.listed:
            return self.core.get((kind, name))
        return self.listed.find(kind, name)

    @cached_property
    def grammar(self) -> Grammar:
        """The compiler's result, with the tables added that only analysis needs."""
        compiler, listed, library = self.compiler, self.listed, self.project.library
        lattice, core = compiler.lattice, self.constructions
        if library:
            named = set(self.core.values())
            core = {type: each for type, each in core.items() if type in named}
        # These two are asked about any type, and so have to see words that are compiled later.
        schemas, constructions = (
            (compiler.schemas, compiler.constructions) if listed else (self.schemas, core)
        )
        slots = self.slots
        if listed:
            slots = Slots(lattice, constructions, core.values(), listed.look_alikes)
        imported = library.files if library else frozenset[str]()
        spelled = SpelledConstructions(
            self.scopes.lattice, core, self.morphology.unspoken, listed, imported
        )
        census = Census(lattice, core, listed.tallies() if listed else ())
        ranking: Ranking
        if isinstance(self.rules, IcsiRules):
            ranking, constrained = LeftCornerCost(lattice, constructions, slots), set[int]()
        else:
            ranking = SmoothedCounts(lattice, constructions, slots, census)
            constrained = self.rules.constrained
        own = read_weights(self.project.own_modules)
        weights = Weights(lattice, constructions, library.weights if library else None, own)
        outranking = spelled.outranking if library else None
        ranking = WeightedRanking(ranking, weights, constructions, slots, outranking)
        return Grammar(
            lattice,
            WithListedWords(schemas, listed) if listed else schemas,
            WithListedWords(constructions, listed) if listed else constructions,
            self.core,
            listed,
            Lexicon(lattice, spelled, self.morphology),
            slots,
            census,
            ranking,
            Restrictor(lattice, schemas, constructions),
            constrained,
            self.root,
            self.project.examples,
            self.diagnostics,
            self.nets,
            maps=self.maps,
            marking=self.marking,
            guessing=self.guessing,
        )


def _in_order(definitions: Mapping[int, T], order: list[int]) -> dict[int, T]:
    return {type: definitions[type] for type in order if type in definitions}
