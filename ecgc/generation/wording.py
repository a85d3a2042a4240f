"""From a tree to its text, and to the analysis that the analyzer gives that text by that tree."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ecgc.analysis import Analysis, Analyzer
from ecgc.analysis.automata import Move
from ecgc.analysis.nodes import Action, Arc, Link, Node
from ecgc.analysis.unpacking import unpack
from ecgc.analysis.weights import weight_of
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import Lexicon, Reading
from ecgc.generation.spacing import clinging_words, joined_words, written
from ecgc.text.expressions import expression

CLINGING = re.compile(r" (?=[,.;:!?](?: |$)|['’]\w|n['’]t\b)")
"""The space before what is written against the word to its left."""


class Wording(NamedTuple):
    """A generated sentence, with the analysis by which it has its meaning."""

    text: str
    analysis: Analysis

    @property
    def score(self) -> float:
        """That of its analysis: higher is better."""
        return self.analysis.score


class _Subtree(NamedTuple):
    node: Node
    arcs: list[Arc]


def realize(
    analyzer: Analyzer, actions: Sequence[Action], spellings: Sequence[str]
) -> Wording | None:
    """Spell a tree out, and analyze the text by that tree.

    It gives None if the analyzer would not read the words so, or if the whole structures clash.
    """
    parted = [_parted(analyzer.grammar.lexicon, each) for each in spellings]
    for text in spacings(analyzer.grammar, actions, parted):
        sentence = analyzer.scanner.read(text)
        arcs = _arcs(analyzer, actions, sentence)
        if arcs:
            analysis = unpack(
                analyzer.grammar, sentence, tuple(arcs), sum(arc.weight for arc in arcs)
            )
            return Wording(text, analysis) if analysis else None
    return None


def spacings(grammar: Grammar, actions: Sequence[Action], spellings: Sequence[str]) -> list[str]:
    """The ways to write a tree's words out, the one with the fewest spaces first."""
    words = joined_words(actions, spellings)
    texts = [tightened(written(words)), written(words), " ".join(words)]
    if grammar.guessing.clitics:
        attached = joined_words(actions, spellings, clinging_words(grammar, actions))
        texts.insert(0, tightened(written(attached)))
    return list(dict.fromkeys(texts))


def fits_next_words(analysis: Analysis) -> bool:
    """Whether each construct stands before what its `//@ said-before` asks for, as "an" must."""
    grammar, types = analysis.grammar, analysis.graph.types
    for type, pattern in grammar.marking.said_before:
        for construct in analysis.constructs:
            if grammar.lattice.under(types[construct.node], type):
                _, end = analysis.characters(construct)
                if not expression(pattern).match(analysis.text[end:].lstrip()):
                    return False
    return True


def tightened(text: str) -> str:
    """A text without the spaces before punctuation and clitics: `ca n't !` gives `can't!`."""
    return CLINGING.sub("", text)


def _parted(lexicon: Lexicon, spelling: str) -> str:
    first, _, second = spelling.partition("_")
    return f"{first} {second}" if second and lexicon.joins(first, second) else spelling


def _arcs(analyzer: Analyzer, actions: Sequence[Action], sentence: WordLattice) -> list[Arc] | None:
    """The derivation, as the analyzer's search would give it."""
    automata, position = analyzer.automata, 0
    stack: list[_Subtree] = []
    for action in actions:
        left = right = None
        if isinstance(action, Reading):
            here = (match for match in sentence.matches if match.start == position)
            match = next((each for each in here if _is_same_word(each.reading, action)), None)
            if match is None:
                return None
            action, type = match.reading, action.construction
            node, position = Node(type, position, match.end, automata.corners[type]), match.end
        else:
            right = stack.pop() if isinstance(action, Link) or action.member else None
            left = stack.pop() if isinstance(action, Move) and action.source.closed else None
            first = left or right
            assert first
            type = action.source.construction.type if isinstance(action, Move) else 0
            node = Node(type, first.node.start, position, first.node.corner)
        filler = (right.node.type, right.node.corner) if right else ()
        weight = weight_of(analyzer.grammar, action, *filler)
        arc = Arc(node, action, left.node if left else None, right.node if right else None, weight)
        below = [*(right.arcs if right else ()), *(left.arcs if left else ())]
        stack.append(_Subtree(node, [*below, arc]))
    return stack[0].arcs if position == len(sentence.positions) else None


def _is_same_word(found: Reading, chosen: Reading) -> bool:
    return (found._replace(extent=None) if found.extent else found) == chosen
