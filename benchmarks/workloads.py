"""The files that `commands.py` works on: projects, suites and corpora of any size."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import synthetic
from chang_speed import varied
from check import phrases
from lexicon import lemmas

from ecgc.api.learning import Lesson
from ecgc.corpus import Context
from ecgc.corpus.writing import document, entry
from ecgc.meaning import Item, Meaning, Role

SIZES = {"words": 250, "sentences": 500, "few": 10, "topics": 20, "cases": 40, "entries": 200}
"""At the usual size. `g.ecg` has two definitions for each word, and `shop` nine for each topic."""
TOPICS_A_FILE = 10

TOPIC = """
schema Ware{n} subcase of Artifact
schema Deal{n} subcase of Action roles ware: Ware{n}
words Noun subcase of CountNoun meaning: Ware{n} "{a}" "{b}" "{c}"
words Verb subcase of ActionVerb, TransitiveVerb meaning: Action "{verb}" as Handle{n}
construction Particle{n} form orth <-- "{particle}"
construction Dealing{n} subcase of VerbPhrase
  constituents verb: Handle{n}-Verb particle: Particle{n} object: NounPhrase
  form verb before particle particle before object
  meaning: Deal{n}
    subject <--> self.m.actor
    ware <--> object.m
    ignore verb
"""
CASES = (
    "she {verb}ed {particle} the {a}\n  uses Dealing{n}\n  snapshot",
    "the man with the {b} wants to {verb} a {c} in the garden\n  snapshot",
    "did you {verb} {particle} a new {b} today?\n  contains (d / Deal{n} :ware (w / Ware{n}))",
    "* the {verb}ed {a} a the",
)
FRAMES = (
    "she {} him a {} ||| B-ARG0 B-V B-ARG2 B-ARG1 I-ARG1",
    "we {} the {} ||| B-ARG0 B-V B-ARG1 I-ARG1",
    "you {} it on the {} ||| B-ARG0 B-V B-ARG1 B-ARG2 I-ARG2 I-ARG2",
    "they {} , {} ||| B-ARG0 B-V O O",
)
VERBS = ("give", "take", "put", "throw", "get", "bring", "show", "eat", "open", "fall", "break")
CROSSING = """a::C -r -l
b::=C +r +l T
ε::T
2::=C +r A -r
3::=C +r B -r
0::=A +l C -l
1::=B +l C -l
"""


def write_inputs(scale: int) -> dict[str, object]:
    """Into the current folder. Returns what the braces in a command stand for."""
    size, rng = {name: count * scale for name, count in SIZES.items()}, Random(scale)
    many = [synthetic.sentence(rng, size["words"], n % 3) for n in range(size["sentences"])]
    topics = [_topic(n, words) for n, words in enumerate(_in_fives(lemmas(5 * size["topics"])))]
    cases = [CASES[n % len(CASES)].format(**rng.choice(topics)) for n in range(size["cases"])]
    english = [case.partition("\n")[0] for case in cases if not case.startswith("*")]
    vocabulary = lemmas(10 * size["entries"])
    files = {
        "g.ecg": synthetic.grammar(size["words"]),
        "verbs.ecg": phrases(size["words"]),
        "many.txt": "\n".join(many),
        "few.txt": "\n".join(many[: size["few"]]),
        "english.txt": "\n".join(english[: size["few"]]),
        "shop/shop.suite": "\n".join(dict.fromkeys(cases)),
        "failing.suite": "\n".join(f"{line} the" for line in english[: 3 * scale]),
        "terms.tsv": "\n".join(_term_row(rng, vocabulary) for _ in range(size["entries"] * 10)),
        "roles.txt": "\n".join(
            "1 " + rng.choice(FRAMES).format(_common(rng, VERBS), _common(rng, vocabulary))
            for _ in range(size["entries"])
        ),
        "scenes.penman": _scenes(size["entries"] // 2),
        "crossing.mg": CROSSING,
    }
    for folder in ("shop", "older"):
        files |= _project(folder, topics if folder == "shop" else topics[:-1])
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text + "\n", encoding="utf-8")
    long, digits = synthetic.sentence(rng, size["words"], 2 * scale), rng.choices("01", k=2 * scale)
    crossing = " ".join(["a", *digits, *(str(int(digit) + 2) for digit in digits), "b"])
    texts = {"sentence": many[0], "long": long, "broken": f"{long} the", "crossing": crossing}
    story = shlex.join(f"{name.title()} walked into the room" for name in lemmas(50 * scale))
    return size | {name: shlex.quote(text) for name, text in texts.items()} | {"story": story}


def _in_fives(words: list[str]) -> Iterator[list[str]]:
    return (words[at : at + 5] for at in range(0, len(words), 5))


def _topic(number: int, words: list[str]) -> dict[str, object]:
    a, b, c, verb, particle = words
    return {"n": number, "a": a, "b": b, "c": c, "verb": f"{verb}ash", "particle": particle}


def _project(folder: str, topics: list[dict[str, object]]) -> dict[str, str]:
    """One that imports `std:english`, and adds words and a phrase for each topic."""
    files = {f"{folder}/ecg.toml": ""}
    for first in range(0, len(topics), TOPICS_A_FILE):
        own = (TOPIC.format(**topic) for topic in topics[first : first + TOPICS_A_FILE])
        files[f"{folder}/{first}.ecg"] = "import std:english\n" + "".join(own)
    return files


def _common(rng: Random, words: Sequence[str]) -> str:
    """By Zipf's law, so that a longer corpus keeps bringing new words."""
    return words[int((len(words) + 1) ** rng.random()) - 1]


def _term_row(rng: Random, vocabulary: list[str]) -> str:
    words = [_common(rng, vocabulary) for _ in range(rng.randint(2, 6))]
    return f"{' of '.join(words)}\t{'('.join(words)}(all{')' * len(words)}"


def _scenes(count: int) -> str:
    tokens = islice(varied(Lesson("std:csm")), count)
    entries = (entry({"snt": token.utterance}, _wrapped(token.contexts[0])) for token in tokens)
    return "# ::prior std:motion/lexicon\n\n" + document(entries)


def _wrapped(context: Context) -> Meaning:
    roles = [Role("participant", node) for node in context.participants]
    roles += [
        *(Role("scene", node) for node in context.scene),
        Role("discourse", context.discourse),
    ]
    return Meaning({"all": Item("ecg-context", tuple(roles)), **context.items}, ("all",))
