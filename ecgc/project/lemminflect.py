"""The English dictionary that comes with the package `lemminflect`, as lemmas by kind.

Only its table of inflections is read. Importing the package would also load numpy, and spaCy where
that is installed, so `pyproject.toml` pins the version whose table this knows.
"""

import gzip
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path

FORMS = {
    "count-nouns": ("plural",),
    "mass-nouns": (),
    "count-or-mass-nouns": ("plural",),
    "verbs": ("past", "participle", "ing", "third"),
    "adjectives": ("comparative", "superlative"),
    "adverbs": (),
}
"""The kinds of word, each with the forms that the dictionary spells for it."""

Lemmas = Mapping[str, str]
"""Each lemma's forms, with commas between them and slashes between the spellings of one."""

_BRITISH = re.compile(
    r"(?<=..[^aceo])is(?=e$|ation$|er$)|(?<=..l)ys(?=e$)|(?<=..[^ctf])our(?!ne|ge|ish|ce)"
    r"|(?<=..[tb])(?<!mb)re$|(?<=..[fct]en)ce$|(?<=..[al]log)ue$"
)
_AMERICAN = {"is": "iz", "ys": "yz", "our": "or", "re": "er", "ce": "se", "ue": ""}


@cache
def lemmas() -> Mapping[str, Lemmas]:
    """The words of each of the kinds in `FORMS`."""
    classes: dict[str, dict[str, str]] = defaultdict(dict)
    for line in _table().splitlines():
        lemma, word_class, forms = line.split(",", 2)
        classes[word_class][lemma] = forms
    verbs = {lemma: _with_participle(forms) for lemma, forms in classes["verb"].items()}
    return {
        **_nouns_by_kind(classes["noun"]),
        "verbs": verbs,
        "adjectives": classes["adj"],
        "adverbs": dict.fromkeys(classes["adv"], ""),
    }


def join_variants(words: dict[str, str]) -> dict[str, str]:
    """Take out the British spellings, and give their forms to the American ones.

    The result has the British spelling of each American lemma that has gained one.
    """
    variants = {}
    for british in [*filter(_BRITISH.search, words)]:
        american = _BRITISH.sub(lambda found: _AMERICAN[found[0]], british)
        if american in words:
            pairs = zip(words[american].split(","), words.pop(british).split(","), strict=True)
            words[american] = ",".join("/".join(filter(None, pair)) for pair in pairs)
            variants[american] = british
    return variants


def _table() -> str:
    package = find_spec("lemminflect")
    assert package and package.origin, "lemminflect is among the dependencies"
    table = Path(package.origin).parent / "resources" / "infl_lu.csv.gz"
    return gzip.decompress(table.read_bytes()).decode()


def _with_participle(forms: str) -> str:
    """The table leaves out a participle that is spelled as the past is."""
    past, participle, rest = forms.split(",", 2)
    return f"{past},{participle or past},{rest}"


def _nouns_by_kind(nouns: Lemmas) -> dict[str, Lemmas]:
    """The table shows that a noun can be a mass by giving its lemma among its plurals."""
    count, mass, either = {}, {}, {}
    for lemma, forms in nouns.items():
        plurals = forms.split("/")
        if not lemma.islower():  # a name, with a plural that nobody uses
            continue
        if lemma not in plurals:
            count[lemma] = forms
        elif len(plurals) > 1:
            either[lemma] = "/".join(plural for plural in plurals if plural != lemma)
        else:
            mass[lemma] = ""
    # It also has some plurals, such as "games", as nouns of their own.
    for plural in (*count.values(), *either.values()):
        mass.pop(plural, None)
    return {"count-nouns": count, "mass-nouns": mass, "count-or-mass-nouns": either}
