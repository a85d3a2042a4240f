"""The default learner on small tables of forms, each with another kind of morphology."""

from itertools import product
from random import Random

import pytest

import ecgc
from ecgc.learning.induction.alternations import alternations
from ecgc.meaning import read_meaning, same

ROOTS = ["".join(letters) for letters in product("bdgklmps", "flnrt", "ks")]


def suffix_chains(c1, c2, c3):
    lemma = f"{c1}a{c2}o{c3}"
    numbers = {"one": "", "two": "iv", "many": "ler"}
    owners = {"nobody": "", "me": "im", "you": "un", "us": "emiz", "them": "ob"}
    cases = {"subject": "", "in": "de", "from": "tan", "to": "ya", "with": "lu", "of": "gi"}
    for number, owner, case in product(numbers, owners, cases):
        form = lemma + numbers[number] + owners[owner] + cases[case]
        yield lemma, form, {"number": number, "owner": owner, "case": case}


def prefix_chains(c1, c2, c3):
    lemma = f"{c1}o{c2}e{c3}a"
    doers = {"me": "ni", "you": "u", "her": "a", "us": "tu", "them": "wa"}
    times = {"now": "na", "past": "li", "soon": "ta", "done": "me"}
    objects = {"nobody": "", "you": "ku", "it": "ki", "them": "vi"}
    for doer, time, done in product(doers, times, objects):
        form = doers[doer] + times[time] + objects[done] + lemma
        yield lemma, form, {"doer": doer, "time": time, "done": done}


def gradation(c1, c2, c3):
    start, (strong, weak) = f"{c1}a{c2}u", {"k": ("kk", "k"), "s": ("nt", "nn")}[c3]
    for case, ending in {"of": "n", "in": "ssa", "on": "lla", "as": "na", "some": "a"}.items():
        grade = strong if case in ("as", "some") else weak
        yield f"{start}{strong}o", f"{start}{grade}o{ending}", {"case": case}


def circumfix_and_auxiliary(c1, c2, c3):
    stem = f"{c1}a{c2}{c3}"
    for doer, ending, auxiliary in [
        ("me", "e", "habe"),
        ("you", "st", "hast"),
        ("her", "t", "hat"),
    ]:
        yield f"{stem}en", stem + ending, {"doer": doer, "time": "now"}
        yield f"{stem}en", f"{auxiliary} ge{stem}t", {"doer": doer, "time": "past"}


def declensions(c1, c2, c3):
    stem = f"{c1}ο{c2}ε{c3}".translate(str.maketrans("bdgklmpsfnrt", "βδγκλμπσφνρτ"))
    endings = ["α", "ης", "ην", "ες"] if c3 == "k" else ["ος", "α", "ες", "οι"]
    for case, ending in zip(["subject", "of", "object", "many"], endings, strict=True):
        yield stem + endings[0], stem + ending, {"case": case}


def root_and_pattern(c1, c2, c3):
    lemma = f"{c1}a{c2}a{c3}a"
    for doer, ending, prefix in [("me", "tu", "a"), ("us", "naa", "na"), ("them", "uu", "ya")]:
        yield lemma, f"{c1}a{c2}a{c3}{ending}", {"doer": doer, "time": "past", "voice": "active"}
        yield lemma, f"{c1}u{c2}i{c3}{ending}", {"doer": doer, "time": "past", "voice": "passive"}
        yield lemma, f"{prefix}{c1}{c2}u{c3}u", {"doer": doer, "time": "now", "voice": "active"}


def graph(lemma, features):
    return (
        f"(x / {lemma}" + "".join(f' :{role} "{value}"' for role, value in features.items()) + ")"
    )


def learn(folder, rows, prior=None):
    entries = (f"# ::snt {form}\n{graph(lemma, features)}\n\n" for lemma, form, features in rows)
    (folder / "forms.penman").write_text("".join(entries), encoding="utf-8")
    return ecgc.learn(folder / "forms.penman", prior)


def share_understood(grammar, rows):
    right = 0
    for lemma, form, features in rows:
        best = grammar.analyze(form).best
        right += bool(best) and same(read_meaning(graph(lemma, features)), best.meaning)
    return right / len(rows)


def heard_and_unheard(language):
    rows = [row for root in ROOTS for row in language(*root)]
    Random(0).shuffle(rows)
    heard = rows[:150]
    lemmas = {lemma for lemma, _, _ in heard}
    return heard, [row for row in rows[150:] if row[0] in lemmas][:100]


@pytest.mark.parametrize(
    "language",
    [
        suffix_chains,
        prefix_chains,
        gradation,
        circumfix_and_auxiliary,
        declensions,
        root_and_pattern,
    ],
)
def test_new_forms_are_understood_from_about_two_of_each_word(tmp_path, language):
    heard, unheard = heard_and_unheard(language)
    learned = learn(tmp_path, heard)
    assert share_understood(learned.grammar, unheard) >= 0.85
    learned.save(tmp_path / "out.ecg")
    assert ecgc.check(tmp_path / "out.ecg") == []
    assert not [name for name in learned.constructions if name[-2:] in ("-2", "-3")]


def test_going_on_uses_the_priors_classes_of_stems_and_affixes(tmp_path):
    heard, unheard = heard_and_unheard(gradation)
    (tmp_path / "first.ecg").write_text(
        learn(tmp_path, heard[:100]).source.replace("Suffix", "Ending")
    )
    second = learn(tmp_path, heard, tmp_path / "first.ecg")
    assert share_understood(second.grammar, unheard) >= 0.9
    assert all("Stem" in name and "X" not in name for name in second.constructions)


@pytest.mark.parametrize(
    ("base", "stem", "other", "expected"),
    [
        ("pensar", "piens", "cerrar", "cierr"),
        ("kataba", "ktub", "darasa", "drus"),
        ("πόλεμος", "πολέμ", "κάτοπος", "κατόπ"),
    ],
)
def test_an_alternation_carries_over_to_other_letters(base, stem, other, expected):
    assert expected in [each.apply(other) for each in alternations(base, stem)]


def test_a_case_ending_tells_the_role_of_a_form_that_was_never_heard(tmp_path):
    rng, endings = Random(0), {"doer": "ga", "done": "wo", "goal": "ni"}
    nouns = {f"{a}a{b}u{c}i": f"thing{number}" for number, (a, b, c) in enumerate(ROOTS)}

    def sentence(chosen):
        words = [noun + endings[role] for role, noun in chosen.items()]
        roles = "".join(f" :{role} ({role} / {nouns[noun]})" for role, noun in chosen.items())
        return " ".join([*rng.sample(words, len(words)), "okuru"]), f"(v / send{roles})"

    drawn = [
        dict(zip(rng.sample(sorted(endings), 2), rng.sample(sorted(nouns), 2), strict=True))
        for _ in range(220)
    ]
    text = "".join("# ::snt {}\n{}\n\n".format(*sentence(chosen)) for chosen in drawn)
    (tmp_path / "c.penman").write_text(text)
    grammar = ecgc.learn(tmp_path / "c.penman").grammar
    unheard = [
        (role, noun)
        for role, noun in product(endings, nouns)
        if noun + endings[role] not in text and noun in text
    ]
    right = 0
    for role, noun in unheard:
        other = "doer" if role != "doer" else "goal"
        words, meaning = sentence(
            {role: noun, other: next(c[other] for c in drawn if c.get(other, noun) != noun)}
        )
        best = grammar.analyze(words).best
        right += bool(best) and same(read_meaning(meaning), best.meaning)
    assert right >= 0.8 * len(unheard) > 10
