"""The default learner on small corpora that each need one thing of it."""

from itertools import cycle, product

import pytest

import ecgc
from ecgc.analysis.concept_events import concept_of
from ecgc.meaning import read_meaning, same


@pytest.fixture
def learn(tmp_path):
    def learn(pairs):
        text = "".join(f"# ::snt {sentence}\n{graph}\n\n" for sentence, graph in pairs.items())
        (tmp_path / "c.penman").write_text(text, encoding="utf-8")
        learned = ecgc.learn(tmp_path / "c.penman")
        learned.save(tmp_path / "out.ecg")
        assert ecgc.check(tmp_path / "out.ecg") == []
        return learned.grammar

    return learn


def means(grammar, sentence, graph):
    best = grammar.analyze(sentence).best
    return bool(best) and same(read_meaning(graph), best.meaning)


def test_a_role_takes_any_number_of_fillers(learn):
    grammar = learn(
        {
            "tall old gate": "(g / Gate :mod (t / Tall) :mod (o / Old))",
            "old gate": "(g / Gate :mod (o / Old))",
            "wet gate": "(g / Gate :mod (w / Wet))",
        }
    )
    all_three = "(g / Gate :mod (w / Wet) :mod (t / Tall) :mod (o / Old))"
    assert means(grammar, "wet old tall gate", all_three)


def test_a_mark_can_tell_two_meanings_apart(learn):
    pairs = {"we sail .": "(s / Sail :mood telling)", "we sail ?": "(s / Sail :mood asking)"}
    grammar = learn(pairs)
    assert all(means(grammar, *pair) for pair in pairs.items())


def test_a_scene_may_have_unconnected_parts(learn):
    both = "(m / multi-sentence :snt1 (a / {}) :snt2 (b / {}))".format
    alone = {word: f"(x / {word.title()})" for word in ("owl", "eel", "ant")}
    grammar = learn(alone | {"owl eel": both("Owl", "Eel"), "eel ant": both("Eel", "Ant")})
    assert means(grammar, "owl ant", both("Owl", "Ant"))


def test_new_text_is_copied_into_its_role(learn):
    songs, bands = ["red sky", "so long", "rain", "one more day"], ["the owls", "mira", "jo king"]
    graph = '(p / Play :song "{}" :band "{}")'.format
    pairs = {f"play {song} by {band}": graph(song, band) for song, band in product(songs, bands)}
    pairs |= {f"play tune{n} by act{n}": graph(f"tune{n}", f"act{n}") for n in range(3)}
    assert means(learn(pairs), "play cold tea by Two Left Feet", graph("cold tea", "Two Left Feet"))


def test_a_new_form_of_a_word_is_cut_into_its_stem_and_an_affix(learn):
    endings = {"ssa": ':case "in"', "lla": ':case "on"', "sta": ':case "from"', "t": ':many "yes"'}
    stems = ["talo", "katu", "koira", "kirja", "auto"]
    pairs = {stem + end: f"(x / {stem} {endings[end]})" for stem, end in product(stems, endings)}
    unheard = pairs.pop("kirjasta")
    assert means(learn(pairs), "kirjasta", unheard)


def test_text_without_spaces_is_cut_into_words(learn):
    nouns = {"小猫": "cat", "老虎": "tiger", "熊": "bear", "孩子": "child", "乌鸦": "crow"}
    verbs = {"看见": "see", "追": "chase", "喜欢": "like"}
    pairs = {
        a + v + b: f"(v / {verbs[v]} :doer (a / {nouns[a]}) :done (b / {nouns[b]}))"
        for a, v, b in product(nouns, verbs, nouns)
        if a != b
    }
    unheard = pairs.pop("乌鸦喜欢老虎")
    grammar = learn(pairs)
    assert means(grammar, "乌鸦喜欢老虎", unheard)
    assert grammar.analyze("乌鸦喜欢老虎").words == ("乌鸦", "喜欢", "老虎")


def test_idle_words_are_passed_over_but_no_negation_and_no_number(learn):
    foods = ["rice", "soup", "bread", "tea", "jam", "figs"]
    pairs = {}
    for food, opening in product(foods, ["", "please", "well just"]):
        pairs[f"{opening} bring {food}".strip()] = f"(b / Bring :what (f / {food}))"
    for food, opening in zip(foods, ["oh", "hey", "now", "right", "kindly", "um"], strict=True):
        pairs[f"{opening} take {food}"] = f"(t / Take :what (f / {food}))"
        pairs[f"never take {food}"] = f'(t / Take :what (f / {food}) :polarity "no")'
        pairs[f"take {food}"] = f"(t / Take :what (f / {food}))"
    grammar = learn(pairs)
    assert means(grammar, "well quickly take jam", "(t / Take :what (f / jam))")
    assert means(grammar, "oh never bring tea", '(b / Bring :what (f / tea) :polarity "no")')
    assert not grammar.analyze("7 take jam")


