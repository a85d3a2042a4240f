import pytest
from support import PETS, word, write_prefs

import ecgc

pets = ecgc.loads(PETS)


def only(grammar, name, kind=None):
    (definition,) = grammar.show(name, kind=kind).definitions
    return definition


def texts(names):
    return [name.text for name in names]


def node_at(template, path):
    number = 0
    for role in path.split("."):
        number = template.nodes[number].roles[role]
    return number


def test_each_piece_has_its_owner_and_line():
    grammar = ecgc.loads(
        "schema A\n roles\n  x\n  y\n constraints\n  x <--> y\nschema B\n subcase of A\n roles\n  y: A"
    )
    b = only(grammar, "B")
    pieces = [(p.text, p.owner.text, p.span.line) for p in (*b.members, *b.constraints)]
    assert pieces == [("x", "A", 3), ("y: A", "B", 10), ("x <--> y", "A", 6)]
    assert node_at(b.template, "x") == node_at(b.template, "y")


def test_a_member_has_the_type_that_its_parents_narrow_it_to():
    grammar = ecgc.loads(
        "schema P\nschema Q\nschema R subcase of P, Q\nschema S subcase of P, Q\n"
        "schema A roles x: P\nschema B roles x: Q\nschema C subcase of A, B"
    )
    (member,) = only(grammar, "C").members
    assert (member.text, texts(member.types)) == ("x: P & Q", ["P", "Q"])


@pytest.mark.parametrize(
    "written", ["a: W", "optional a: W", "optional a: W [0.8]", "optional a: W [0.9, 0.5]"]
)
def test_a_constituent_shows_its_presence(written):
    grammar = ecgc.loads(word("W") + f"construction P constituents {written} b: W")
    assert only(grammar, "P").members[0].text == written


def test_a_cancelled_constraint_is_not_listed():
    grammar = ecgc.loads(
        'schema S roles x\ngeneral construction A meaning: S x <-- "a"\n'
        'general construction B subcase of A meaning ignore x <-- "a" x <-- "b"'
    )
    assert [p.text for p in only(grammar, "B").constraints] == ['x <-- "b"']


def test_the_comment_is_what_stands_directly_above_and_beside():
    grammar = ecgc.loads(
        "// A heading\n\n/** First,\n * second. */\n// Third.\nschema A // Fourth.\n roles x // inner"
    )
    a = only(grammar, "A")
    assert a.comment == "First,\nsecond.\nThird.\nFourth."
    assert a.source == "schema A\n  roles\n    x // inner\n"


def test_a_name_can_be_a_schema_and_a_construction():
    schema, construction = pets.show("Cat").definitions
    assert [(p.owner.text, p.owner.kind) for p in schema.users] == [
        ("Cat", "construction"),
        ("Cats", "construction"),
    ]
    assert (texts(schema.parents), texts(construction.parents)) == (["Animal"], ["Noun"])
    assert (construction.words, construction.fills[0].constituent) == (("cat",), "noun")
    assert only(pets, "Cat", "schema") == schema


def test_a_feature_belongs_to_its_schema_and_not_to_the_construction_of_that_name():
    grammar = ecgc.loads("general construction X constructional: X\nschema X roles case")
    assert only(grammar, "X", "construction").members[0].owner.kind == "schema"


def test_inheriting_a_line_is_not_a_use():
    assert [p.owner.text for p in only(pets, "Animal").users] == ["Act"]


def test_fillers_are_those_that_unify_also_in_a_general_construction():
    grammar = ecgc.loads(
        PETS + "general construction One constituents n: Noun meaning n.m.number <-- singular"
    )
    assert texts(only(grammar, "NP").fillers["noun"]) == ["Cat", "Cats", "Yarn"]
    assert texts(only(grammar, "One").fillers["n"]) == ["Cat", "Yarn"]
    assert [use.construction.text for use in only(grammar, "Yarn", "construction").fills] == ["NP"]


def test_unknown_names_get_near_spellings():
    with pytest.raises(ecgc.UnknownName, match="did you mean `Animal`"):
        pets.show("Animla")


