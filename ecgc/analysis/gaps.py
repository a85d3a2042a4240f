"""Pairing an extraposed filler with a gap."""

from ecgc.analysis.automata import Move
from ecgc.features import Lattice


def slash_after(lattice: Lattice, slash: int, move: Move, child: int, inner: int) -> int | None:
    """A construct's slash after a move, or None if the move is not allowed.

    A slash is the declared type of a gap inside, or minus the construction of an extraposed filler
    that awaits a gap, or 0. `child` is the construction that the move takes, and `inner` its slash.
    """
    if move.gap:
        return None if slash or inner else move.gap.type
    if move.displaces:
        if inner:
            return None
        inner = -child
    if not (slash and inner):
        return slash or inner
    filler, gap = sorted((slash, inner))
    return 0 if filler < 0 < gap and lattice.admits(gap, -filler) else None
