"""Minimalist grammars, such as the model `minimalist` writes. Bad input raises `InputError`."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from unicodedata import normalize

from ecgc.corpus import writing
from ecgc.corpus.dependencies import Structure
from ecgc.corpus.reading import lines_of
from ecgc.diagnostics import Span
from ecgc.learning.inventory import Prior
from ecgc.learning.inventory.writer import write_grammar
from ecgc.learning.minimalist import constructions, generator, lexicon, meanings, recognizer
from ecgc.meaning import Meaning
from ecgc.outputs import Output, seals
from ecgc.project.lines import split_lines
from ecgc.text import tokenize


class Lexicon:
    """A minimalist grammar, which is just its lexical items. Make one with `load` or `loads`."""

    def __init__(self, lines: Iterable[str], file: str) -> None:
        self.entries = lexicon.parse((normalize("NFC", line) for line in lines), file)
        self._file = file
        self._path = Path(file).absolute()  # it may be saved from another folder

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Lexicon":
        """Read a file in Stabler's notation, or raise `InputError`."""
        return cls(lines_of(Path(path)), str(path))

    @classmethod
    def loads(cls, source: str) -> "Lexicon":
        """Read a text in Stabler's notation, or raise `InputError`."""
        return cls(split_lines(source.removeprefix("\N{BYTE ORDER MARK}")), "<text>")

    def recognizes(self, sentence: str) -> bool:
        """Whether it derives a sentence. Punctuation that the lexicon lacks is passed over."""
        knows = {entry.word for entry in self.entries}.__contains__
        tokens = tokenize(sentence, knows)
        words = [token.word for token in tokens if knows(token.word) or not token.is_punctuation]
        return recognizer.recognizes(self.entries, words)

    def sentences(self) -> Iterator[str]:
        """Each sentence once, the smallest derivations first. There may be no end to them."""
        return generator.sentences(self.entries)

    def structures(self) -> Iterator[Structure]:
        """The dependency structure of each derivation, the smallest first."""
        return generator.structures(self.entries)

    def corpus_entries(self) -> Iterator[str]:
        """Each of the `structures` as an entry of a corpus, with an empty scene."""
        return (writing.entry(each.metadata(), Meaning({})) for each in self.structures())

    def meaning_entries(self) -> Iterator[str]:
        """Each of the `structures` as it is heard, with the meaning that `to_ecg` gives it."""
        return (
            writing.entry({"snt": meanings.sentence_of(each)}, meanings.scene_of(each))
            for each in self.structures()
        )

    def to_ecg(self) -> str:
        """The source of an ECG grammar whose meanings are the `structures`.

        Raises `InputError` if there is none, as when two phrases can be moving at once.
        """
        prior = Prior(None)
        inventory = prior.inventory()
        constructions.add_lexicon(inventory, self.entries, Span(self._file))
        return write_grammar(prior, inventory)

    def save_ecg(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Write `to_ecg` in one step. Only `force` replaces the lexicon or a person's work."""
        Output(Path(path), seals.ECG, (self._path,), force).write(self.to_ecg().encode())

    def __str__(self) -> str:
        return lexicon.written(self.entries)
