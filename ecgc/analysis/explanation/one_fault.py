"""The forest of the trees that have at most one constituent missing, or one of the wrong class.

With any number of such faults, nearly every construction would cover any words.
"""

from collections import defaultdict

from ecgc.analysis.automata import Automata, Move
from ecgc.analysis.explanation.loosening import Leeway, LooseAutomata
from ecgc.analysis.forest import Forest, Mode
from ecgc.analysis.nodes import FAULTY, Cell, Node
from ecgc.analysis.word_lattice import WordLattice


class OneFaultForest(Forest):
    """Keeps the nodes with a fault apart from those without, and never joins two of the former."""

    def __init__(self, loose: LooseAutomata, by_type: Automata, sentence: WordLattice) -> None:
        """In `by_type`, a slot takes just the constructs that are under its type."""
        super().__init__(loose, sentence, Mode.COMPLETE)
        self._loose, self._by_type = loose, by_type
        self._offered: dict[Cell, int] = defaultdict(int)
        """For each cell, the slots that it has been offered to as a filler of the right class."""
        self._misfitting = loose.leeway is Leeway.CLASS
        """Whether the offer in hand counts as one of the wrong class."""

    def _use(self, construct: Node) -> None:
        super()._use(construct)
        cell = self._cells.get((construct.start, construct.corner, construct.slash))
        if cell and self._misfitting:
            slots = self._by_type.fills[construct.type] & cell.slots & ~self._offered[cell]
            self._offered[cell] |= slots
            self._misfitting = False
            self._offer(cell, slots)
            self._misfitting = True

    def _offer(self, cell: Cell, slots: int) -> None:
        if slots and not (self._misfitting and cell.corner & FAULTY):
            super()._offer(cell, slots)

    def _advance(self, left: Node | None, move: Move, cell: Cell | None, mark: int = 0) -> None:
        is_fault = move in self._loose.omitting or bool(cell and self._misfitting)
        faults = is_fault + sum(bool(part.corner & FAULTY) for part in (left, cell) if part)
        if faults <= 1:
            super()._advance(left, move, cell, FAULTY if faults else 0)
