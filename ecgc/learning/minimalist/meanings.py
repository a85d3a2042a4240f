"""A dependency structure as a meaning, which is what a lexicon's sentences mean in ECG."""

from attrs import evolve

from ecgc.corpus import Context, InputToken
from ecgc.corpus.dependencies import Structure
from ecgc.learning.minimalist.lexicon import pronounced
from ecgc.meaning import Item, Role


def role(rank: int) -> str:
    """The role for a head's arc, given how many of its arcs come earlier."""
    return f"arg{rank + 1}"


def scene_of(structure: Structure) -> Context:
    """A node for each word, silent ones too, with a role for each of its arcs."""
    roles: list[list[Role]] = [[] for _ in structure.words]
    for head, dependent in structure.arcs:
        roles[head].append(Role(role(len(roles[head])), f"x{dependent}"))
    items = {f"x{n}": Item(word, tuple(roles[n])) for n, word in enumerate(structure.words)}
    dependents = {f"x{arc.dependent}" for arc in structure.arcs}
    return Context(items, tuple(node for node in items if node not in dependents))


def sentence_of(structure: Structure) -> str:
    """Its sentence, without the silent words."""
    return " ".join(pronounced(structure.words))


def as_meaning(token: InputToken, structure: Structure) -> InputToken:
    """The entry as it is heard, with its structure for a scene. `::snt` keeps the silent words."""
    metadata = {**token.metadata, **structure.metadata()}
    scene = evolve(scene_of(structure), source=token.contexts[0].source)
    return evolve(token, utterance=sentence_of(structure), contexts=(scene,), metadata=metadata)
