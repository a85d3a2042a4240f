"""A corpus's clitics: what is written against the texts that its meanings copy.

In `Istvántól` for `"István"`, the ending has to be a word, or no new name could be copied.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ecgc.compiler.guessing import ENCLITIC, PROCLITIC
from ecgc.corpus import InputToken
from ecgc.learning.inventory import Annotation, Inventory, Word
from ecgc.text import Token, words_of
from ecgc.text.characters import is_mark
from ecgc.text.clitics import LONGEST_CLITIC, Clitics, Host
from ecgc.text.scripts import is_unspaced
from ecgc.text.tokenizer import Knows

FEWEST_HOSTS = 2
"""A clitic has been heard with so many different constants."""
USUAL = 0.05
"""A language has clitics of a kind if this share of the constants in its sentences have one."""

Spellings = dict[str, set[str]]
"""The proclitics and the enclitics, by their annotation."""


def find_clitics(entries: Iterable[InputToken], prior: Inventory) -> Spellings:
    """Those of a corpus, and those that the prior has."""
    heard: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    total = 0
    for entry in entries:
        text = entry.utterance or ""
        items = (item for context in entry.contexts for item in context.items.values())
        said = {r.filler for item in items for r in item.roles if r.constant and r.filler in text}
        total += len(said)
        for host in _hosts(words_of(text), said) if said else ():
            heard[PROCLITIC, host.before][host.word] += 1
            heard[ENCLITIC, host.after][host.word] += 1
    found = _given(prior)
    for kind, spellings in found.items():
        own = {
            clitic: hosts.total()
            for (its_kind, clitic), hosts in heard.items()
            if its_kind == kind and clitic and len(hosts) >= FEWEST_HOSTS
        }
        if sum(own.values()) >= USUAL * total:
            spellings.update(own)
    return found


def _given(prior: Inventory) -> Spellings:
    found: Spellings = {PROCLITIC: set(), ENCLITIC: set()}
    for word in prior.of_kind(Word):
        for note in word.annotations:
            if note.key in found:
                found[note.key].add(word.spelling.partition(" ")[0])
    return found


def _hosts(words: Sequence[str], constants: Iterable[str]) -> Iterator[Host]:
    """The words of constants that a sentence has only inside longer words."""
    for part in {part for constant in constants for part in words_of(constant)} - {*words}:
        for word in () if part[-1].isdigit() or is_unspaced(part) else words:
            host = Host(*word.partition(part))
            around = host.before + host.after
            if host.word and len(around) <= LONGEST_CLITIC and _are_letters(around):
                yield host
                break


def _are_letters(text: str) -> bool:
    return not any(each.isdigit() or is_mark(each) for each in text)


class CorpusCutter:
    """Cuts the clitics off the words of a corpus, where the host is likely to be a word."""

    def __init__(self, spellings: Spellings, words: Iterable[str], known: Knows) -> None:
        """A word that is `known` stays whole, unless its host is a constant's."""
        clitics = Clitics(spellings[PROCLITIC].__contains__, spellings[ENCLITIC].__contains__)
        self._known = known
        self._hosts = {word: clitics.hosts(word) for word in set(words)}
        self._forms = Counter(host.word for hosts in self._hosts.values() for host in hosts)
        self._forms.update(self._hosts.keys())

    def apart(self, text: str, tokens: Iterable[Token], constants: Iterable[str]) -> list[Token]:
        """The words of a text whose meaning has these constants."""
        copied = {word for each in constants for word in words_of(each)}
        return [part for token in tokens for part in self._parts(text, token, copied)]

    def _parts(self, text: str, token: Token, copied: set[str]) -> list[Token]:
        """The host is a word of a constant, or else is heard alone or with another clitic."""
        hosts = self._hosts[token.word]
        likely = [host for host in hosts if host.word in copied]
        if not self._known(token.word):
            likely += (h for h in hosts if self._forms[h.word] > 1 or self._known(h.word))
        return likely[0].cut(text, token).tokens if likely and token.word not in copied else [token]


def mark_clitics(inventory: Inventory, spellings: Spellings) -> None:
    """Annotate the learned words that are clitics, or begin with an enclitic."""
    for word in inventory.learned():
        if isinstance(word, Word) and not word.pattern:
            first = word.spelling.partition(" ")[0]
            for kind, spelling in (PROCLITIC, word.spelling), (ENCLITIC, first):
                if spelling in spellings[kind]:
                    word.annotations += (Annotation(kind, ()),)
