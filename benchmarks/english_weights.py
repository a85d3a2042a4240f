"""Train the weights that std:english ships with: python benchmarks/english_weights.py TREES

TREES is the training set of UD_English-EWT, as `.conllu` or `.conllu.gz`. This rewrites
`stdlib/english/weights.ecg`, and prints how the sentences that it holds out fare.
"""

import gc
import gzip
import sys
from pathlib import Path

import ecgc
from ecgc.api.training import examples_in
from ecgc.corpus.formats import conllu
from ecgc.training import TrainingSettings, fit_weights, standing, weight_block
from ecgc.training.trainer import with_changes
from ecgc.training.trees import Tagging, TreeExample
from ecgc.training.writing import weights_in_block

ENGLISH = Path(__file__).parents[1] / "stdlib" / "english"
WEIGHTS = ENGLISH / "weights.ecg"
CREDIT = """\
// Which analysis of an English sentence comes first. `benchmarks/english_weights.py` fits these
// weights to the library's suites, and to the trees of UD_English-EWT, the English Web Treebank of
// Universal Dependencies (Silveira et al. 2014; CC BY-SA 4.0).

import std:english
"""
WORDS = range(4, 21)
"""Longer sentences cost much more, and seldom have a right analysis."""
HELD_OUT = 20
"""One sentence in so many."""
TIMES_A_SUITE_COUNTS = 3
SETTINGS = TrainingSettings(
    rounds=2,
    candidates=6,
    caution=1.0,
    sparsity=2.5,
    fewest=3,
    kinds=frozenset({"use", "fill", "means", "role", "starts", "ends", "after", "before"}),
    size=30_000,
)


def read_trees(path: Path) -> list[conllu.Tree]:
    """Each sentence of a suitable length, once."""
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    trees = {tree.text: tree for tree in conllu.trees(data.decode().split("\n"), str(path))}
    return [t for t in trees.values() if sum(w.relation != "punct" for w in t.words) in WORDS]


def main(treebank: Path) -> None:
    grammar = ecgc.load("std:english").compiled
    shipped = weights_in_block(WEIGHTS.read_text("utf-8"))
    grammar = with_changes(grammar, {feature: -weight for feature, weight in shipped.items()})
    trees = read_trees(treebank)
    tagging = Tagging(grammar, trees)
    examples = [TreeExample(tree, tagging) for tree in trees]
    held_out = examples[::HELD_OUT]
    del examples[::HELD_OUT]
    suites = examples_in(ENGLISH, grammar)
    gc.freeze()
    weights = fit_weights(grammar, [*examples, *suites * TIMES_A_SUITE_COUNTS], SETTINGS)
    WEIGHTS.write_text(f"{CREDIT}\n{weight_block(weights)}\n", "utf-8")
    print(f"{len(weights):,} weights, from {len(examples):,} trees")
    print("before:", standing(grammar, held_out))
    print("after: ", standing(with_changes(grammar, weights), held_out))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
