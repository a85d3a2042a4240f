"""How well and how fast std:turkish reads and writes inflected nouns, given only their lemmas.

    python benchmarks/turkish.py FORMS.penman [--lemmas MORE.penman] [--stems 10000] [--misses]

The corpus has the nouns of CoNLL-SIGMORPHON 2018, task 1: each entry is one word, whose meaning is
its lemma with UniMorph's tags. Invented stems fill the word list up to `--stems`. The exit status
is 1 if fewer than 98 forms in a hundred are read or written right.
"""

import argparse
import re
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

import ecgc
from ecgc.meaning import read_meaning, same
from ecgc.project.wordlists import name_of

MOST_ANALYSES = 100
LEAST_RIGHT = 0.98
CASES = {
    "ACC": "accusative",
    "DAT": "dative",
    "LOC": "locative",
    "ABL": "ablative",
    "GEN": "genitive",
}
NUMBERS = {"S": "singular", "P": "plural"}
COPULAR, REPORTED = "LGSPEC1", "LGSPEC2"


class Form(NamedTuple):
    """An inflected word of the corpus."""

    word: str
    lemma: str
    tags: list[str]


def read_forms(path: Path) -> list[Form]:
    """The entries of a corpus file."""
    entries = re.findall(r"# ::snt (.*)\n\(\w+ / (\S+)(.*)", path.read_text(encoding="utf-8"))
    return [Form(word, lemma, re.findall(r'"(\w+)"', tags)) for word, lemma, tags in entries]


def pronoun(tag: str) -> str:
    """The meaning of a pronoun that is left out, by its person and number, such as `1P`."""
    person, number = tag
    referent = f':entity-of (q / Referent :number "{NUMBERS[number]}")'
    part = {"1": "speaker", "2": "addressee"}.get(person)
    concept, discourse = ("Human", f":{part}-of (d / DiscourseSpace)") if part else ("Entity", "")
    return f'(p / {concept} :accessibility "active" :omitted "yes" {referent} {discourse})'


def meaning(form: Form) -> str:
    """All that a form's tags say, as std:turkish says it."""
    tags, number = set(form.tags), "plural" if "PL" in form.tags else "singular"
    owner = next((f":possessor {pronoun(tag[3:])}" for tag in tags if tag.startswith("PSS")), "")
    referent = f':entity-of (r / Referent :number "{number}" {owner})'
    noun = f"x / {name_of(form.lemma, None)} {referent}"
    if COPULAR not in tags:
        definite = "" if owner else ':accessibility "accessible"'
        case = "".join(f':entity-of (c / Case :case "{CASES[tag]}")' for tag in tags & set(CASES))
        return f'(u / Utterance :speech-act "fragment" :content ({noun} {definite} {case}))'
    indefinite = ':accessibility "unidentifiable"' if number == "singular" else ""
    subject = next(pronoun(tag) for tag in tags if tag[0].isdigit())
    time = "present" if "PRS" in tags else "past"
    modality = ':modality "reported"' if REPORTED in tags else ""
    return (
        f'(u / Utterance :speech-act "declarative" :content (b / Being :time "{time}" '
        f":theme {subject} :attribute ({noun} {indefinite}) "
        f":scene-of (s / Predication {modality})))"
    )


def with_invented(lemmas: set[str], count: int) -> list[str]:
    """The lemmas, and as many stems of two or three syllables as it takes to make `count`."""
    rng, stems = Random(0), {name_of(lemma, None): lemma for lemma in lemmas}
    consonants = "bcçdfghklmnprsştvyz"
    while len(stems) < count:
        vowels = rng.choice(("aıou", "eiöü"))
        syllables = (rng.choice(consonants) + rng.choice(vowels) for _ in range(rng.choice((2, 3))))
        stem = "".join(syllables) + rng.choice(("", rng.choice(consonants)))
        stems.setdefault(name_of(stem, None), stem)
    return sorted(stems.values())


def milliseconds_each(grammar: ecgc.Grammar, forms: list[Form]) -> float:
    """The processor time that the best analysis of a word takes."""
    began = process_time()
    for form in forms:
        grammar.analyze(form.word)
    return 1000 * (process_time() - began) / len(forms)


def main() -> None:
    """Print the times, and the shares of forms that are read and written right."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("forms", type=Path)
    parser.add_argument("--lemmas", type=Path, help="a corpus whose lemmas are listed too")
    parser.add_argument("--stems", type=int, default=10_000)
    parser.add_argument("--most", type=int, help="use only so many of the forms")
    parser.add_argument("--misses", action="store_true", help="print each form that is missed")
    options = parser.parse_args()
    forms = read_forms(options.forms)[: options.most]
    lemmas = {f.lemma for f in [*forms, *(read_forms(options.lemmas) if options.lemmas else ())]}
    stems = with_invented(lemmas, options.stems)
    lines = "".join(f'  "{stem}"\n' for stem in stems)
    began = process_time()
    grammar = ecgc.loads(f"import std:turkish\nwords Noun\n  meaning: Entity\n{lines}")
    print(f"{len(stems):,} stems compile in {process_time() - began:.2f} s")
    print(f"{milliseconds_each(grammar, forms):.2f} ms a word, with its stem's first use")
    print(f"{milliseconds_each(grammar, forms):.2f} ms a word after that")
    read = written = 0
    for form in forms:
        wanted = read_meaning(meaning(form))
        analyses = grammar.analyze(form.word, top=MOST_ANALYSES).analyses
        is_read = any(same(wanted, analysis.meaning) for analysis in analyses)
        first = [each.text for each in grammar.generate(wanted, exact=True).sentences]
        read, written = read + is_read, written + (first == [form.word])
        if options.misses and first != [form.word]:
            print("unread" if not is_read else "read  ", form.word, form.lemma, *form.tags, first)
    print(f"of {len(forms):,} forms, {read / len(forms):.1%} have the right reading")
    print(f"and {written / len(forms):.1%} are generated first")
    raise SystemExit(0 if min(read, written) >= LEAST_RIGHT * len(forms) else 1)


if __name__ == "__main__":
    main()
