"""CoNLL-U, the format of Universal Dependencies: a row for each word, with its head."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from ecgc.corpus import tables, writing
from ecgc.corpus.dependencies import Arc, Structure
from ecgc.corpus.formats.terms import noting
from ecgc.corpus.model import Context, InputToken, distinct
from ecgc.diagnostics import Diagnostic, InputError, Span, how_to_install
from ecgc.meaning import Item, Role, spelling
from ecgc.meaning.entries import Source, malformed

ROW = re.compile(r"\s*[0-9]+([-.][0-9]+)?(\t| {2}).*")
_COLUMNS = 10
_RANKED = re.compile(r"arg([0-9]{1,9})")
_TEXT = re.compile(r"^\s*#\s*text\s*=(.*)", re.MULTILINE)

T = TypeVar("T")


class _Word(NamedTuple):
    form: str
    lemma: str
    head: int
    relation: str
    ranked: list[tuple[int, int]]
    """The heads that DEPS gives as `HEAD:argRANK`, each with that rank."""
    span: Span
    tag: str


class TreeWord(NamedTuple):
    """A word of a tree, with its place among the characters of the sentence."""

    number: int
    form: str
    start: int
    end: int
    tag: str
    """Its universal part of speech."""
    head: int
    relation: str
    """Without its subtype."""

    @property
    def is_verb(self) -> bool:
        """Auxiliaries are not."""
        return self.tag == "VERB"


class Tree(NamedTuple):
    """A sentence as it was written, with all its words and marks."""

    text: str
    words: tuple[TreeWord, ...]


def tokens(lines: Iterable[str], file: str) -> Iterator[InputToken]:
    """One for each sound sentence. After the last, `InputError` reports the malformed ones."""
    return _each_sentence(lines, file, _token)


def trees(lines: Iterable[str], file: str) -> Iterator[Tree]:
    """As `tokens`, but with tags and punctuation, and with no meaning made of them."""
    return _each_sentence(lines, file, _tree)


def _each_sentence(
    lines: Iterable[str], file: str, make: Callable[[dict[int, _Word], Source], T]
) -> Iterator[T]:
    problems: list[Diagnostic] = []
    for written, group in groupby(
        enumerate(map(_unquoted, lines), 1), lambda pair: bool(pair[1].strip())
    ):
        block = dict(group)
        rows = {n: line for n, line in block.items() if not line.lstrip().startswith("#")}
        if written and rows:
            source = Source(file, min(block), "\n".join(block.values()))
            with noting(problems):
                yield make(_words(rows, file), source)
    if problems:
        raise InputError(*dict.fromkeys(problems))


def _unquoted(line: str) -> str:
    """A line without the quotes that a spreadsheet puts around a comment, a comma or a quote."""
    if '"' not in line:
        return line
    return "\t".join(tables.unquoted(cell) or cell for cell in line.split("\t"))


def entries(lines: Iterable[str], file: str) -> Iterator[str]:
    """Each of the `tokens` as the text of a corpus entry."""
    return map(writing.token_entry, tokens(lines, file))


def _words(rows: dict[int, str], file: str) -> dict[int, _Word]:
    """By id. Multiword tokens and empty nodes are no part of the tree."""
    words: dict[int, _Word] = {}
    for number, line in rows.items():
        span = Span.of_line(file, number, line)
        row = _row(line, span)
        if not isinstance(row["id"], int):
            continue
        if row["id"] != len(words) + 1:
            hint = "words count from 1, and a blank line ends a sentence"
            raise malformed(f"this word's id should be {len(words) + 1}", span, hint)
        form, lemma = ("_".join(row[key].split()) or "_" for key in ("form", "lemma"))
        if row["head"] is None:
            raise malformed(f"`{form}` has no head", span)
        pairs = row["deps"] if isinstance(row["deps"], list) else []
        ranks = ((head, _RANKED.fullmatch(name)) for name, head in pairs)
        ranked = [(head, int(rank[1])) for head, rank in ranks if rank]
        relation = spelling.loosely(row["deprel"].strip().replace(":", "-"))
        lemma = form if lemma == "_" else lemma
        tag = row["upos"] or ""
        words[row["id"]] = _Word(form, lemma, row["head"], relation, ranked, span, tag)
    if not words:
        raise malformed("this sentence has no words", Span(file, min(rows), 1, min(rows), 2))
    return words


def _row(line: str, span: Span) -> dict[str, Any]:
    try:
        from conllu.exceptions import ParseException
        from conllu.parser import parse_token_and_metadata
    except ImportError:
        message, hint = "reading CoNLL-U needs conllu", how_to_install("conllu")
        raise InputError(Diagnostic("missing-extra", message, Span(span.file), hint=hint)) from None
    try:
        row = parse_token_and_metadata(line)[0]
    except (ParseException, ValueError) as error:
        raise malformed(f"this line is not CoNLL-U: {error}", span) from None
    if len(row) != _COLUMNS or row["id"] is None:
        raise malformed(f"a row of CoNLL-U has {_COLUMNS} columns, and the first is an id", span)
    return dict(row)


def _token(words: dict[int, _Word], source: Source) -> InputToken:
    order = _from_the_root(words)
    heads = {word.head for word in words.values()}
    heads.update(head for word in words.values() for head, _ in word.ranked)
    needed = heads | {order[0]}
    kept = {n: w for n, w in words.items() if w.relation != "punct" or n in needed}
    metadata = _structure(kept).metadata()
    items = _items({number: kept[number] for number in order if number in kept})
    context = Context(items, ("x0",), source=source)
    return InputToken(metadata["snt"], (context,), metadata, words[1].span)


def _tree(words: dict[int, _Word], source: Source) -> Tree:
    """Where the `# text` line does not have the words as they are, they are put together."""
    _from_the_root(words)  # for its errors
    written = _TEXT.search(source.text)
    forms = [word.form for word in words.values()]
    text = written[1].strip() if written else ""
    if "".join(text.split()) != "".join(forms) or not all(form in text for form in forms):
        text = " ".join(forms)
    placed, end = [], 0
    for number, word in words.items():
        start = text.find(word.form, end)
        end = start + len(word.form)
        relation = word.relation.partition("-")[0]
        placed.append(TreeWord(number, word.form, start, end, word.tag, word.head, relation))
    return Tree(text, tuple(placed))


def _from_the_root(words: dict[int, _Word]) -> list[int]:
    below = defaultdict(list)
    for number, word in words.items():
        for head in (word.head or number, *(head for head, _ in word.ranked)):
            if head not in words:
                raise malformed(f"the head of `{word.form}`, {head}, is not a word", word.span)
        below[word.head].append(number)
    order = below[0][:1]
    for number in order:
        order += below[number]
    strays = words.keys() - {*order}
    if strays:
        stray = min(strays)
        hint = "exactly one word has the head 0, and every other word depends on it"
        raise malformed(f"`{words[stray].form}` is not under the root", words[stray].span, hint)
    return order


def _structure(words: dict[int, _Word]) -> Structure:
    """Without ranks, a head takes what follows it and then what precedes it, nearest first."""
    places = {number: place for place, number in enumerate(words)}
    if any(word.ranked for word in words.values()):
        arcs = sorted((head, rank, n) for n, word in words.items() for head, rank in word.ranked)
    else:
        last = max(words)
        arcs = sorted((w.head, n if n > w.head else 2 * last - n, n) for n, w in words.items())
    return Structure(
        tuple(word.form for word in words.values()),
        tuple(Arc(places[head], places[number]) for head, _, number in arcs if head),
    )


def _items(words: dict[int, _Word]) -> dict[str, Item]:
    nodes = {number: f"x{place}" for place, number in enumerate(words)}
    roles = defaultdict(list)
    for number, word in words.items():
        roles[word.head].append(Role(word.relation, nodes[number]))
    return {nodes[n]: Item(word.lemma, distinct(roles[n])) for n, word in words.items()}
