"""A small world, and a learner to tell things about it."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from attrs import evolve
from support import word

from ecgc import corpus
from ecgc.learning import Prior
from ecgc.learning.chang import THESIS
from ecgc.learning.chang.learner import Learner
from ecgc.learning.chang.patterns import Pattern
from ecgc.learning.inventory import Binding, Slot
from ecgc.syntax import unparse

TOYS = ["Ball", "Block", "Bear", "Doll", "Kite", "Top"]
SCHEMAS = f"""
schema Entity roles owner
schema Human subcase of Entity
schema Naomi subcase of Human
schema Mother subcase of Human
schema Thing subcase of Entity
schema Toy subcase of Thing
{"".join(f"schema {toy} subcase of Toy " for toy in [*TOYS, "Frisbee"])}
schema Bottle subcase of Thing
schema Head subcase of Entity
schema Down roles trajector: Entity landmark: Entity
schema Event roles time
schema Throw subcase of Event roles thrower: Entity throwee: Entity
schema Fall subcase of Event roles mover: Entity goal: Down
schema Spill subcase of Event roles spilled: Entity
schema Own roles holder: Human held: Thing
schema DiscourseSpace roles speaker: Human addressee: Human speech-act joint-attention
"""
NAMED = [*TOYS, "Bottle", "Head", "Down", "Throw", "Fall", "Spill", "Naomi", "Mother"]
LEXICON = (
    SCHEMAS
    + "general construction Label\n"
    + "".join(word(name, parents="Label", rest=f"meaning: {name}") for name in NAMED)
    + word("Fell", parents="Label", rest="meaning: Fall")
    + word("Throwing", parents="Label", rest="meaning: Throw")
    + word("It", parents="Label", rest="meaning: Entity")
)


def learner(prior=LEXICON, **parameters):
    with TemporaryDirectory() as folder:
        path = Path(folder, "prior.ecg")
        path.write_text(prior, encoding="utf-8")
        return Learner(Prior(path), evolve(THESIS, **parameters), Random(0))


def token(utterance, graph):
    (found,) = corpus.parse(f"# ::snt {utterance}\n{graph}")
    return found


def tell(listening, utterance, graph, is_new=True):
    """The names of the constructions that a token leads to."""
    steps = listening.hear(listening.listener.episode(token(utterance, graph)), is_new)
    return [step.chosen.name for step in steps if step.chosen]


def understood(listening, utterance, graph):
    return listening.listener.comprehend(listening.listener.episode(token(utterance, graph)))


def throwing(thing, thrower="Naomi"):
    return f"(t / Throw :thrower (n / {thrower}) :throwee (x / {thing}))"


def spoken(scene, act="comment", more=""):
    """A scene in which the mother `m` speaks to Naomi, `n`."""
    discourse = f"(d / DiscourseSpace :speaker m :addressee n :speech-act {act} {more})"
    people = ":participant (n / Naomi) :participant (m / Mother)"
    return f"(c / ecg-context {people} :scene {scene} :discourse {discourse})"


def throw_pattern(thing, verb="Throw"):
    return Pattern((verb, thing), 0, "Throw", frozenset([Binding(Slot(0, ("throwee",)), Slot(1))]))


def text(listening, name):
    """A construction as it is written, on one line."""
    return " ".join(unparse(listening.inventory.as_written(name)).split())
