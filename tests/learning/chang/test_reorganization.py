"""The examples of the thesis's sections 6.3 and 8.2, with the initial counts of 7.3.1."""

import pytest
from attrs import evolve
from learners import LEXICON, learner, tell, text, throw_pattern, throwing, understood
from support import brackets

from ecgc.learning.chang.alignment import Relation, align
from ecgc.learning.chang.joining import join
from ecgc.learning.chang.merging import merge, merges
from ecgc.learning.chang.patterns import DISCOURSE, CategoryPattern, Pattern, WordPattern
from ecgc.learning.chang.splitting import split
from ecgc.learning.inventory import OWN, Binding, Order, Slot, Value

THROWER = Binding(Slot(1, ("thrower",)), Slot(0))
WITH_TOY = (
    LEXICON.replace("Ball subcase of Label", "Ball subcase of Toy").replace(
        "Block subcase of Label", "Block subcase of Toy"
    )
    + "general construction Toy subcase of Label meaning: Toy"
)


def merged(child, a, b):
    return merge(child.inventory, (a, b), child.parameters)


def knowing(*things, prior=LEXICON):
    child = learner(prior)
    for count, thing in enumerate(things, 2):
        child.inventory.add(throw_pattern(thing), count)
    return child


def test_example_6_1():
    alignment = align(knowing("Ball", "Block").inventory, "Throw-Ball", "Throw-Block", 2)
    assert alignment.pairs == ((0, 0), (1, 1))
    assert alignment.shared == {
        Order(0, 1, meets=False),
        Binding(Slot(0, ("throwee",)), Slot(1)),
        Binding(Slot(OWN), Slot(0)),
    }
    assert (*alignment[-3:], alignment.relation) == ("∼", "≈", "≈", "∼")


def test_aligning_throw_ball_with_throw_imp():
    inventory = knowing("Ball").inventory
    general = throw_pattern(inventory.add(CategoryPattern("Entity")))
    addressee = Binding(Slot(0, ("thrower",)), Slot(DISCOURSE, ("addressee",)))
    imperative = inventory.add(
        general.with_bindings({*general.bindings, addressee}, "DiscourseSpace")
    )
    alignment = align(inventory, "Throw-Ball", imperative, 2)
    assert (alignment.constituents, alignment.constraints, alignment.relation) == ("≺", "≻", "∼")


def test_figures_6_12_and_6_13_use_an_existing_category():
    child = knowing("Ball", "Block", prior=WITH_TOY)
    assert merged(child, "Throw-Ball", "Throw-Block") == "Throw-Toy"
    assert text(child, "Throw-Toy") == (
        "construction Throw-Toy constructional constituents t1: Throw t2: Toy "
        "form constraints t1.f before t2.f "
        "meaning: Throw constraints self.m <--> t1.m t1.m.throwee <--> t2.m"
    )
    assert text(child, "Throw-Block") == (
        "construction Throw-Block subcase of Throw-Toy constructional constituents t2: Block"
    )
    counts = [child.inventory[f"Throw-{each}"].count for each in ("Ball", "Block", "Toy")]
    assert counts == [2, 3, 5]


def test_figures_6_14_and_6_15_form_a_category_that_leaps_at_three_members():
    child = knowing("Ball", "Block", "Bear")

    def roots():
        return [
            brackets(r) for r in understood(child, "throw kite", throwing("Kite")).analysis.roots
        ]

    assert merged(child, "Throw-Ball", "Throw-Block") == "Throw-BallBlockE"
    assert text(child, "BallBlockE").endswith("general construction BallBlockE meaning: Toy")
    assert sorted(child.inventory.subcases("BallBlockE")) == ["Ball", "Block"]
    assert roots() == ["Throw", "Kite"]
    assert merged(child, "Throw-Bear", "Throw-BallBlockE") == "Throw-ToyL"
    assert roots() == ["Throw-ToyL(Throw Kite)"]


def test_more_than_half_of_a_class_is_enough_for_the_leap():
    child = knowing("Naomi", "Mother")
    assert merged(child, "Throw-Naomi", "Throw-Mother") == "Throw-HumanL"


def test_figure_8_4():
    child, scene = learner(), "(f / Fall :goal (d / Down))"
    learned = [tell(child, said, scene) for said in ("fell down", "fall down", "fall down")]
    assert learned == [["Fell-Down"], ["Fall-Down"], ["FallL-Down"]]


def test_figure_8_5():
    child = learner()
    for verb, thing in (("Throwing", "Kite"), ("Throwing", "Ball"), ("Throw", "Bear")):
        child.inventory.add(throw_pattern(thing, verb))
    assert merged(child, "Throwing-Kite", "Throwing-Ball") == "Throwing-BallKiteE"
    assert merged(child, "Throwing-Kite", "Throw-Bear") == "ThrowL-BearKiteE"
    assert merged(child, "ThrowL-BearKiteE", "Throwing-BallKiteE") == "ThrowL-ToyL"


