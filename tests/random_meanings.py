"""Meanings for property tests, with cycles, repeated roles and unconnected parts."""

from hypothesis import strategies as st

from ecgc.meaning import Item, Meaning, Role

CONCEPTS, NAMES, VALUES = st.sampled_from("AAAB"), st.sampled_from("rrs"), st.just("v")


@st.composite
def meanings(draw, most, roles=3, concepts=CONCEPTS, names=NAMES, values=VALUES):
    nodes = [f"n{number}" for number in range(draw(st.integers(1, most)))]
    edge = st.builds(Role, names, st.sampled_from(nodes), st.just(False))
    constant = st.builds(Role, names, values, st.just(True))
    items = {}
    for node in nodes:
        some = draw(st.lists(edge, max_size=roles)) + draw(st.lists(constant, max_size=1))
        items[node] = Item(draw(concepts), tuple(dict.fromkeys(some)))
    return Meaning(items, ("n0",))


def shuffled(meaning, random):
    """The same graph with other variables, and its nodes and roles in another order."""
    order = random.sample(list(meaning.items), len(meaning.items))
    names = {node: f"m{number}" for number, node in enumerate(order)}
    items = {}
    for node in order:
        concept, roles = meaning.items[node]
        moved = [role if role.constant else Role(role.name, names[role.filler]) for role in roles]
        items[names[node]] = Item(concept, tuple(random.sample(moved, len(moved))))
    return Meaning(items, tuple(names[top] for top in meaning.tops))