def test_the_word_beside_it_chooses_a_sense(learn):
    graph = "(t / Take :theme (x / {}))".format
    pairs = {
        f"{verb} {noun}": graph(noun.title())
        for verb in ("swing", "feed")
        for noun in ("cat", "rod")
    }
    for end in ("", " now", " again", " please"):
        pairs |= {f"swing bat{end}": graph("Club"), f"feed bat{end}": graph("Bat")}
    grammar = learn(pairs | {"feed cat now please": graph("Cat")})
    assert means(grammar, "swing bat now please", graph("Club"))
    assert means(grammar, "feed bat now please", graph("Bat"))


@pytest.mark.parametrize(
    ("text", "role"), [("kay lund", "artist"), ("ol wi fa ru", "song"), ("x77", "station")]
)
def test_length_and_digits_tell_which_role_a_new_text_has(learn, text, role):
    graph = '(p / Play :{} "{}")'.format
    texts = {}
    for n, letter in enumerate("bcdfghjk"):
        texts[f"{letter}am {letter}et"] = "artist"
        texts[f"{letter}o {letter}i {letter}u {letter}a"] = "song"
        texts[f"{letter}{n}"] = "station"
        texts[f"{letter}unk"] = "genre"
    grammar = learn({f"play {each}": graph(own, each) for each, own in texts.items()})
    assert means(grammar, f"play {text}", graph(role, text))


def test_weights_are_corrected_only_where_held_out_pairs_go_wrong(tmp_path):
    def changed(sense_of):
        entries = (
            f"# ::snt a{first} bat b{last}\n"
            f"(x / {sense_of(first, last)} :a (a / A{first}) :b (b / B{last}))"
            for first, last in product(range(15), repeat=2)
        )
        (tmp_path / "c.penman").write_text("\n\n".join(entries))
        lines = []
        ecgc.learn(tmp_path / "c.penman", trace=lines.append)
        [line] = [line for line in lines if "held-out" in line]
        return int(line.split()[-3].replace(",", ""))

    assert changed(lambda first, last: "Club") == 0
    assert changed(lambda first, last: "Club" if (first + last) % 3 else "Bat") > 0


def test_an_alphabet_without_spaces_is_cut_into_words(learn):
    nouns = {"แมว": "cat", "เสือ": "tiger", "หมี": "bear", "เด็ก": "child", "กระต่าย": "rabbit"}
    nouns |= {"ช้าง": "elephant", "กระรอก": "squirrel", "หมา": "dog"}
    verbs = {"เห็น": "see", "ไล่ตาม": "chase", "ชอบ": "like", "กลัว": "fear"}
    pairs = {
        a + v + b + end: f"(v / {verbs[v]} :doer (a / {nouns[a]}) :done (b / {nouns[b]}))"
        for (a, v, b), end in zip(product(nouns, verbs, nouns), cycle(["", "ครับ", "นะคะ"]))
    }
    unheard = {sentence: pairs.pop(sentence) for sentence in list(pairs)[::11]}
    grammar = learn(pairs)
    assert all(means(grammar, *pair) for pair in unheard.items())
    assert all(map(grammar.compiled.lexicon.has, nouns | verbs))


def test_a_word_means_an_entity_together_with_its_name(learn):
    cities = {"Roma": "rome", "Wien": "vienna", "Praha": "prague", "Lisboa": "lisbon"}
    lines = {"Azul": "az", "Finnair": "ay", "Condor": "de"}
    pairs = {
        f"fly {way} {city} on {line}": (
            f'(f / fly :{way} (c / city :name "{cities[city]}")'
            f' :line (l / airline :name "{lines[line]}"))'
        )
        for way, city, line in product(["from", "to"], cities, lines)
    }
    unheard = pairs.pop("fly to Wien on Azul")
    grammar = learn(pairs)
    assert means(grammar, "fly to Wien on Azul", unheard)
    [reading] = grammar.compiled.lexicon.readings("Wien")
    assert grammar.compiled.lattice.names[concept_of(reading.graph)] == "city"


def test_a_constant_is_copied_from_a_part_of_a_word(learn):
    time = '(w / wake :hour "{}" :half (h / {}))'.format
    pairs = {f"wake at {n}{half}": time(n, half) for n in range(1, 7) for half in ("am", "pm")}
    dim, call = '(d / dim :to "{}")'.format, '(c / call :owner "{}" :at (h / home))'.format
    pairs |= {f"dim to {n}%": dim(n) for n in (10, 20, 30, 40, 50)}
    pairs |= {f"call {name}'s home": call(name) for name in ("Jo", "Ivo", "Mira", "Tam")}
    grammar = learn(pairs)
    assert means(grammar, "wake at 11pm", time(11, "pm"))
    assert means(grammar, "dim to 75%", dim(75))
    assert means(grammar, "call Lena's home", call("Lena"))
    assert not means(grammar, "dim to blue%", dim("blue"))


