"""Writing a tree's words out: with spaces, joined into one word, or in an unspaced script."""

from collections.abc import Container, Sequence

from ecgc.analysis.automata import Move
from ecgc.analysis.nodes import Action
from ecgc.compiler import Grammar
from ecgc.compiler.guessing import ENCLITIC, PROCLITIC
from ecgc.compiler.lexicon import Reading
from ecgc.text import fold
from ecgc.text.scripts import needs_no_space


def joined_words(
    actions: Sequence[Action], spellings: Sequence[str], clinging: Container[int] = ()
) -> list[str]:
    """The spellings of a tree's lexical constructs, with those that join as one word."""
    joined, words = _joined(actions), list[str]()
    for number, spelling in enumerate(spellings):
        if number in joined:
            words[-1] = _compound(words[-1], spelling)
        elif number in clinging and words:
            words[-1] += spelling
        else:
            words.append(spelling)
    return words


def clinging_words(grammar: Grammar, actions: Sequence[Action]) -> set[int]:
    """The numbers of the lexical constructs that are enclitics, or that follow a proclitic."""
    types = [action.construction for action in actions if isinstance(action, Reading)]
    after = {n + 1 for n, type in enumerate(types) if grammar.is_clitic(PROCLITIC, type)}
    return after | {n for n, type in enumerate(types) if grammar.is_clitic(ENCLITIC, type)}


def written(words: Sequence[str]) -> str:
    """Some words with a space between each two, unless their script has none."""
    text = ""
    for word in words:
        text += word if not text or needs_no_space(text[-1], word[0]) else f" {word}"
    return text


def _joined(actions: Sequence[Action]) -> set[int]:
    """The numbers of the lexical constructs that join the one before them."""
    joined: set[int] = set()
    firsts: list[int] = []
    """For each construct that is not in another yet, the number of its first word."""
    count = 0
    for action in actions:
        if isinstance(action, Reading):
            firsts.append(count)
            count += 1
        elif isinstance(action, Move) and action.slot is not None and action.source.closed:
            first = firsts.pop()
            if action.source.joining >> action.slot & 1:
                joined.add(first)
    return joined


def _compound(first: str, second: str) -> str:
    """A capital cannot stay inside a word, so `schreib` and `Tisch` make `Schreibtisch`."""
    if not (first[-1].isalpha() and second[0].isupper() and second[1:].islower()):
        return first + second
    return first[0].upper() + first[1:] + fold(second[0]) + second[1:]
