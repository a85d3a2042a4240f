"""Made-up speech to a child, about the things of `std:nursery`.

A word's weight is how often Naomi's parents say it in the Sachs corpus (Sachs 1983, CHILDES), as
counted in the stems of AOCHILDES. The frames, their weights and their fillers are model-labelled.
"""

# ruff: noqa: C408  (tables of words are easier to read without quotes)

from collections.abc import Iterator, Mapping
from itertools import count
from random import Random
from typing import NamedTuple, TypeVar

from ecgc.corpus import writing
from ecgc.meaning import Item, Meaning, Role

T = TypeVar("T")

PRIOR = "std:nursery"
IMPERATIVE = 0.3
"""How often a subject `you` is left unsaid."""

PEOPLE = dict(you=3001, I=914, we=336, she=258, he=214, baby=234, mommy=218, daddy=131, girl=65)
BEINGS = PEOPLE | dict(boy=34, dog=85, kitty=71, bear=19)
OTHERS = {word: weight for word, weight in BEINGS.items() if word not in ("I", "we", "she", "he")}
FOOD = dict(toast=41, apple=35, cookie=32, egg=17, cheese=11)
DRINKS = dict(juice=57, milk=48, water=32)
TOYS = dict(doll=69, toy=47, ball=28, block=3)
THINGS = TOYS | FOOD | dict(book=102, blanket=78, spoon=43, shoe=39, picture=34, hat=29, cup=26)
ANYTHING = THINGS | DRINKS | dict(it=1636)
SURFACES = dict(bed=53, table=49, floor=37, chair=31)
CONTAINERS = dict(bed=53, car=28, cup=26, box=17)
PLACES = dict(bed=53, school=31, house=30, car=28, room=19)
LANDMARKS = {"on": SURFACES, "in": CONTAINERS, "to": PLACES}
RESTS = {"on": 628, "in": 520, "there": 362, "here": 323}
GOALS = RESTS | dict(to=987)


class VerbUse(NamedTuple):
    """How often a verb is said, in which frames, and with which fillers."""

    weight: int
    frames: Mapping[str, int]
    """Roles in the order of speech, with `*` for the verb and `'` before any other word."""
    fillers: Mapping[str, Mapping[str, int]] = {}


FILLERS = dict(agent=BEINGS, theme=ANYTHING, recipient=OTHERS, goal=GOALS, place=RESTS)
TRANSITIVE = {"agent * theme": 1}
DATIVE = {"agent * recipient theme": 2, "agent * theme 'to recipient": 1}
VERBS = {
    "go": VerbUse(500, {"agent * goal": 3, "agent *": 1}),
    "want": VerbUse(490, TRANSITIVE),
    "get": VerbUse(419, TRANSITIVE),
    "have": VerbUse(417, TRANSITIVE),
    "put": VerbUse(365, {"agent * theme goal": 1}, dict(goal=RESTS)),
    "see": VerbUse(239, TRANSITIVE, dict(theme=ANYTHING | OTHERS)),
    "come": VerbUse(212, {"agent * goal": 1, "agent *": 1}),
    "look": VerbUse(211, {"agent * 'at theme": 2, "agent *": 1}, dict(theme=ANYTHING | OTHERS)),
    "eat": VerbUse(175, {"agent * theme": 3, "agent *": 1}, dict(theme=FOOD)),
    "make": VerbUse(159, TRANSITIVE),
    "take": VerbUse(150, {"agent * theme": 3, "agent * theme goal": 1}),
    "play": VerbUse(113, {"agent * 'with theme": 1, "agent *": 1}, dict(theme=TOYS)),
    "give": VerbUse(97, DATIVE),
    "sit": VerbUse(86, {"agent * place": 3, "agent *": 1}),
    "sleep": VerbUse(80, {"agent *": 3, "agent * place": 1}),
    "hold": VerbUse(73, TRANSITIVE),
    "fall": VerbUse(67, {"theme *": 3, "theme * goal": 1}, dict(theme=THINGS | OTHERS, goal=RESTS)),
    "cry": VerbUse(48, {"agent *": 1}),
    "drink": VerbUse(46, {"agent * theme": 3, "agent *": 1}, dict(theme=DRINKS)),
    "show": VerbUse(45, DATIVE),
    "push": VerbUse(44, {"agent * theme": 3, "agent * theme goal": 1}),
    "throw": VerbUse(35, {"agent * theme": 2, "agent * theme goal": 1}),
    "bring": VerbUse(29, {"agent * theme": 1, "agent * theme goal": 1}),
}


class SceneTree(NamedTuple):
    """A word for a node, and the scenes in its roles."""

    word: str
    roles: tuple[tuple[str, "SceneTree"], ...] = ()


def utterance(random: Random) -> tuple[list[str], SceneTree]:
    """A random utterance, with the scene that it is about."""
    verb = _draw(random, {word: verb.weight for word, verb in VERBS.items()})
    words, roles, fillers = [], {}, FILLERS | dict(VERBS[verb].fillers)
    for part in _draw(random, VERBS[verb].frames).split():
        if part not in fillers:
            words.append(verb if part == "*" else part[1:])
            continue
        word = _draw(random, fillers[part])
        words.append(word)
        roles[part] = SceneTree(word)
        if word in LANDMARKS:
            words.append(_draw(random, LANDMARKS[word]))
            roles[part] = SceneTree(word, (("landmark", SceneTree(words[-1])),))
    unsaid = roles.get("agent") == SceneTree("you") and random.random() < IMPERATIVE
    return words[unsaid:], SceneTree(verb, tuple(sorted(roles.items())))


def entries(size: int, uncertainty: int, noise: float, seed: int) -> Iterator[str]:
    """The utterances depend on the seed alone. `::correct` numbers the right scene, from 1."""
    speech, world = Random(f"speech {seed}"), Random(f"world {seed}")
    for number in range(size):
        words, meant = utterance(speech)
        scenes = [] if world.random() < noise else [meant]
        while len(scenes) <= uncertainty:
            other = utterance(world)[1]
            if other != meant:
                scenes.append(other)
        world.shuffle(scenes)
        correct = str(scenes.index(meant) + 1) if meant in scenes else "none"
        metadata = {"prior": "" if number else PRIOR, "snt": " ".join(words), "correct": correct}
        yield writing.entry(metadata, Meaning(_items(scenes), ("0",)))


def _items(scenes: list[SceneTree]) -> dict[str, Item]:
    items, numbers = dict[str, Item](), map(str, count())
    queue = [(next(numbers), SceneTree("ecg-context", tuple(("candidate", s) for s in scenes)))]
    for name, (word, roles) in queue:
        below = [(role, next(numbers), scene) for role, scene in roles]
        concept = word.capitalize() if items else word
        items[name] = Item(concept, tuple(Role(role, filler) for role, filler, _ in below))
        queue += [(filler, scene) for _, filler, scene in below]
    return items


def _draw(random: Random, weights: Mapping[T, int]) -> T:
    return random.choices(list(weights), list(weights.values()))[0]