def test_meets_generalizes_to_before():
    child = knowing("Ball")
    child.inventory.add(evolve(throw_pattern("Block"), meets=frozenset([0])))
    assert "t1.f before t2.f" in text(child, merged(child, "Throw-Block", "Throw-Ball"))
    assert text(child, "Throw-Block").endswith("form constraints t1.f meets t2.f")


@pytest.mark.parametrize(("distance", "count"), [(2, 0), (4, 1)])
def test_the_merge_distance(distance, count):
    child = knowing("Ball", "Bottle")
    parameters = evolve(child.parameters, merge_distance=distance)
    assert len([*merges(child.inventory, ["Throw-Ball"], ["Throw-Bottle"], parameters)]) == count


def test_different_roles_are_not_merged():
    child = knowing("Naomi")
    agent = Binding(Slot(0, ("thrower",)), Slot(1))
    other = child.inventory.add(Pattern(("Throw", "Mother"), 0, "Throw", frozenset([agent])))
    assert not [*merges(child.inventory, ["Throw-Naomi"], [other], child.parameters)]


def test_figures_6_16_and_6_17():
    child = knowing("Bottle")
    inventory = child.inventory
    subject = Pattern(
        (inventory.add(CategoryPattern("Human")), "Throw"), 1, "Throw", frozenset([THROWER])
    )
    alignment = align(inventory, inventory.add(subject), "Throw-Bottle", 0)
    assert (alignment.pairs, alignment.relation) == (((1, 0),), Relation.INCOMPARABLE)
    joined = join(inventory.schemas, subject, throw_pattern("Bottle"), [0, 1], [1, 2])
    assert text(child, inventory.add(joined)) == (
        "construction HumanL-Throw-Bottle constructional constituents t1: HumanL t2: Throw t3: Bottle "
        "form constraints t1.f before t2.f t2.f before t3.f meaning: Throw "
        "constraints self.m <--> t2.m t2.m.throwee <--> t3.m t2.m.thrower <--> t1.m"
    )
    other_verb = throw_pattern("Bottle", "Throwing")
    assert join(inventory.schemas, subject, other_verb, [0, 1], [1, 2]) is None


def test_figure_6_18_competition_leads_to_a_join():
    child, scene = learner(grammar_weight=0.2), throwing("Bottle")
    assert tell(child, "naomi throw", scene) + tell(child, "throw the bottle", scene) == [
        "Naomi-Throw",
        "Throw-Bottle",
    ]
    assert tell(child, "naomi throw the bottle", scene) == ["Naomi-Throw-Bottle"]
    assert child.inventory.origins["Naomi-Throw-Bottle"].operation.startswith("JOIN")
    assert len(child.inventory["Naomi-Throw-Bottle"].constituents) == 3


def test_where_a_join_does_not_pay_a_mapping_may():
    child, scene = learner(), throwing("Bottle")
    tell(child, "naomi throw", scene), tell(child, "throw the bottle", scene)
    (name,) = tell(child, "naomi throw the bottle", scene)
    assert len(child.inventory[name].constituents) == 2


def test_several_constructions_pay_for_categories_that_two_do_not():
    child = learner()
    pairs = [("Throw", "Ball"), ("Throwing", "Bear"), ("Throw", "Kite")]
    names = [child.inventory.add(throw_pattern(thing, verb)) for verb, thing in pairs]
    proposed = merges(child.inventory, names[:1], names[1:], child.parameters)
    assert [len(each.sources) for each in proposed] == [2, 3]
    assert merge(child.inventory, names, child.parameters) == "ThrowL-ToyL"


def test_figures_6_20_and_6_21():
    child = learner()
    inventory, frisbee = child.inventory, Binding(Slot(0, ("throwee",)), Value("Frisbee", True))
    parts = ("Throw", inventory.add(WordPattern("frisbee")))
    name = inventory.add(Pattern(parts, 0, "Throw", frozenset([frisbee])), count=4)
    assert text(child, name).endswith("t1.m.throwee <-- Frisbee")
    assert split(inventory, name) == "Frisbee"
    assert text(child, "Frisbee").endswith('self.f.orth <-- "frisbee" meaning: Frisbee')
    assert inventory.pattern(name) == throw_pattern("Frisbee")
    assert (inventory["Frisbee"].count, inventory[name].count) == (4, 4)


def test_a_word_among_other_unknown_ones_is_learned_by_a_split():
    child = learner()
    for _ in range(8):
        tell(child, "throw the ball", throwing("Ball"))
    learned = [tell(child, "throw the frisbee", throwing("Frisbee")) for _ in range(3)]
    assert learned == [[], ["Throw-Frisbee"], ["Frisbee"]]
    assert child.inventory.origins["Frisbee"].operation == "SPLIT (Throw-Frisbee, Throw)"
