"""Random grammars with patterns and copied text, which the search at first leaves out."""

from random_grammars import Enumerator, Tree, random_grammar
from support import compiled

import ecgc
from ecgc.compiler.model import COVERED_TEXT
from ecgc.features import Unifier, leaf

OPEN = """
construction Matched subcase of K form orth matches "[abd]" meaning: S0 r <--> f.orth
construction Guessed subcase of L form orth guesses "[ade]" meaning: S0 p.r <--> f.orth
"""


class TextEnumerator(Enumerator):
    """Gives each construct its text as soon as it is built."""

    def _trees(self, start, end, above=frozenset()):
        text = self._spelling(start, end)
        trees = [self._with(t, [COVERED_TEXT], text) for t in super()._trees(start, end, above)]
        for name, letters in (("Matched", "abd"), ("Guessed", "de")):
            if len(text) == 1 and text in letters:
                word = Tree((name, start, end, ()), self.usable[name].template, 0.0, None)
                trees.append(self._with(word, ["f", "orth"], text))
        return list(filter(None, trees))

    def _with(self, tree, path, text):
        unifier, node = Unifier(self.lattice), tree.graph.at(*path)
        unifier.add(tree.graph)
        fits = node is None or unifier.unify(node, unifier.add(leaf(value=text)))
        return tree._replace(graph=unifier.freeze()[0]) if fits else None


def open_grammar(rng):
    while True:
        definitions, phrases = random_grammar(rng)
        definitions[-1] += "\n  self.m.r <--> self.f.text"
        source = "\n".join(definitions).replace('"1"', '"a"').replace('"2"', '"a d"') + OPEN
        if not compiled(source).diagnostics:
            return ecgc.loads(source), phrases
