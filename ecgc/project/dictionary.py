"""Word lists that take their words from the dictionary, as `//@ dictionary verbs` asks."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from attrs import evolve, frozen

from ecgc.diagnostics import Diagnostic, Span, did_you_mean
from ecgc.project import lemminflect
from ecgc.project.listing import indexed_list
from ecgc.project.memo import Memo
from ecgc.project.mentions import Defined
from ecgc.project.paradigms import VARIANT, Inflector
from ecgc.project.rewriting import bad_list
from ecgc.project.wordlists import name_of, spelling_in
from ecgc.project.wordtable import WordTable
from ecgc.syntax import ast
from ecgc.syntax.quoting import read_annotation
from ecgc.syntax.word_sequence import WordEntry, Words

PAGE_SIZE = 500


class Request(NamedTuple):
    """What the structured comments above a list ask of the dictionary."""

    words: ast.WordList
    kind: str
    only: re.Pattern[str]
    unless: frozenset[str]
    """The constructions whose written words take precedence."""
    exceptions: frozenset[str]


@frozen(slots=False)
class DictionaryPage:
    """Some words of the dictionary. They all stand where the heading of their list does."""

    text: str
    """A line for each word, with its lemma, the name after its `as`, and its `forms`."""
    forms: tuple[str | None, ...]
    """None for one that the list's paradigm lacks."""
    span: Span

    def __reduce__(self) -> tuple[object, ...]:
        """The text is much quicker to load from the cache than the entries."""
        return DictionaryPage, (self.text, self.forms, self.span)

    @property
    def key(self) -> Hashable:
        return self.text, self.forms

    @cached_property
    def entries(self) -> tuple[WordEntry, ...]:
        return tuple(map(self._entry, self.text.split("\n")))

    def _entry(self, line: str) -> WordEntry:
        lemma, declared, *columns = line.split(",")
        forms = [
            (form, spelling)
            for form, spellings in zip(self.forms, columns, strict=False)
            if form and (spellings or form != VARIANT)
            for spelling in spellings.split("/")
        ]
        return WordEntry(lemma, None, declared or None, tuple(forms))

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[ast.Word]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> ast.Word:
        entry, span = self.entries[index], self.span
        declared = ast.TypeName(entry.declared, span=span) if entry.declared else None
        forms = tuple((name, ast.Text(text, span=span)) for name, text in entry.irregular)
        return ast.Word(ast.Text(entry.lemma, span=span), None, declared, forms, span=span)


def with_dictionary(
    table: WordTable,
    items: Sequence[ast.Item],
    paradigms: Mapping[str, Inflector],
    memo: Memo,
    problems: list[Diagnostic],
) -> WordTable:
    """The table of written words, and after them those that lists take from the dictionary."""
    lists = (item for item in items if isinstance(item, ast.WordList))
    requests = [request for words in lists if (request := _request(words, problems))]
    if not requests:
        return table
    definitions = [item for item in items if isinstance(item, Defined)]
    written, pages = _Written(table, definitions), list(table.pages)
    unclaimed = {kind: dict(words) for kind, words in lemminflect.lemmas().items()}
    with memo.shelf(f"dictionary of {requests[0].words.span.file}") as shelf:
        for request in requests:
            paradigm = paradigms.get(request.words.name)
            words = _claimed(request, unclaimed[request.kind], written)
            filled = evolve(request.words, words=Words(_pages(request, words, paradigm, written)))
            pages += (
                evolve(page, words=request.words, is_dictionary=True)
                for page in indexed_list(filled, paradigm, shelf)
            )
    return evolve(table, pages=tuple(pages))


def _request(words: ast.WordList, problems: list[Diagnostic]) -> Request | None:
    said: dict[str, list[str]] = defaultdict(list)
    for note in filter(None, map(read_annotation, words.above)):
        said[note.key] += note.arguments
    if "dictionary" not in said:
        return None
    kind = " ".join(said["dictionary"])
    if kind not in lemminflect.FORMS:
        hint = did_you_mean(kind, lemminflect.FORMS) or f"it has {', '.join(lemminflect.FORMS)}"
        problems.append(bad_list(f"the dictionary has no `{kind}`", words.span, hint))
        return None
    try:
        only = re.compile("|".join(said["only"]) or ".*")
    except (re.error, OverflowError, RecursionError) as error:
        message = f"the `only` above this list cannot be read: {getattr(error, 'msg', error)}"
        problems.append(bad_list(message, words.span, "write a regular expression"))
        return None
    return Request(words, kind, only, frozenset(said["unless"]), frozenset(said["except"]))


class _Written:
    """The words and the names that a grammar has by itself."""

    def __init__(self, table: WordTable, definitions: Sequence[Defined]) -> None:
        self._table = table
        self._constructions = [each for each in definitions if isinstance(each, ast.Construction)]
        self.names = {
            each.name.split("-")[0]
            for each in definitions
            if isinstance(each, ast.Schema) or "-" in each.name
        }.union(*(page.index.rows for page in table.pages))
        """The dictionary's words add theirs."""

    def lemmas_under(self, classes: Set[str]) -> set[str]:
        """Those of the words that are subcases of one of some constructions."""
        under = self._subcases(classes)
        written = (each for each in self._constructions if each.name in under)
        lemmas = set(filter(None, map(spelling_in, written)))
        for page in self._table.pages:
            if not under.isdisjoint(page.mentions()):
                for entry in page.lines.entries:
                    lemmas.add(entry.lemma)
                    lemmas.update(text for form, text in entry.irregular if form == VARIANT)
        return lemmas

    def _subcases(self, classes: Set[str]) -> set[str]:
        found, size = set(classes), 0
        while len(found) > size:
            size = len(found)
            found.update(
                each.name
                for each in self._constructions
                if any(parent.name in found for parent in each.parents)
            )
        return found

    def free_name(self, lemma: str, meaning: ast.TypeName | None) -> str:
        """What a word needs after `as`, if anything: `BookAction`, since a noun has `Book`."""
        usual = name = name_of(lemma, None)
        number = 1
        while name in self.names:
            name = f"{usual}{meaning.name if meaning else 'Word'}{number if number > 1 else ''}"
            number += 1
        self.names.add(name)
        return "" if name == usual else name


def _claimed(request: Request, unclaimed: dict[str, str], written: _Written) -> dict[str, str]:
    """A word is left to no later list once it fits one, even if that list makes it an exception."""
    words = {lemma: unclaimed.pop(lemma) for lemma in [*filter(request.only.fullmatch, unclaimed)]}
    for lemma in request.exceptions | written.lemmas_under(request.unless):
        words.pop(lemma, None)
    return words


def _pages(
    request: Request, words: dict[str, str], paradigm: Inflector | None, written: _Written
) -> Iterator[DictionaryPage]:
    variants = lemminflect.join_variants(words) if paradigm else {}
    meaning, known = request.words.meaning, [f.name for f in paradigm.forms] if paradigm else []
    forms = (
        VARIANT,
        *(form if form in known else None for form in lemminflect.FORMS[request.kind]),
    )
    lines = [
        f"{lemma},{written.free_name(lemma, meaning)},{variants.get(lemma, '')},{spellings}"
        for lemma, spellings in words.items()
    ]
    for start in range(0, len(lines), PAGE_SIZE):
        yield DictionaryPage("\n".join(lines[start : start + PAGE_SIZE]), forms, request.words.span)
