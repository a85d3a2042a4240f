"""Splitting and mapping inside words (the thesis's section 8.3.2), in three languages."""

from itertools import product

import pytest
from learners import spoken
from support import word

BOTH = pytest.mark.parametrize("model", ["chang", "chang-extended"])
SCHEMAS = """
schema Entity roles owner number place
schema Naomi subcase of Entity
schema Mother subcase of Entity
schema Event roles agent: Entity patient: Entity time polarity
schema DiscourseSpace roles speaker: Entity addressee: Entity speech-act
"""


def lexicon(nouns, verbs):
    """Only stems, each with the schema that it names."""
    kinds = [("Entity", nouns), ("Event", verbs)]
    return SCHEMAS + "".join(
        f"schema {schema} subcase of {kind}\n"
        f'construction {schema} form orth <-- "{stem}" meaning: {schema}\n'
        for kind, stems in kinds
        for stem, schema in stems.items()
    )


def titled(stems):
    return {stem: stem.title() for stem in stems.split()}


def values(learned, sentence, *paths):
    best = learned.grammar.analyze(sentence).best
    assert best, sentence
    nodes = (best.at(f"m.{path}".rstrip(".")) for path in paths)
    return tuple(node.value or node.type for node in nodes)


ENGLISH = lexicon(titled("dog cat duck frog hat cup"), titled("jump walk kick roll"))


def english():
    endings = [("s", "habit"), ("ed", "past"), ("ing", "now"), ("", "future")]
    nouns = ["dog", "cat", "duck"]
    for number, (verb, (ending, time)) in enumerate(product(["jump", "walk", "kick"], endings)):
        for plural in ("", "s"):
            noun = nouns[(number + len(plural)) % 3]
            agent = f"(a / {noun.title()} :number {'many' if plural else 'one'})"
            yield (
                f"{noun}{plural} {verb}{ending}",
                f"(e / {verb.title()} :agent {agent} :time {time})",
            )
    for owner, thing in product(nouns, ["hat", "cup"]):
        owned = f"(t / {thing.title()} :number one :owner (o / {owner.title()} :number one))"
        yield f"{owner}'s {thing}", owned


@BOTH
def test_english_suffixes_go_on_stems_that_never_had_them(learn, model):
    learned = learn(*english(), prior=ENGLISH, model=model)
    for ending, time in [("s", "habit"), ("ed", "past"), ("ing", "now")]:
        found = values(learned, f"frogs roll{ending}", "", "time", "agent", "agent.number")
        assert found == ("Roll", time, "Frog", "many")
    assert values(learned, "frog's hat", "", "owner") == ("Hat", "Frog")
    assert "t1.f joins t2.f" in learned.source
    if model == "chang":
        assert not any(map(learned.grammar.analyze, ["frog hat", "froged", "rolleding", "roll ed"]))


def test_the_trace_shows_a_suffix_and_then_its_use_on_a_new_stem(learn):
    lines = []
    learn(*english(), ("rolled", "(e / Roll :time past)"), prior=ENGLISH, trace=lines.append)
    split = next(n for n, line in enumerate(lines) if "SPLIT" in line and "EventStem-Ed" in line)
    use = lines.index("  NEW STEM: Roll in EventStem-Ed")
    assert split < use
    assert "rolled : EventStem-Ed [Roll, EdSuffix]" in lines[use - 1]


def test_the_forms_that_a_prior_lists_show_a_suffix_that_no_context_does(learn):
    heard = [("hats", "(h / Hat)"), ("hat", "(h / Hat)")]

    def prior(*nouns):
        return ENGLISH + "".join(word(f"{noun}s", rest=f"meaning: {noun}") for noun in nouns)

    assert values(learn(*heard, prior=prior("Hat", "Cup", "Dog", "Cat")), "frogs", "") == ("Frog",)
    # Two entries are cheaper than the suffix that would replace them.
    assert not learn(*heard, prior=prior("Hat", "Cup")).constructions


SWAHILI = lexicon({}, {"anguka": "Fall", "ruka": "Jump", "cheza": "Play", "lala": "Sleep"})
SUBJECTS = {"ni": "m", "u": "n", "a": "(x / Entity)"}
TENSES = {"na": "present", "li": "past", "ta": "future"}


@BOTH
def test_swahili_prefixes_are_told_apart_and_combined_anew(learn, model):
    stems = {"anguka": "Fall", "ruka": "Jump", "cheza": "Play"}
    heard = [
        (
            who + when + stem,
            spoken(f"(e / {stems[stem]} :agent {SUBJECTS[who]} :time {TENSES[when]})"),
        )
        for stem, when, who in product(stems, TENSES, ["ni", "u"])
        if who + when != "uta"
    ]
    learned = learn(*heard, prior=SWAHILI, model=model)
    best = learned.grammar.analyze("utalala").best
    assert best.words == ("u", "ta", "lala")
    assert (best.at("m").type, best.at("m.time").value) == ("Sleep", "future")
    assert best.at("m.agent") is best.at("ds.addressee")
    assert not learned.grammar.analyze("taulala")


