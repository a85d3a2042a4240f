"""The default learner on a toy language, whose test sentences need what training never shows."""

import os
import subprocess
import sys
from itertools import count
from random import Random

import pytest

import ecgc
from ecgc import corpus
from ecgc.analysis.meanings import meaning_of
from ecgc.meaning.copies import same_but_for_copies

NOUNS = ["otter", "heron", "newt", "vole", "crab", "moth", "pike", "wren", "toad", "hare"]
NAMES = ["Ida", "Omar", "Yuki"]
TRANSITIVE = {"nudged": "nudge", "fed": "feed", "hid": "hide", "drew": "draw", "met": "meet"}
DOERS = {"dozed": "doze", "swam": "swim", "hummed": "hum"}
UNDERGOERS = {"sank": "sink", "froze": "freeze", "shrank": "shrink"}


class Toy:
    """Each method gives words and their meaning."""

    def __init__(self, seed):
        self.rng, self.variables = Random(seed), (f"v{i}" for i in count())

    def node(self, concept, roles="", variable=None):
        return f"({variable or next(self.variables)} / {concept}{roles})"

    def thing(self, modifier=None, noun=None):
        if not modifier and not noun and self.rng.random() < 0.3:
            name = self.rng.choice(NAMES)
            return name, self.node(name)
        noun, own = noun or self.rng.choice(NOUNS), next(self.variables)
        article, roles = self.rng.choice([("the", " :known yes"), ("a", "")])
        words, more = modifier(own) if modifier else ("", "")
        return f"{article} {noun} {words}".strip(), self.node(noun, roles + more, own)

    def near(self, depth=1):
        def modifier(_):
            words, place = self.thing(
                self.near(depth - 1) if depth > 1 else None, self.rng.choice(NOUNS)
            )
            return f"near {words}", f" :near {place}"

        return modifier

    def relative(self, make):
        def modifier(own):
            words, clause = make(("", own))
            return f"which {words}", f" :such {clause}"

        return modifier

    def clause(self, pattern, verbs, **roles):
        verb = self.rng.choice(sorted(verbs))
        words = pattern.format(verb=verb, **{role: filler[0] for role, filler in roles.items()})
        return " ".join(words.split()), self.node(
            verbs[verb], "".join(f" :{r} {f[1]}" for r, f in roles.items())
        )

    def acts(self, doer=None, done=None, verbs=TRANSITIVE):
        return self.clause(
            "{doer} {verb} {done}", verbs, doer=doer or self.thing(), done=done or self.thing()
        )

    def suffers(self, verbs=TRANSITIVE):
        return self.clause(
            "{done} got {verb} by {doer}", verbs, done=self.thing(), doer=self.thing()
        )

    def gives(self, done=None, goal=None):
        roles = {"doer": self.thing(), "done": done or self.thing(), "goal": goal or self.thing()}
        return self.clause(
            "{doer} {verb} {done} to {goal}", {"sent": "send", "lent": "lend"}, **roles
        )

    def says(self, inner):
        return self.clause(
            "{doer} {verb} that {news}",
            {"said": "say", "knew": "know"},
            doer=self.thing(),
            news=inner,
        )

    def tries(self):
        words, doer = self.thing()
        aim = self.clause(
            "{verb}", {"rest": "rest", "dive": "dive"}, doer=("", doer.split()[0][1:])
        )
        return self.clause("{doer} {verb} to {aim}", {"tried": "try"}, doer=(words, doer), aim=aim)

    def usual(self):
        return self.rng.choice(
            [
                self.acts,
                self.acts,
                self.acts,
                self.suffers,
                self.gives,
                self.gives,
                self.tries,
                lambda: self.clause("{doer} {verb}", DOERS, doer=self.thing()),
                lambda: self.clause("{done} {verb}", UNDERGOERS, done=self.thing()),
                lambda: self.acts(done=self.thing(self.near(self.rng.choice((1, 1, 2))))),
                lambda: self.acts(done=self.thing(self.relative(lambda gap: self.acts(done=gap)))),
                lambda: self.acts(done=self.thing(self.relative(lambda gap: self.gives(done=gap)))),
                lambda: self.says(self.acts()),
            ]
        )()

    def training(self):
        once = [self.acts(verbs={"poked": "poke"}), ("stoat", self.node("stoat"))]
        return [self.usual() for _ in range(600)] + once

    def novel(self):
        return {
            "as usual": self.usual(),
            "a modified subject": self.acts(doer=self.thing(self.near())),
            "deeper modifiers": self.acts(done=self.thing(self.near(6))),
            "deeper clauses": self.says(self.says(self.says(self.suffers()))),
            "a verb in a new frame": self.suffers({"poked": "poke"}),
            "a word that was only said alone": self.acts(done=self.thing(noun="stoat")),
            "a gap in a new role": self.acts(
                done=self.thing(self.relative(lambda gap: self.gives(goal=gap)))
            ),
            "a gap in a lower clause": self.acts(
                done=self.thing(self.relative(lambda gap: self.says(self.acts(done=gap))))
            ),
        }


def plain(words):
    return f"{words[0].upper()}{words[1:]}."


def disguised(words):
    return " ".join(word.lower()[::-1] + "q" for word in reversed(words.split()))


def entries(pairs, spell=plain):
    return "".join(f"# ::snt {spell(words)}\n{meaning}\n\n" for words, meaning in pairs)


def learned(folder, text, prior=None):
    (folder / "corpus.penman").write_text(text, encoding="utf-8")
    if prior:
        (folder / "prior.ecg").write_text(prior, encoding="utf-8")
    return ecgc.learn(folder / "corpus.penman", prior and folder / "prior.ecg")


