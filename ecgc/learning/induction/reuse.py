"""Using the words and phrases that a person wrote inside the sentences that they do not cover.

If the prior's `NounPhrase` already says what "the fox" means, those words count as one, and it is
`NounPhrase` that joins their class. So no second phrase is learned for them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ecgc.learning.induction.given import Given
from ecgc.learning.induction.shapes import Fragment, Sense, Use
from ecgc.learning.inventory import Inventory
from ecgc.learning.inventory.borrowing import WORK
from ecgc.learning.inventory.given_phrases import GivenPhrases
from ecgc.meaning import Meaning, contains


def use_phrases(sentences: Sequence[Use], given: Given, phrases: GivenPhrases) -> None:
    """Make a word of each longest part of a sentence that a written phrase gets right."""
    last = phrases.analyzer.work + WORK / 4
    pending = [part for sentence in sentences for part in sentence.within()[0].parts]
    for use in pending:
        if use.parts and phrases.analyzer.work < last and not _use_phrase(use, given, phrases):
            pending += use.parts


def _use_phrase(use: Use, given: Given, phrases: GivenPhrases) -> bool:
    assert use.pair
    words, labels = tuple(_words(use)), Counter(_labels(use))
    for name, meaning in phrases.constructs(words) if len(words) > 1 else ():
        is_same = Counter(_labels_of(meaning)) == labels and contains(use.pair.context, meaning)
        if (
            name in given.written
            and is_same
            and meaning.items[meaning.tops[0]].concept == use.concept
        ):
            sense = Sense(" ".join(words), Fragment("concept", use.concept))
            use.of, use.parts, use.spaces = sense, (), ()
            given.reused[sense] = name
            return True
    return False


def _words(use: Use) -> Iterator[str]:
    if isinstance(use.of, Sense):
        yield use.of.spelling
    for place, space in enumerate(use.spaces):
        yield from space
        if place < len(use.parts):
            yield from _words(use.parts[place])


def _labels(use: Use) -> Iterator[str]:
    """The concepts and the constants that a use and its parts bring."""
    meaning = use.of.meaning
    fragments = (meaning, *(branch.fragment for _, branch in meaning.edges()))
    yield from (each.label for each in fragments if each.place is None and each.label)
    for part in use.parts:
        yield from _labels(part)


def _labels_of(meaning: Meaning) -> Iterator[str]:
    for item in meaning.items.values():
        yield item.concept
        yield from (role.filler for role in item.roles if role.constant)


def use_words(uses: Sequence[Use], given: Given, inventory: Inventory) -> None:
    """Take a word that says more than a sense, as one with agreement does, if that always holds."""
    spelled: dict[str, list[tuple[Sense, str]]] = defaultdict(list)
    for sense, name in given.words.items():
        spelled[sense.spelling].append((sense, name))
    alike: dict[Sense, list[Use]] = defaultdict(list)
    for use in uses:
        if isinstance(use.of, Sense) and use.of.spelling in spelled and use.of not in given.words:
            alike[use.of].append(use)
    for sense, some in alike.items():
        for listed, name in spelled[sense.spelling]:
            if all(_fits(listed, name, use, inventory) for use in some):
                given.reused.setdefault(sense, name)


def _fits(listed: Sense, name: str, use: Use, inventory: Inventory) -> bool:
    assert use.pair and use.parent
    own, theirs = use.of.meaning, listed.meaning
    if not use.concept:
        is_same = bool(own.branches) and own.branches == theirs.branches
        return is_same and inventory.schemas.under(use.parent.concept, listed.concept)
    if listed.concept != use.concept or not {*own.branches} <= {*theirs.branches}:
        return False
    return contains(use.pair.context, inventory.entries[name].meaning.graph())
