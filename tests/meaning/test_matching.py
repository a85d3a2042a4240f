from itertools import permutations
from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_meanings import meanings, shuffled

from ecgc.meaning import Item, Meaning, MeaningBuilder, Role, contains, read_meaning, same
from ecgc.meaning.copies import same_but_for_copies
from ecgc.meaning.differences import differences
from ecgc.meaning.matching import occurrences

RUN = read_meaning(
    '(r / Run :mover (h / Man :bearer-of (b / Big)) :path (p / Path :on h) :time "past")'
)


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("", "", []),
        ("Man", "Dog", [("Run.mover", "Dog", "Man")]),
        ("Run", "Hop", [("the top", "Hop", "Run")]),
        ("past", "now", [("Run.time", '"now"', '"past"')]),
        (":time past", "", [("Run.time", None, '"past"')]),
        (":time", ":aim (z / Home) :time", [("Run.aim", "Home", None)]),
        (
            ":on y",
            ":on (z / Man)",
            [("Run.path.on", "a separate Man", "the same node as Run.mover")],
        ),
        ("Big", "Old", [("Run.mover.bearer-of", "Old", "Big")]),
        (":bearer-of (w / Big)", "", [("Run.mover.bearer-of", None, "Big")]),
    ],
)
def test_differences(old, new, wanted):
    text = "(x / Run :time past :path (v / Path :on y) :mover (y / Man :bearer-of (w / Big)))"
    expected = read_meaning(text.replace(old, new))
    assert (same(expected, RUN), differences(expected, RUN)) == (not wanted, wanted)


def test_the_fillers_of_a_repeated_role_come_in_any_order():
    found = read_meaning("(s / Soup :with (a / Leek) :with (b / Pea :very yes) :with (c / Pea))")
    text = "(s / Soup :with (c / Pea) :with (b / Pea :very yes) :with (a / Leek))"
    assert same(read_meaning(text), found)
    assert differences(read_meaning(text), found) == []
    other = read_meaning(text.replace("Leek", "Bean"))
    assert differences(other, found) == [("Soup.with", "Bean", "Leek")]
    fewer = read_meaning(text.replace(":with (c / Pea)", ""))
    assert differences(fewer, found) == [("Soup.with", None, "Pea")]
    assert contains(found, fewer) and not contains(fewer, found)


def test_the_top_matters_to_an_exact_match_only():
    expected = read_meaning("(h / Man :mover-of (r / Run))")
    found = read_meaning("(r / Run :mover (h / Man))")
    assert contains(found, expected) and not same(expected, found)
    assert differences(expected, found) == [("the top", "Man", "Run")]


@pytest.mark.parametrize(("name", "written"), [("part-of", "part-of"), ("a b", "a_b")])
def test_a_role_may_be_written_as_it_looks(name, written):
    found = Meaning({"a": Item("A", (Role(name, "b"),)), "b": Item("B")}, ("a",))
    assert same(read_meaning(f"(a / A :{written} (b / B))"), found)
    assert not same(read_meaning(f"(a / B :{written} (b / A))"), found)


@pytest.mark.parametrize(
    ("copy", "tolerated"),
    [
        ("(e / Dog :size big :owner (f / Girl))", True),
        ("(e / Dog :size big)", True),
        ("(e / Dog)", False),
        ("(e / Cat :size big)", False),
    ],
)
def test_a_copy_is_no_shared_node_unless_that_is_asked_for(copy, tolerated):
    text = "(w / Wash :agent (d / Dog :size big :owner (g / Girl)) :theme {})"
    shared, copied = read_meaning(text.format("d")), read_meaning(text.format(copy))
    assert not same(shared, copied)
    assert same_but_for_copies(shared, copied) == same_but_for_copies(copied, shared) == tolerated


def hub(*shapes):
    """A node over rings of like nodes. A ring of one is a plain leaf."""
    builder = MeaningBuilder()
    top = builder.add("Hub")
    for size in shapes:
        ring = [builder.add("Bead") for _ in range(size)]
        for bead, following in zip(ring, [*ring[1:], ring[0]], strict=True):
            builder.roles[top].append(Role("has", bead))
            builder.roles[bead] += [Role("next", following)] * (size > 1)
    return shuffled(builder.build(top), Random(len(shapes)))


def bushes(*sizes):
    leaves = (" ".join(f":leaf (l{n}x{m} / Leaf)" for m in range(k)) for n, k in enumerate(sizes))
    text = " ".join(f":near-of (b{n} / Bush {each})" for n, each in enumerate(leaves))
    return shuffled(read_meaning(f"(h / House {text})"), Random(sum(sizes)))


def test_many_like_nodes_are_decided():
    """Trying them in every order would take more than 20! steps."""
    assert same(hub(*[1] * 300), shuffled(hub(*[1] * 300), Random(1)))
    assert not contains(hub(*[1] * 60), hub(*[1] * 61))
    assert same(bushes(*[2, 3] * 20), bushes(*[3, 2] * 20))
    assert contains(bushes(*[3] * 20, *[2] * 20), bushes(*[2] * 19, *[3] * 20))
    assert not contains(bushes(*[3] * 20, *[2] * 20), bushes(*[3] * 21))
    assert same(hub(*[2] * 10, *[4] * 3), hub(*[4] * 3, *[2] * 10))
    assert not same(hub(*[2] * 10, *[4] * 4), hub(*[2] * 12, *[4] * 3))


def as_networkx(meaning):
    graph = nx.DiGraph()
    for node, (concept, roles) in meaning.items.items():
        constants = {role for role in roles if role.constant}
        graph.add_node(node, label=(concept, constants, node == meaning.tops[0]))
    for holder, _, filler in meaning.edges:
        roles = {edge.role for edge in meaning.incoming[filler] if edge.holder == holder}
        graph.add_edge(holder, filler, label=roles)
    return graph


@settings(max_examples=300)
@given(meanings(most=7), st.randoms(), st.integers(0, 2))
def test_sameness_is_isomorphism(meaning, random, swaps):
    """Swapping the fillers of two edges keeps every count, so that the search has to decide."""
    roles = {node: list(item.roles) for node, item in meaning.items.items()}
    places = [
        (node, n) for node in roles for n, role in enumerate(roles[node]) if not role.constant
    ]
    for _ in range(swaps if places else 0):
        (a, i), (b, j) = random.choice(places), random.choice(places)
        one, other = roles[a][i], roles[b][j]
        roles[a][i], roles[b][j] = Role(one.name, other.filler), Role(other.name, one.filler)
    items = {node: Item(item.concept, tuple(roles[node])) for node, item in meaning.items.items()}
    changed = shuffled(Meaning(items, meaning.tops), random)
    wanted = nx.is_isomorphic(as_networkx(meaning), as_networkx(changed), dict.__eq__, dict.__eq__)
    assert same(meaning, changed) == same(changed, meaning) == wanted
    assert wanted or differences(meaning, changed)


@settings(max_examples=300)
@given(meanings(most=3, roles=2), meanings(most=5))
def test_each_occurrence_is_found_once(part, whole):
    def fits(image):
        for node, (concept, roles) in part.items.items():
            other = whole.items[image[node]]
            moved = {r if r.constant else Role(r.name, image[r.filler]) for r in roles}
            if concept != other.concept or not moved <= {*other.roles}:
                return False
        return True

    choices = permutations(whole.items, len(part.items))
    wanted = [chosen for chosen in choices if fits(dict(zip(part.items, chosen, strict=True)))]
    assert sorted(tuple(each.values()) for each in occurrences(part, whole)) == sorted(wanted)
    assert wanted or differences(part, whole, exact=False)