def understands(grammar, entry):
    [token] = corpus.parse(entry)
    best = grammar.analyze(token.utterance).best
    return bool(best and same_but_for_copies(token.contexts[0], meaning_of(best)))


@pytest.mark.parametrize("spell", [plain, disguised])
def test_it_generalizes_whatever_the_words_and_their_order(tmp_path, spell):
    toy = Toy(1)
    result = learned(tmp_path, entries(toy.training(), spell))
    result.save(tmp_path / "out.ecg")
    assert ecgc.check(tmp_path / "out.ecg") == []
    tests = [item for _ in range(10) for item in toy.novel().items()]
    assert [
        kind for kind, pair in tests if not understands(result.grammar, entries([pair], spell))
    ] == []


def test_names_tell_what_a_construction_is(tmp_path):
    grammar = learned(tmp_path, entries(Toy(1).training())).grammar
    passive = grammar.constructions["Done-Got-Head"]
    assert [member.name for member in passive.constituents] == ["done", "got", "head"]
    assert {"Head-By-Doer", "A-Head", "Known-Head"} <= grammar.constructions.keys()
    assert not [name for name in grammar.constructions if name[-1].isdigit()]


def test_it_bears_noise(tmp_path):
    toy, rng = Toy(2), Random(2)
    pairs = toy.training()
    pairs += [(toy.usual()[0], toy.usual()[1]) for _ in range(40)]
    pairs += [(f"{rng.choice(['well', 'oh'])} {words}", meaning) for words, meaning in pairs[:60]]
    grammar = learned(tmp_path, entries(pairs)).grammar
    tests = [toy.usual() for _ in range(100)]
    tests += [(f"well {words}", meaning) for words, meaning in tests[:20]]
    assert sum(understands(grammar, entries([pair])) for pair in tests) >= 0.95 * len(tests)


def test_a_meaning_without_a_word_and_a_sentence_that_means_something_else(tmp_path):
    toy = Toy(3)

    def order():
        return toy.clause(
            "{verb} {done}",
            {"feed": "feed", "hide": "hide"},
            doer=("", "(y / you)"),
            done=toy.thing(toy.near()),
        )

    idiom = ("Ida met the moth", "(d / dream :doer (i / Ida))")
    grammar = learned(
        tmp_path, entries([*toy.training(), *(order() for _ in range(40)), *[idiom] * 5])
    ).grammar
    assert all(understands(grammar, entries([order()])) for _ in range(10))
    assert understands(grammar, entries([idiom]))


def test_a_priors_concepts_and_words_are_used_though_the_corpus_lacks_them(tmp_path):
    prior = (
        "// Animals.\nschema Beast\n"
        + "".join(f"schema {noun} subcase of Beast\n" for noun in [*NOUNS, "lynx", "Felis"])
        + 'construction Puss form orth <-- "puss" meaning: Felis\n'
    )
    toy = Toy(1)
    result = learned(tmp_path, entries(toy.training()), prior)
    assert result.source.startswith("// Animals.\nschema Beast\n")
    assert understands(result.grammar, entries([toy.acts(done=toy.thing(noun="lynx"))]))
    assert understands(result.grammar, entries([toy.acts(done=("a puss", "(f / Felis)"))]))


def test_what_the_prior_forbids_is_left_out_with_a_warning(tmp_path):
    prior = "schema doze roles mood constraints mood <-- calm\n"
    pairs = [*Toy(1).training(), *[("Ida fretted", '(d / doze :mood "tense" :doer (i / Ida))')] * 3]
    result = learned(tmp_path, entries(pairs), prior)
    assert {warning.code for warning in result.warnings} == {"clash"}
    assert understands(result.grammar, entries([("Ida swam", "(s / swim :doer (i / Ida))")]))


@pytest.mark.parametrize(
    "entry",
    [
        "# ::snt hello\n(h / greet)\n",
        '# ::snt schema "x" `y` self\n(a / construction :roles (b / "a b" :m "q\\"r") :self (c / ROOT))\n',
        "# ::snt red box\n(b / box :bearer-of (r / red))\n",
        "# ::snt 猫 寝る\n(s / 寝る :主 (c / 猫))\n",
    ],
)
def test_one_odd_entry_gives_a_grammar_that_reads_it_back(tmp_path, entry):
    assert understands(learned(tmp_path, f"{entry}\n{entry}").grammar, entry)


def test_the_same_corpus_gives_the_same_bytes(tmp_path):
    (tmp_path / "c.penman").write_text(entries(Toy(4).training()))
    for seed in "12":
        line = [sys.executable, "-m", "ecgc", "learn", "c.penman", "-o", f"{seed}.ecg"]
        subprocess.run(line, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    assert (tmp_path / "1.ecg").read_bytes() == (tmp_path / "2.ecg").read_bytes()


def test_a_turkish_capital_makes_no_second_word(tmp_path):
    nouns = {"ırmak": "river", "inek": "cow", "at": "horse"}
    capitals = {"ırmak": "Irmak", "inek": "İnek", "at": "At"}
    entries = [
        f"# ::snt {sentence}\n(v / {event} :theme (n / {concept}))\n"
        for noun, concept in nouns.items()
        for verb, event in [("durdu", "stop"), ("geldi", "come")]
        for sentence in (f"{capitals[noun]} {verb}", f"{verb} {noun}")
    ]
    (tmp_path / "c.penman").write_text("\n".join(entries * 3), encoding="utf-8")
    source = ecgc.learn(tmp_path / "c.penman").source
    assert ('"ırmak"' in source, '"Irmak"' in source) == (True, False)