def test_a_rare_form_is_aligned_as_the_commoner_forms_of_its_word_are(learn):
    graph = "(s / see :what (x / {} :mod (m / {})))".format
    nouns, kinds = {"domek": "house", "ogrod": "garden"}, {"zielony": "green", "wysoki": "tall"}
    pairs = {f"widze {k} {n}": graph(nouns[n], kinds[k]) for k, n in product(kinds, nouns)}
    pairs |= {"widze ogrodu zielonej": graph("garden", "green")}
    assert means(learn(pairs), "widze zielonej domek", graph("house", "green"))


@pytest.mark.parametrize("attach", ["{name}{clitic}", "{clitic}{name}"])
def test_a_new_name_is_copied_without_its_clitic(learn, attach):
    def pair(name, clitic, role):
        return f"send {attach.format(name=name, clitic=clitic)}", f'(s / send :{role} "{name}")'

    ways = [("tol", "from"), ("hoz", "to")]
    names = ["Ivo", "Mira", "Tam", "Edit", "Bela", "Pia"]
    grammar = learn(dict(pair(name, *way) for name, way in product(names, ways)))
    assert all(means(grammar, *pair("Quentin", *way)) for way in ways)


def test_a_role_is_copied_only_where_its_constants_stand_in_the_sentence(learn):
    tag = '(f / find :what (t / tag :key "{}" :value "{}"))'.format
    shops = {"bakers": "bakery", "chemists": "pharmacy", "pubs": "bar", "inns": "hotel"}
    shops |= {"florists": "flowers", "grocers": "food"}
    names = ["Ivo", "Mira", "Tam", "Edit", "Bela", "Pia"]
    pairs = {}
    for verb in ("find", "list", "get"):
        pairs |= {f"{verb} {word}": tag("shop", value) for word, value in shops.items()}
    pairs |= {f"find what is named {name}": tag("name", name) for name in names}
    unheard = pairs.pop("get inns")
    grammar = learn(pairs)
    assert means(grammar, "get inns", unheard)
    assert means(grammar, "find what is named Quentin", tag("name", "Quentin"))


def test_each_kind_of_entity_has_its_own_names(learn):
    graph = '(s / size :of (x / {} :name "{}"))'.format
    kinds = dict.fromkeys(["Oslo", "Rome", "Bern", "Riga"], "city")
    kinds |= dict.fromkeys(["Nile", "Elbe", "Po", "Ebro"], "river")
    asks = ["size of {}", "how big is {}", "tell the size of {}"]
    pairs = {ask.format(name): graph(kinds[name], name) for ask, name in product(asks, kinds)}
    unheard = {text: pairs.pop(text) for text in ("how big is Bern", "how big is Elbe")}
    grammar = learn(pairs)
    assert all(means(grammar, *pair) for pair in unheard.items())


def test_digits_are_copied_where_other_numbers_are_spelled_out(learn):
    graph = '(b / buy :count "{}")'.format
    spelled = {"two": 2, "three": 3, "four": 4, "five": 5}
    pairs = {f"{verb} {word}": graph(n) for word, n in spelled.items() for verb in ("buy", "get")}
    grammar = learn(pairs | {f"buy {n}": graph(n) for n in (7, 12, 30, 44, 9)})
    assert means(grammar, "get 61", graph(61))
    assert means(grammar, "get four", graph(4))


def test_going_on_keeps_the_priors_clitics(learn, tmp_path):
    def pairs(*names):
        ways = product(names, [("tol", "from"), ("hoz", "to")])
        return {f"send {n}{clitic}": f'(s / send :{role} "{n}")' for n, (clitic, role) in ways}

    prior = learn(pairs("Ivo", "Mira", "Tam", "Edit", "Bela", "Pia"))
    more = "".join(f"# ::snt {text}\n{graph}\n\n" for text, graph in pairs("Ada").items())
    (tmp_path / "more.penman").write_text(more)
    learned = ecgc.learn(tmp_path / "more.penman", grammar=prior)
    assert learned.source.count("//@ enclitic") == 2
    assert learned.source.count('"tol"\n') == 1
    assert all(means(learned.grammar, *pair) for pair in pairs("Quentin").items())


def test_an_unknown_word_is_not_taken_for_one_particular_entity(learn):
    graph = '(v / {} :what (s / shop :kind "{}"))'.format
    words = {"bakery": ["baker", "patisserie", "boulanger"], "bar": ["pub", "inn", "tavern"]}
    words |= {"food": ["grocer", "deli", "market"], "drugs": ["chemist", "apothecary", "rx"]}
    pairs = {f"find {word}": graph("find", kind) for kind, own in words.items() for word in own}
    for kind, verb in product(words, ["find", "count", "close", "rate"]):
        pairs[f"{verb} {kind}shop"] = graph(verb, kind)
    grammar = learn(pairs)
    assert means(grammar, "rate tavern", graph("rate", "bar"))
    assert not grammar.analyze("find zoo")
