"""Saying a text that the meaning holds because some construct covers it, such as a title.

The meaning does not say which words and phrases make up such a text, so the text is analyzed. Each
construct over all of it then enters the generator's chart whole, as if it were one word.
"""

from collections.abc import Iterator

from ecgc.analysis import Analyzer, Limits
from ecgc.analysis.analyzer import Findings
from ecgc.analysis.forest import Mode
from ecgc.analysis.limits import Budget
from ecgc.analysis.nodes import Cell, Link, Node
from ecgc.analysis.results import Analysis
from ecgc.compiler.lexicon import Reading
from ecgc.compiler.model import COVERED_TEXT
from ecgc.features import Graph, Unifier, leaf
from ecgc.generation.index import WordOrPhrase

ANALYSES = 3
"""For each construction that covers the text."""
REMEMBERED_TEXTS = 1_000


class Quotations:
    """Finds the constructs that cover a text, among those whose text a grammar copies."""

    def __init__(self, analyzer: Analyzer) -> None:
        self._analyzer, self._grammar = analyzer, analyzer.grammar
        constructions = self._grammar.core_definitions(self._grammar.constructions)
        self._copied = {
            type
            for each in constructions
            if any("text" in binding.left + (binding.right or ()) for binding in each.bindings)
            for type, roles in zip(each.template.types, each.template.arcs, strict=True)
            if COVERED_TEXT in roles
        }
        self._found: dict[str, list[WordOrPhrase]] = {}

    def of(self, text: str, budget: Budget) -> list[WordOrPhrase]:
        """The constructs over a text, each with that text in it. Raises `LimitReached`."""
        if text not in self._found:
            if len(self._found) >= REMEMBERED_TEXTS:
                self._found.clear()
            analyses = self._analyses(text, budget) if self._copied else ()
            self._found[text] = [word for each in analyses for word in self._as_word(each, text)]
        return self._found[text]

    def _analyses(self, text: str, budget: Budget) -> Iterator[Analysis]:
        analyzer, under = self._analyzer, self._grammar.lattice.under
        sentence = analyzer.scanner.read(text)
        if sentence.unknown() or len(sentence.words) > Limits().words:
            return
        forest = analyzer.forest(sentence, Mode.FRAGMENTS, budget)
        end = len(sentence.positions)
        for construct in forest.constructs:
            is_whole = (construct.start, construct.end, construct.slash) == (0, end, 0)
            if is_whole and any(under(construct.type, type) for type in self._copied):
                goal, cell, found = Node(0, 0, end), Cell(0, end), Findings()
                cell.constructs.append(construct)
                goal.edges.append((Link.ROOT, None, cell))
                analyzer.search(found, sentence, ANALYSES, goal, budget)
                yield from found.analyses
        forest.release()

    def _as_word(self, analysis: Analysis, text: str) -> Iterator[WordOrPhrase]:
        unifier, type = Unifier(self._grammar.lattice), analysis.graph.types[0]
        unifier.add(analysis.graph)
        own, given = unifier.follow(0, COVERED_TEXT), unifier.add(leaf(value=text))
        if own is None:
            unifier.link(0, COVERED_TEXT, given)
        if own is None or unifier.unify(own, given):
            cost = self._grammar.ranking.root(type) - analysis.score
            yield WordOrPhrase(Reading(type, unifier.freeze()[0], cost), text)


def is_quotation(construct: Graph) -> bool:
    """Whether a construct has come whole from a text, and was not built from words."""
    node = construct.at(COVERED_TEXT)
    return node is not None and construct.values[node] is not None
