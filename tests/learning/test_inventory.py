"""The one reader and the one writer, on what the learners make and on what people wrote."""

import pytest
from attrs import evolve

import ecgc
from ecgc.learning import MODELS, Prior
from ecgc.learning.inventory import (
    OWN,
    Binding,
    Category,
    Constituent,
    Order,
    Phrase,
    Pole,
    Slot,
    Value,
    Word,
    soundness,
    writer,
)
from ecgc.meaning import read_meaning, same

PAIRS = [
    ("the owl hoots", '(h / Hoot :doer (o / Owl :known "yes"))'),
    ("the owl hoots", '(h / Hoot :doer (o / Owl :known "yes"))'),
    ("a vole hoots", "(h / Hoot :doer (v / Vole))"),
    ("the vole hides", '(h / Hide :doer (v / Vole :known "yes"))'),
    ("a owl tries to hide", "(t / Try :doer (o / Owl) :aim (h / Hide :doer o))"),
    ("hide", "(h / Hide :doer (y / You))"),
    *[("a vole hides", "(s / Sleep :doer (v / Vole))")] * 2,
]
ROWS = [
    *(
        f"1 Kim {verb} the big cup ||| B-ARG0 B-V B-ARG1 I-ARG1 I-ARG1"
        for verb in ("broke", "hurt")
    ),
    *(f"1 Lee {verb} it ||| B-ARG0 B-V B-ARG1" for verb in ("spilled", "opened", "broke")),
    "1 it fell ||| B-ARG1 B-V",
    "1 Lee broke it here now ||| B-ARG0 B-V B-ARG1 B-ARGM-LOC B-ARGM-TMP",
    "2 Lee did want it ||| B-ARG0 O B-V B-ARG1",
]


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "g.ecg").write_text(text, encoding="utf-8")
        return Prior(tmp_path / "g.ecg").inventory()

    return read


def corpus_for(model, folder):
    if model.startswith("chang") or model == "memorise":
        return "std:toys"
    path = folder / "c.penman"
    if model == "usage":
        path.write_text(ecgc.generate_corpus(size=150))
    elif model == "induction":
        path.write_text("".join(f"# ::snt {text}\n{graph}\n\n" for text, graph in PAIRS))
    else:
        (folder / "rows.txt").write_text("\n".join(ROWS))
        ecgc.convert_corpus([folder / "rows.txt"], "babysrl", path)
    return path


def with_inherited(inventory, name):
    """A learner need not repeat the schema and the roles that an entry has from its categories."""
    poles = [inventory.entries[above].meaning for above in inventory.constructions.ancestors(name)]
    schemas = [pole.schema for pole in poles if pole.schema]
    narrowest = max(schemas, key=lambda s: len(inventory.schemas.ancestors(s)), default=None)
    roles = sorted({role for pole in poles for role in pole.roles})
    entry = inventory.entries[name]
    meaning = entry.meaning._replace(schema=narrowest, roles=tuple(roles))
    return evolve(entry, meaning=meaning, parents=sorted(entry.parents))


@pytest.mark.parametrize("model", sorted(MODELS.keys() - {"minimalist"}))
def test_what_a_model_wrote_is_read_back(model, tmp_path, monkeypatch, read):
    filled = []

    def write_grammar(prior, inventory):
        filled.append(inventory)
        return writer.write_grammar(prior, inventory)

    monkeypatch.setattr("ecgc.learning.task.write_grammar", write_grammar)
    monkeypatch.setattr(soundness, "write_grammar", write_grammar)
    found = read(ecgc.learn(corpus_for(model, tmp_path), model=model).source)
    inventory = filled[-1]
    assert len(inventory.learned()) > 10
    assert found.concepts == inventory.concepts
    assert found.entries.keys() == inventory.entries.keys()
    for name in inventory.entries:
        assert with_inherited(found, name) == with_inherited(inventory, name)


def test_gaps_options_and_free_order_are_read_back(read):
    inventory = Prior(None).inventory()
    inventory.add(Word("It", "it", count=2.5))
    parts = (
        Constituent("far", "It", extraposed=True),
        Constituent("gap", "It", in_place=0.7),
        Constituent("rare", "It", present=0.1, in_place=0.9),
    )
    inventory.add(Phrase("Odd", parts, frozenset([Order(0, 1, meets=True), Order(0, 2)])))
    assert read(writer.write_grammar(Prior(None), inventory)).entries == inventory.entries


