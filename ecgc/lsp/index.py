"""Which occurrences name the same thing."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from ecgc.compiler.compilation import Compilation
from ecgc.compiler.hierarchy import KINDS
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import NOWHERE, Span
from ecgc.features import CLASH, UNTYPED, postorder
from ecgc.inspection import Inspector
from ecgc.lsp.chains import Chains, Holder
from ecgc.lsp.long_lists import words_naming, words_on_line
from ecgc.lsp.occurrences import Finder, Occurrence
from ecgc.lsp.texts import Text
from ecgc.lsp.weight_lines import in_weight_lines
from ecgc.project import Manifest
from ecgc.project.wordlists import name_of
from ecgc.project.wordtable import ListedWord
from ecgc.syntax import ast


class Index:
    """The names of one compilation. A file is looked through when it is first asked for."""

    def __init__(
        self, compilation: Compilation, manifest: Manifest, text: Callable[[str], Text]
    ) -> None:
        self.compilation, self._manifest, self._text = compilation, manifest, text
        self.scopes, self.chains = compilation.scopes, Chains(compilation)
        self._found: dict[str, list[Occurrence]] = {}
        self._named: dict[str, list[Occurrence]] = {}

    @cached_property
    def inspector(self) -> Inspector:
        """Gives the hierarchy with all listed words in it, which compiles them all."""
        return Inspector(self.compilation.grammar, self.compilation.project)

    @cached_property
    def quick_inspector(self) -> Inspector:
        """An inspector that compiles no listed word until it is asked to `find` it."""
        return Inspector(self.compilation.grammar, self.compilation.project, False)

    @cached_property
    def defined(self) -> dict[str, list[Scope]]:
        """The definitions of each file."""
        scopes = defaultdict(list)
        for scope in self.scopes.values():
            scopes[scope.definition.span.file].append(scope)
        return dict(scopes)

    def in_file(self, file: str) -> list[Occurrence]:
        """The occurrences in a file, but for those in the pages of a long word list."""
        if file not in self._found:
            self._found[file] = list(chain.from_iterable(self._find(file)))
        return self._found[file]

    def named(self, name: str) -> list[Occurrence]:
        """All the occurrences of a name, also in words that have not been compiled before."""
        if name not in self._named:
            project = self.compilation.project
            found = list(self._defined_by(project.words.defining({name}).values()))
            found += self._by_name.get(name, [])
            for module in project.modules:
                words = list(words_naming(module, name))
                if words:
                    found += self._finder(module.span.file).in_words(words)
            distinct: dict[tuple[Span, str], Occurrence] = {}
            for each in found:
                if each.name == name:
                    distinct.setdefault((each.word, each.kind), each)
            self._named[name] = list(distinct.values())
        return self._named[name]

    def in_words_at(self, module: ast.Module, line: int) -> Iterator[Occurrence]:
        """The occurrences in the listed words on a line, first what the words define."""
        table = self.compilation.project.words
        for word in words_on_line(module, line):
            name = name_of(word.lemma.value, word.declared.name if word.declared else None)
            namesakes = table.named([name])
            yield from self._defined_by(w for w in namesakes if table.line(w).span == word.span)
            yield from self._finder(module.span.file).in_words([word])

    def _defined_by(self, words: Iterable[ListedWord]) -> Iterator[Occurrence]:
        for word in words:
            for kind, name in self.compilation.project.words.keys(word):
                type = self.compilation.find(KINDS[KINDS.index(kind)], name)
                if type:
                    scope = self.scopes[type]
                    yield from self._finder(scope.definition.span.file).in_definition(scope)

    def _finder(self, file: str) -> Finder:
        return Finder(self.compilation, self.chains, self._text(file))

    def symbols(self, name: str) -> list[list[Occurrence]]:
        """The occurrences of a name, in one group for each type or member that has it."""
        families = self._families(name)
        groups = defaultdict[object, list[Occurrence]](list)
        for found in self.named(name):
            if found.kind in KINDS or found.holders:
                groups[families[found.holders[0]] if found.holders else found.kind].append(found)
        return list(groups.values())

    def family(self, found: Occurrence) -> list[Holder]:
        """The types and poles that share the member which an occurrence names."""
        families = self._families(found.name)
        heads = {families[holder] for holder in found.holders}
        return [holder for holder, head in families.items() if head in heads]

    def _find(self, file: str) -> Iterator[Iterable[Occurrence]]:
        finder = self._finder(file)
        project = self.compilation.project
        yield from map(finder.in_definition, self.defined.get(file, ()))
        yield finder.in_lists()
        yield finder.in_nets()
        modules = (module for module in project.own_modules if module.span.file == file)
        yield in_weight_lines(self.compilation, modules, self._text(file))
        yield from (finder.in_ontology(t) for t in project.ontology if t.span.file == file)
        yield finder.in_ontology_facts()
        yield from (finder.in_token(t) for t in project.tokens if t.span.file == file)
        if file == str(self._manifest.table):
            yield finder.in_table()
        if file == str(self._manifest.mappings):
            yield finder.in_mappings()

    @cached_property
    def _by_name(self) -> dict[str, list[Occurrence]]:
        manifest, named = self._manifest, defaultdict(list)
        side = (*manifest.ontologies, *manifest.tokens, manifest.table, manifest.mappings)
        sources = (module.span.file for module in self.compilation.project.modules)
        files = dict.fromkeys((*sources, *(str(path) for path in side if path)))
        for found in chain(self._built_in(), *map(self.in_file, files)):
            named[found.name].append(found)
        return dict(named)

    def _built_in(self) -> Iterator[Occurrence]:
        """The names that the program itself uses."""
        for type in self.compilation.project.ontology:
            if type.span == NOWHERE:
                yield Occurrence(NOWHERE, type.name, "ontology type")
        number = self.compilation.morphology.number
        for special in filter(None, (self.compilation.root, number)):
            yield Occurrence(NOWHERE, self.scopes[special].name, "construction")
        if number:
            value = self.chains.steps(self.scopes[number], "", ast.Chain(("m", "value")))[-1]
            yield Occurrence(NOWHERE, "value", "role", value.holders)

    def _families(self, name: str) -> dict[Holder, Holder]:
        """For all that have a member of this name, one that stands for those that share it."""
        linked: dict[Holder, list[Holder]] = defaultdict(list)
        for first, *others in chain(self._links(name), (o.holders for o in self._members(name))):
            linked[first] += others
            for other in others:
                linked[other].append(first)
        heads: dict[Holder, Holder] = {}
        for holder in list(linked):
            if holder not in heads:
                heads |= dict.fromkeys(postorder([holder], linked.__getitem__), holder)
        return heads

    def _members(self, name: str) -> Iterator[Occurrence]:
        return (found for found in self.named(name) if found.holders)

    def _links(self, name: str) -> Iterator[Sequence[Holder]]:
        having = [scope for scope in self.scopes.values() if name in scope.members]
        for scope in having:
            features = self.scopes.of(scope.features.type) if scope.features else []
            yield [Holder(s.type) for s in (scope, *scope.parents, *features) if name in s.members]
        # A role that a pole adds is also the role of that name in all that the pole unifies with.
        poles = defaultdict(list)
        for holder in self.chains.poles_with(name):
            pole = self.scopes[holder.type].members.get(holder.pole)
            poles[pole.type if pole else UNTYPED].append(holder)
        schemas = [(s.type, Holder(s.type)) for s in having if s.type in self.compilation.schemas]
        others = [*schemas, *((type, holders[0]) for type, holders in poles.items())]
        meet = self.scopes.lattice.meet
        for type, holders in poles.items():
            yield [*holders, *(holder for other, holder in others if meet(type, other) != CLASH)]


def same_symbol(
    name: str, start: Span, indexes: Iterable[Index], place: Callable[[Span], Span] = lambda s: s
) -> dict[Span, Occurrence]:
    """All that names what is named at `start`. Compilations are tied by the text that they share.

    `place` gives the one form of a span whose file they may name differently.
    """
    groups = [
        {place(o.word): o for o in reversed(group)} for i in indexes for group in i.symbols(name)
    ]
    found: dict[Span, Occurrence] = {}
    reached = {place(start)}
    while True:
        joining = [group for group in groups if not reached.isdisjoint(group)]
        if not joining:
            return found
        groups = [group for group in groups if reached.isdisjoint(group)]
        for group in joining:
            found = group | found
        reached = found.keys() - {place(NOWHERE)}
