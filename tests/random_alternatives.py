"""Random grammars with alternatives, exclusions and a repeated role, and their enumerator."""

from itertools import product

from random_grammars import Enumerator, random_grammar
from support import compiled

from ecgc.features import Unifier, leaf


def random_line(rng, owners):
    def path():
        return ".".join([rng.choice(owners), "m", *rng.choices("pq", k=rng.choice((0, 0, 1)))])

    def values():
        return " | ".join(f'"{value}"' for value in rng.sample("123", 2))

    def types():
        return " | ".join(f"S{number}" for number in rng.sample(range(3, 8), 2))

    return rng.choice(
        (
            f"{path()}.r <-- {values()}",
            f'{path()}.r != "{rng.choice("123")}"',
            f"{path()} <-- {types()}",
            f"{path()}.p <-- {types()}",
            f"{path()} != S{rng.randrange(1, 6)}",
            f"{path()}.many includes {path()}",
            f"{path()}.many includes S{rng.randrange(1, 6)}",
            f'{path()}.tags includes "{rng.choice("12")}"',
        )
    )


def with_new_operators(rng, definitions, phrases=()):
    """Each construction's last block gains lines. One schema narrows the repeated role."""
    owners = {phrase.name: ["self", *phrase.slots] for phrase in phrases}
    definitions = [*definitions, "schema Narrow subcase of S0 roles many: S1"]
    definitions += [f'schema S{n + 4} subcase of S0 constraints r <-- "{n}"' for n in (2, 3)]
    definitions[0] += "\n repeated many: S0\n repeated tags"
    for number, text in enumerate(definitions):
        if text.startswith("construction "):
            for _ in range(rng.randint(1, 3)):
                line = random_line(rng, owners.get(text.split()[1], ["self"]))
                line = "self.m.p <-- Narrow" if rng.random() < 0.08 else line
                trial = [*definitions[:number], f"{definitions[number]}\n  {line}"]
                if not compiled("\n".join(trial + definitions[number + 1 :])).diagnostics:
                    definitions[number] = trial[-1]
    return definitions


def undecided_grammar(rng):
    """The text of a grammar without errors, and its phrases."""
    definitions, phrases = random_grammar(rng)
    return "\n".join(with_new_operators(rng, definitions, phrases)), phrases


class DecidingEnumerator(Enumerator):
    """Keeps a tree only if some choice among all of its alternatives unifies."""

    def _trees(self, start, end, above=frozenset()):
        return [tree for tree in super()._trees(start, end, above) if self._can_hold(tree.graph)]

    def _can_hold(self, graph):
        nodes = [n for n, type in enumerate(graph.types) if type in self.lattice.alternatives]
        for types in product(*(self.lattice.options(graph.types[node]) for node in nodes)):
            unifier = Unifier(self.lattice)
            unifier.add(graph)
            pairs = zip(nodes, types, strict=True)
            if all(unifier.unify(node, unifier.add(leaf(type))) for node, type in pairs):
                return True
        return False
