"""Which words the default learner takes to stand for which nodes."""

from itertools import product

from ecgc import corpus
from ecgc.learning.induction.clues import Clues
from ecgc.learning.induction.derivation import Habits
from ecgc.learning.induction.joint_moves import joint_moves
from ecgc.learning.induction.pairs import SILENT, Stretch, read_pairs
from ecgc.learning.induction.search import Search


def test_the_start_that_many_names_share_is_no_clue():
    clues = Clues([f"TOPPING_{name}" for name in ("HAM", "FIG", "EGG", "COD", "KALE")], set())
    assert clues.resembles("ham", "TOPPING_HAM")
    assert not clues.resembles("topping", "TOPPING_HAM")
    assert Clues(["new_york"], set()).resembles("new", "new_york")


def test_many_pairs_together_give_an_idle_word_to_a_silent_node():
    foods, verbs = ["jam", "tea", "rye", "cod", "fig", "egg"], ["bring", "take", "cook"]
    entries = []
    for verb, food in product(verbs, foods):
        act = f"(v / {verb} :what (f / {food}))"
        entries += [
            f"# ::snt {verb} {food}\n{act}",
            f"# ::snt never {verb} {food}\n(n / no :act {act})",
        ]
    pairs = read_pairs(corpus.parse("\n\n".join(entries)), lambda word: False)
    first, second, third = (Stretch(n, n + 1) for n in range(3))
    for pair in pairs:
        pair.anchors = (SILENT, second, third) if "never" in pair.words else (first, second)
    clues = Clues((atom.kind for pair in pairs for atom in pair.atoms), set())
    search = Search(pairs, Habits.of(pairs, frozenset()), clues)
    assert search.sweep(10_000) == 0
    assert search.try_together(joint_moves(pairs), 10_000) == 1
    assert {pair.anchors[0] for pair in pairs} == {first}