def test_a_name_is_found_however_it_is_composed_or_quoted():
    grammar = ecgc.loads("schema Café\nschema `3rd person`")
    assert only(grammar, "Cafe\N{COMBINING ACUTE ACCENT}").name.text == "Café"
    assert only(grammar, "`3rd person`") == only(grammar, "3rd person")


def test_source_outlives_a_change_of_folder_and_its_loss_is_no_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "g.ecg").write_text("// Hello\nschema A roles x")
    kept, lost = ecgc.load("g.ecg"), ecgc.load("g.ecg")
    monkeypatch.chdir(tmp_path.parent)
    assert only(kept, "A").comment == "Hello"
    (tmp_path / "g.ecg").unlink()
    assert (only(lost, "A").comment, len(only(lost, "A").members)) == ("", 1)


@pytest.fixture
def icsi(tmp_path):
    source = """
    schema WordForm roles orth
    schema Path roles walker traveller constraints walker <--> traveller
    schema Go evokes Path as path roles mover kind: @act constraints mover <--> path.walker kind <-- @act
    schema Run subcase of Go constraints kind <-- @run
    general construction Type form: WordForm constraints self.f.orth <-- "*"
    construction GoType subcase of Type, RootType meaning: Go constraints self.m.kind <-- @act
    """
    ontology = "(type act)\n(type run sub act)"
    tokens, forms = "run :: GoType :: self.m.kind <-- @run\n", "run run Plain\nruns run Plain\n"
    table = "Constructional\nPlain :: :: GoType\nMeaning\nPlain :: :: GoType\n"
    return ecgc.load(write_prefs(tmp_path, source, ontology, tokens, forms, table))


def test_a_schema_has_a_template_by_icsis_rules(icsi):
    template = only(icsi, "Run").template
    assert template.nodes[0].type == "Run"
    assert template.nodes[node_at(template, "kind")].type == "@run"
    assert node_at(template, "mover") == node_at(template, "path.traveller")


def test_a_type_construction_has_words_and_tokens(icsi):
    go = only(icsi, "GoType")
    assert (go.words, [token.name for token in go.tokens]) == (("run", "runs"), ["run"])
    assert (go.constraints[0].text, go.constraints[0].owner.text) == ('self.f.orth <-- "*"', "Type")


def test_an_ontology_type_has_a_place_and_users(icsi):
    run = only(icsi, "@run")
    assert (run.span.line, texts(run.parents)) == (3, ["@act"])
    assert [(p.kind, p.owner.text) for p in run.users] == [
        ("token", "GoType"),
        ("constraint", "Run"),
    ]
    assert only(icsi, "run") == run


def test_of_very_many_lists_only_the_core_is_shown(monkeypatch):
    monkeypatch.setattr("ecgc.inspection.inspector.MOST_WORDS", 2)
    monkeypatch.setattr("ecgc.inspection.inspector.MOST_SHOWN", 0)
    words = "".join(f'  "{word}"\n' for word in ("ant", "bee", "cat", "dog", "elk"))
    phrase = "construction Phrase constituents noun: Noun"
    grammar = ecgc.loads(f"general construction Noun\nwords\n  subcase of Noun\n{words}{phrase}")
    text = str(grammar.show("Phrase"))
    assert "Ant-Noun" in text and "Elk-Noun" not in text and "leaves out 3 words" in text


def test_a_paradigm_leads_to_one_of_its_words():
    grammar = ecgc.loads('general construction One\nparadigm Noun one: One\nwords Noun "cat"')
    with pytest.raises(ecgc.UnknownName, match=r"it is a paradigm, .* `Cat-Noun`"):
        grammar.show("Noun")
    assert only(grammar, "Cat-Noun").name.text == "Cat-Noun"


@pytest.mark.parametrize(("word", "name"), [("talo", "House-Noun"), ("ja", "And")])
def test_a_spelling_leads_to_its_construction(word, name):
    grammar = ecgc.loads(
        'general construction Noun\nwords subcase of Noun\n  "talo" as House\n'
        'construction And form orth <-- "ja"'
    )
    with pytest.raises(ecgc.UnknownName, match=f"it is a spelling of `{name}`"):
        grammar.show(word)