@pytest.mark.parametrize(
    "graph",
    [
        '(t / Try :doer (o / Owl :known "yes") :aim (h / Hide :doer o))',
        "(b / Box :bearer-of (r / Red))",
        "(l / Love :lover (s / Self :friend l))",
    ],
)
def test_a_pole_builds_the_graph_that_it_was_made_of(graph):
    assert same(read_meaning(graph), Pole.of(read_meaning(graph)).graph())


def test_chains_through_one_node_meet_in_its_graph():
    bindings = [
        Binding(Slot(OWN), Slot(0)),
        Binding(Slot(OWN, ("doer", "size")), Value("big")),
        Binding(Slot(0, ("doer",)), Value("Owl", is_schema=True)),
    ]
    graph = Pole("Hoot", frozenset(bindings)).graph()
    assert same(read_meaning('(h / Hoot :doer (o / Owl :size "big"))'), graph)


def test_the_starter_project_is_read_with_all_that_it_inherits(tmp_path):
    ecgc.init(tmp_path / "new")
    entries = Prior(tmp_path / "new").inventory().entries
    transitive = entries["Transitive"]
    assert [(each.name, each.type) for each in transitive.constituents] == [
        ("subject", "NounPhrase"),
        ("verb", "TransitiveVerb"),
        ("object", "NounPhrase"),
    ]
    assert transitive.order == {Order(0, 1, meets=True), Order(1, 2, meets=True)}
    graph = transitive.meaning.graph()
    assert (graph.top.variable, graph.top.concept) == ("1", "Chase")
    assert (graph.top["mover"].variable, graph.top["quarry"].variable) == ("0", "2")
    assert entries["Clause"].general and isinstance(entries["Noun"], Category)
    assert entries["RunsVerb"].meaning.graph().top["mover"]["number"] == "singular"
    assert not any(entry.abridged for entry in entries.values())


def test_constituents_of_several_parents_come_in_spoken_order():
    throwing = Prior("std:child").inventory().entries["ThrowAlongStatement"]
    assert [each.name for each in throwing.constituents] == ["subject", "verb", "object", "way"]
    # The subject reaches its role through the constructional role `protagonist`.
    assert throwing.meaning.graph().top["thrower"].variable == "0"
    assert throwing.abridged


def test_the_library_is_read_and_written_back_untouched(read):
    prior = Prior("std:child")
    inventory = prior.inventory()
    assert {word.spelling for word in inventory.of_kind(Word)} >= {"ran", "the"}
    assert all(entry.meaning.graph().top is not None for entry in inventory.entries.values())
    assert read(writer.write_grammar(prior, inventory)).entries == inventory.entries


def test_what_an_entry_cannot_hold_is_flagged(read):
    entries = read("""
construction He constructional case <-- "nom" form orth <-- "he"
construction Runs form orth <-- "runs"
construction Clause constituents s: He v: Runs constraints s.case <-- "nom"
""").entries
    assert (entries["He"].features, entries["He"].abridged) == ({"case": "nom"}, False)
    assert entries["Clause"].abridged


@pytest.mark.parametrize(
    "text",
    [
        "schema Owl",
        "schema Owl // wise\nschema Vole",
        "schema Owl roles age // in years\n",
        "schema Owl roles age schema Vole",
        'schema Owl\n  roles\n    age\n  constraints\n    age <-- "old"\n',
    ],
)
def test_a_schema_of_the_prior_gains_a_role_and_loses_nothing(tmp_path, read, text):
    (tmp_path / "prior.ecg").write_text(text)
    prior = Prior(tmp_path / "prior.ecg")
    inventory = prior.inventory()
    inventory.concepts["Owl"].roles["size"] = None
    source = writer.write_grammar(prior, inventory)
    assert read(source).concepts == inventory.concepts
    assert [word for word in source.split() if word not in ("roles", "size")] == [
        word for word in text.split() if word != "roles"
    ]