@BOTH
def test_a_verb_agrees_with_its_subject(learn, model):
    nouns, verbs = {"toto": "Child", "geni": "Guest"}, {"ruka": "Jump", "cheza": "Play"}
    numbers = {("m", "a"): "one", ("wa", "wa"): "many"}
    heard = [
        (
            f"{of_noun}{noun} {of_verb}{when}{verb}",
            f"(e / {verbs[verb]} :time {TENSES[when]} :agent (x / {nouns[noun]} :number {number}))",
        )
        for noun, verb, when in product(nouns, verbs, TENSES)
        for (of_noun, of_verb), number in numbers.items()
    ]
    learned = learn(*heard, prior=lexicon(nouns, verbs | {"lala": "Sleep"}), model=model)
    found = values(learned, "watoto walilala", "", "time", "agent", "agent.number")
    assert found == ("Sleep", "past", "Child", "many")
    assert not learned.grammar.analyze("mtoto walilala")


NOUNS = {"kedi": "Cat", "köpek": "Dog", "ördek": "Duck", "inek": "Cow"}
VERBS = {"gel": "Come", "gül": "Laugh", "bekle": "Wait", "gez": "Stroll"}
TURKISH = lexicon(NOUNS, VERBS)


@BOTH
def test_turkish_suffixes_stack_in_their_order(learn, model):
    numbers, places = {"": "one", "ler": "many"}, {"": "none", "de": "at", "den": "from"}
    heard = [
        (
            stem + number + place,
            f"(x / {NOUNS[stem]} :number {numbers[number]} :place {places[place]})",
        )
        for stem, number, place in product([*NOUNS][:3], numbers, places)
    ]
    learned = learn(*heard, prior=TURKISH, model=model)
    assert values(learned, "ineklerden", "", "number", "place") == ("Cow", "many", "from")
    assert learned.grammar.analyze("ineklerde").best.words == ("inek", "ler", "de")
    assert not learned.grammar.analyze("inekdeler")


@BOTH
def test_a_case_suffix_decides_the_role_in_any_word_order(learn, model):
    nouns = {"hund": "Dog", "kat": "Cat", "bird": "Bird", "fiŝ": "Fish"}
    heard = []
    for one, other in product([*nouns][:3], repeat=2):
        graph = f"(e / See :agent (a / {nouns[one]}) :patient (b / {nouns[other]}))"
        orders = [f"{one}o vidas {other}on", f"{other}on vidas {one}o"] if one != other else []
        heard += [(each, graph) for each in orders]
    prior = lexicon({f"{stem}o": schema for stem, schema in nouns.items()}, {"vidas": "See"})
    learned = learn(*heard, prior=prior, model=model)
    for sentence in ("fiŝon vidas kato", "kato vidas fiŝon"):
        assert values(learned, sentence, "agent", "patient") == ("Cat", "Fish")


@BOTH
@pytest.mark.parametrize("shown", [False, True])
def test_a_negative_suffix_is_not_swallowed_by_its_neighbour(learn, model, shown):
    endings = {"di": ":time past", "medi": ":time past" + shown * " :polarity no"}
    endings[""] = ":time future"
    heard = [(s + e, f"(e / {VERBS[s]} {endings[e]})") for s, e in product([*VERBS][:3], endings)]
    learned = learn(*heard * 2, prior=TURKISH, model=model)
    assert values(learned, "gezdi", "time") == ("past",)
    best = learned.grammar.analyze("gezmedi").best
    if shown:
        assert values(learned, "gezmedi", "time", "polarity") == ("past", "no")
    elif model == "chang":
        assert best is None
    else:
        assert [best.nodes[n].value for n in best.at("m").fillers("unexplained")] == ["me"]


@BOTH
def test_an_accidental_agreement_is_dropped_at_a_counterexample(learn, model):
    def heard(noun, number, verb, ending, time):
        agent = f"(a / {noun.rstrip('s').title()} :number {number})"
        return f"{noun} {verb}{ending}", f"(e / {verb.title()} :agent {agent} :time {time})"

    verbs = ["jump", "walk", "kick", "roll"]
    early = [heard(noun, "many", verb, "", "now") for noun in ("dogs", "cats") for verb in verbs]
    early += [heard("ducks", "many", verb, "", "now") for verb in verbs]
    early += [heard(noun, "one", verb, "ed", "past") for noun in ("dog", "cat") for verb in verbs]
    before = learn(*early, prior=ENGLISH, model=model)
    assert values(before, "kicked", "time", "agent.number") == ("past", "one")
    after = learn(*early, heard("cats", "many", "walk", "ed", "past"), prior=ENGLISH, model=model)
    assert values(after, "cats walked", "time", "agent.number") == ("past", "many")
    assert not after.grammar.analyze("kicked").best.at("m.agent").roles
