"""Finding the construction that came closest."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from attrs import define, field, frozen

from ecgc.analysis.analyzer import Analyzer, Findings
from ecgc.analysis.automata import State
from ecgc.analysis.explanation.faults import Fault, FaultFinder, fits_in_root, missing, not_root
from ecgc.analysis.explanation.lenient import Lenient
from ecgc.analysis.explanation.loosening import SWEEPING, Leeway, loose_automata
from ecgc.analysis.explanation.one_fault import OneFaultForest
from ecgc.analysis.explanation.prices import DEAREST, FAULT, SCHEMA_CLASH, VALUE_CLASH
from ecgc.analysis.explanation.spacing import however_spaced, lone_affix, spacing_faults
from ecgc.analysis.forest import Forest, Mode
from ecgc.analysis.limits import Budget, Limit, LimitReached, Limits
from ecgc.analysis.memo import Memo
from ecgc.analysis.nodes import Cell, Node
from ecgc.analysis.results import Analysis, Construct, Result
from ecgc.compiler import Construction, paused_collector
from ecgc.diagnostics import near_spellings
from ecgc.features import postorder
from ecgc.text import fold

CANDIDATES = 200
"""How many of the largest constructs are examined when no tree spans the sentence."""

Wanted = Callable[[int], bool]
"""Whether a construction is the expected one, or a subcase of it."""


@frozen
class UnknownWord:
    """A word that the grammar lacks, with its number and the known words that are `near` it."""

    position: int
    word: str
    near: tuple[str, ...]
    pieces: tuple[str, ...] = ()
    """The known pieces that it begins with, in a grammar that joins any."""


@define
class Explanation:
    """What was found out about a sentence: its result, and what stood in the way of another."""

    result: Result
    """What the analyzer made of the sentence."""
    expected: str | None = None
    """The construction that the best analysis was expected to use."""
    unknown: list[UnknownWord] = field(factory=list)
    """The words that the grammar lacks, each with the words that are spelled nearly alike."""
    pieces: tuple[Construct, ...] = ()
    """The fewest constructs that cover the known words, if there is no analysis."""
    faults: list[Fault] = field(factory=list)
    """Of the tree that came closest to being an analysis; with `expected`, to one that uses it."""
    alternative: Analysis | None = None
    """The best analysis that uses the expected construction."""
    stranded: tuple[int, int] | None = None
    """Words that the expected construction fits, though nothing over all the words can use it."""
    limit: Limit | None = None
    """The limit that cut the search for a cause short, if one did."""
    guessed: list[UnknownWord] = field(factory=list)
    """Those of the `unknown` words that the grammar has guesses for."""


def explain(
    analyzer: Analyzer, text: str, expected: Construction | None, limits: Limits | None = None
) -> Explanation:
    """Why a sentence has no analysis, or why its best one lacks the `expected` construction."""
    result = analyzer.analyze(text, limits=limits)
    explanation = Explanation(result, expected.name if expected else None, limit=result.limit)
    if result.limit != "words":
        explainer = _Explainer(analyzer, explanation, Budget(limits or Limits()))
        with paused_collector():
            try:
                explainer.explain(expected)
            except LimitReached as reached:
                explanation.limit = reached.limit
            for forest in explainer.forests:
                forest.release()
    return explanation


class _Explainer:
    def __init__(self, analyzer: Analyzer, explanation: Explanation, budget: Budget) -> None:
        self._analyzer, self._explanation, self._budget = analyzer, explanation, budget
        self._sentence = analyzer.scanner.read(explanation.result.text)
        self._tables = Memo[Leeway, Lenient](
            lambda leeway: Lenient(loose_automata(analyzer.automata, leeway))
        )
        self.forests: list[Forest] = []

    def explain(self, expected: Construction | None) -> None:
        explanation, result = self._explanation, self._explanation.result
        if not result:
            self._find_pieces()
        if self._sentence.is_cut:
            result = explanation.result
            self._sentence = self._sentence.with_words(result.offsets)
        explanation.unknown = [self._unknown(position) for position in result.unknown]
        explanation.guessed = [
            word for word in explanation.unknown if word.position in result.guessed
        ]
        if result.limit:  # the searches for faults are larger still
            return
        if expected:
            lattice = self._analyzer.grammar.lattice
            self._why_not(lambda type: lattice.under(type, expected.type))
        elif not result and not result.unread:
            self._why_none()

    def _find_pieces(self) -> None:
        """The result takes on their words, so that all positions count the same ones."""
        explanation = self._explanation
        found = self._analyzer.best(self._sentence, [Mode.FRAGMENTS], 1, self._budget)
        explanation.limit = explanation.limit or found.limit
        if found.analyses:
            explanation.pieces = found.analyses[0].roots
            if self._sentence.is_cut:
                explanation.result = explanation.result.cut_as(found.analyses[0])

    def _why_none(self) -> None:
        explanation, grammar = self._explanation, self._analyzer.grammar
        if self._find_extra_word(self._doubled()) or self._find_misspacing():
            return
        price = self._find_closest(None)
        if price >= 3 * FAULT and not self._find_extra_word(self._sentence.positions):
            stuck = self._forest(Mode.PREFIXES).unfinished
            latest = (pair for column in reversed(stuck) for pair in self._widest(column))
            explanation.faults = list(dict.fromkeys(self._unfinished(latest) + explanation.faults))
        whole = self._sentence.span(0, len(self._sentence.positions)) if explanation.pieces else ()
        spanning = [piece for piece in explanation.pieces if (piece.start, piece.end) == whole]
        if not spanning or any(fault.construction == "ROOT" for fault in explanation.faults):
            return
        # In a wide grammar, some phrase often has all the words by chance. One fault says more.
        if len(explanation.faults) != 1 or not fits_in_root(grammar, spanning[0]):
            explanation.faults.insert(0, not_root(grammar, spanning[0]))

    def _find_misspacing(self) -> bool:
        """Note the faults if the only thing wrong is what stands in one word."""
        explanation, grammar = self._explanation, self._analyzer.grammar
        joints, pieces = self._analyzer.automata.joints, explanation.pieces
        if not joints:
            return False
        type = grammar.find("construction", pieces[0].name) if len(pieces) == 1 else None
        if type and joints.is_affix[type]:
            explanation.faults = [lone_affix(grammar, pieces[0], type)]
            return True
        tables = self._tables[Leeway.FEATURES]
        forest = Forest(tables.automata, however_spaced(self._sentence), Mode.COMPLETE)
        attempt = tables.best(forest.fill(self._budget).goal, self._budget, 0)
        if attempt:
            explanation.faults = list(spacing_faults(grammar, self._sentence, attempt.derivation))
        return bool(explanation.faults)

    def _doubled(self) -> list[int]:
        words = list(map(fold, self._sentence.words))
        return [number for number in range(1, len(words)) if words[number] == words[number - 1]]

    def _find_extra_word(self, suspects: Iterable[int]) -> bool:
        """Note the first of some words without which the sentence has an analysis."""
        text, analyzer = self._sentence.text, self._analyzer
        gap, unit = ("", "piece") if self._sentence.is_cut else (" ", "word")
        for number in dict.fromkeys(suspects):
            start, end = self._sentence.offsets[number]
            shorter = analyzer.scanner.read(f"{text[:start]}{gap}{text[end:]}")
            for analysis in analyzer.best(shorter, [Mode.COMPLETE], 1, self._budget).analyses:
                word = self._sentence.words[number]
                message = (
                    f'"{word}" is one {unit} too many: without it, the sentence has an analysis'
                )
                name = analysis.roots[0].name
                self._explanation.faults = [Fault("extra", name, number, number + 1, message, ())]
                return True
        return False

    def _why_not(self, wanted: Wanted) -> None:
        explanation = self._explanation
        explanation.alternative = self._best(_using(self._forest(Mode.COMPLETE).goal, wanted))
        if explanation.alternative:
            return
        if self._find_closest(wanted) <= DEAREST:
            return
        for tables in (self._tables[Leeway.FEATURES], self._tables[Leeway.ORDER]):
            forest = self._forest(Mode.FRAGMENTS, tables)
            nodes = [node for node in forest.constructs if wanted(node.type)]
            nodes.sort(key=lambda node: node.start - node.end)
            tried = ((node, tables.best(node, self._budget)) for node in nodes[:CANDIDATES])
            attempts = {node: attempt for node, attempt in tried if attempt}
            if attempts:
                node = min(attempts, key=lambda each: attempts[each].price)
                attempt = attempts[node]
                explanation.faults = FaultFinder(
                    tables, self._sentence, attempt.derivation
                ).faults()
                if not attempt.price:
                    explanation.stranded = self._sentence.span(node.start, node.end)
                return
        begun = chain.from_iterable(self._forest(Mode.FRAGMENTS).unfinished)
        own = [(node, state) for node, state in begun if wanted(state.construction.type)]
        explanation.faults = self._unfinished(self._widest(own))

    def _find_closest(self, wanted: Wanted | None) -> int:
        """Note the faults of the cheapest tree over all the words, and return its price.

        The tree must use what is `wanted`, if that is given.
        """
        price, constructs = DEAREST + 1, 0
        for leeway in Leeway:
            if price <= FAULT + VALUE_CLASH:  # no other fault is so cheap
                break
            sweeping = leeway in SWEEPING
            dearest = min(price, 2 * FAULT - 1 if sweeping else DEAREST)
            tables = self._tables[leeway]
            try:
                goal = self._forest(Mode.COMPLETE, tables).goal
                attempt = tables.best(
                    _using(goal, wanted) if wanted else goal, self._budget, dearest
                )
            except LimitReached as reached:
                if not sweeping:
                    raise
                self._explanation.limit = reached.limit
                continue
            if attempt is None or attempt.distance >= (price, constructs):
                continue
            finder = FaultFinder(tables, self._sentence, attempt.derivation)
            if finder.blames_a_homonym():
                continue
            if not (wanted and sweeping) or any(map(wanted, finder.lacking())):
                price, constructs = attempt.distance
                self._explanation.faults = finder.faults()
        return price

    def _unfinished(self, begun: Iterable[tuple[Node, State]]) -> list[Fault]:
        """The first that is sound as far as it goes."""
        for node, state in islice(begun, CANDIDATES):
            if self._tables[Leeway.FEATURES].best(node, self._budget, 0):
                members = [moves[0].member for moves in state.moves.values() if moves[0].member]
                needed = min(members, key=lambda member: member.presence.absent)
                name = state.construction.name
                lack = missing(self._sentence, name, node.start, node.end, needed)
                return self._clashes_ahead(node, state) or [lack]
        return []

    def _clashes_ahead(self, begun: Node, state: State) -> list[Fault]:
        """Why a construct cannot be finished, if its constituents are there but do not agree."""
        tables, construction = self._tables[Leeway.FEATURES], state.construction
        finished = (
            node
            for node in self._forest(Mode.FRAGMENTS, tables).constructs
            if (node.type, node.start) == (construction.type, begun.start) and node.end > begun.end
        )
        for node in sorted(finished, key=lambda node: node.end):
            attempt = tables.best(node, self._budget, FAULT + SCHEMA_CLASH)
            if attempt and attempt.price:
                faults = FaultFinder(tables, self._sentence, attempt.derivation).faults()
                if all(fault.construction == construction.name for fault in faults):
                    return faults
        return []

    @staticmethod
    def _widest(begun: list[tuple[Node, State]]) -> Iterator[tuple[Node, State]]:
        """The constructs that cannot end where they stand, those with the most words first."""

        def width(pair: tuple[Node, State]) -> int:
            node, _ = pair
            return node.end - node.start

        needy = ((node, state) for node, state in begun if not state.endings)
        yield from sorted(needy, key=width, reverse=True)

    def _unknown(self, position: int) -> UnknownWord:
        word = self._sentence.words[position]
        known = self._analyzer.grammar.lexicon.words_like(word)
        near = {fold(other): other for other in near_spellings(word, known, 6)}
        pieces = tuple(self._analyzer.scanner.cutter.known_start(word))
        return UnknownWord(position, word, tuple(near.values())[:3], pieces)

    def _forest(self, mode: Mode, tables: Lenient | None = None) -> Forest:
        automata = tables.automata if tables else self._analyzer.automata
        sentence = self._sentence
        if tables and tables.automata.leeway is Leeway.ORDER and self._analyzer.automata.joints:
            sentence = however_spaced(sentence)  # pieces in any order no longer join
        if tables and tables.automata.leeway in SWEEPING:
            by_type = self._tables[Leeway.FEATURES].automata
            self.forests.append(OneFaultForest(tables.automata, by_type, sentence))
        else:
            self.forests.append(Forest(automata, sentence, mode))
        return self.forests[-1].fill(self._budget)

    def _best(self, goal: Node) -> Analysis | None:
        found = Findings()
        self._analyzer.search(found, self._sentence, 1, goal, self._budget)
        return found.analyses[0] if found.analyses else None


def _using(goal: Node, wanted: Wanted) -> Node:
    """The forest of just those trees that hold a construct of a wanted construction."""

    def twin_of_node(node: Node) -> Node:
        """All the trees of a wanted construct count. Any other gets only edges that lead to one."""
        if node.type and wanted(node.type):
            return node
        return Node(node.type, node.start, node.end, node.corner)

    twins = Memo(twin_of_node)

    def twin_of_cell(cell: Cell) -> Cell:
        twin = Cell(cell.start, cell.end, cell.corner)
        twin.words = cell.words
        twin.constructs = [twins[construct] for construct in cell.constructs]
        return twin

    def parts(part: Node | Cell) -> Iterable[Node | Cell]:
        if isinstance(part, Cell):
            return part.constructs
        return (side for _, left, cell in part.edges for side in (left, cell) if side)

    cells = Memo(twin_of_cell)
    starts: list[Node | Cell] = [goal]
    for node in postorder(starts, parts):
        if isinstance(node, Node) and twins[node] is not node:
            edges = twins[node].edges
            edges += [(action, twins[left], cell) for action, left, cell in node.edges if left]
            edges += [(action, left, cells[cell]) for action, left, cell in node.edges if cell]
    return twins[goal]
