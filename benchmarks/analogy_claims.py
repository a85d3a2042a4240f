"""McFate, Klein and Forbus's claims, for `claims.py`.

Each experiment changes which sentences are heard. The model and its measures stay as they are.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from statistics import fmean

import analogy_samples as samples
from analogy import DENOMINAL, THRESHOLDS, pooled, roles_of
from findings import Claim, Data, Rows, Table

from ecgc import corpus
from ecgc.api.analogy import Analogies
from ecgc.learning.analogy.sage import Generalization, Landscape, Pool
from ecgc.learning.analogy.sentences import Sentence, sentence_of

PAPER = {0.8: (24, 3.17, 22, 0), 0.7: (28, 4.32, 19, 4), 0.6: (16, 8.69, 6, 4)}
RANDOM, CLEAR, MOTION, VARIED = "random", "clear types", "and one motion frame", "and varied"
CAUSES = {
    CLEAR: "guessed phrase types",
    MOTION: "the labels of *come* and *go*",
    VARIED: "BabySRL's labels and repeated patterns",
}

Pools = dict[float, list[Pool]]
"""For each threshold, what each sample gave."""


def landscape(pools: list[Pool]) -> Landscape:
    """The mean over the samples."""
    return Landscape(*map(fmean, zip(*(pool.landscape() for pool in pools), strict=True)))


def general(pools: list[Pool]) -> list[Generalization]:
    return [item for pool in pools for item in pool.items if item.members[1:]]


def having(pools: list[Pool], test: Callable[[Generalization], bool]) -> int:
    """How many samples have such a generalization."""
    return sum(any(map(test, general([pool]))) for pool in pools)


def is_motion(item: Generalization) -> bool:
    return item.verbs.keys() == samples.MOTION


def is_double_object(item: Generalization) -> bool:
    return all(member.sentence.objects == 2 for member in item.members)


def mixes_phrase_types(item: Generalization) -> bool:
    """As "go there" and "go in there" do."""
    types = defaultdict(set)
    for sentence, slots in item.members:
        for entity, phrase in zip(sentence.entities(), sentence.phrases, strict=True):
            types[slots[entity]].add(phrase.type)
    return any(len(each) > 1 for each in types.values())


def has_optional_oblique(item: Generalization) -> bool:
    obliques = ([p.type in ("PP", "ADVP") for p in m.sentence.phrases] for m in item.members)
    return len(set(map(sum, obliques))) > 1


def is_giving(pool: Pool) -> bool:
    reading = Analogies(pool).interpret(DENOMINAL)
    return (reading.frame, roles_of(reading)) == ("Giving", "ARG0 ARG2 ARG1")


def listed(figures: Iterable[float]) -> str:
    return ", ".join(f"{figure:.1f}" for figure in figures)


def landscapes(results: dict[str, Pools]) -> Rows:
    yield (
        *("Sentences", "Threshold", "Generalizations", "Examples in each", "Verb-specific"),
        *("Overgeneralizations", "Left over", "Samples with *come* and *go*"),
    )
    for threshold, row in PAPER.items():
        yield "the paper's", threshold, *row, round(samples.SIZE - row[0] * row[1]), ""
    for name, by_threshold in results.items():
        for threshold, pools in by_threshold.items():
            figures = (f"{each:.1f}" for each in landscape(pools))
            yield name, threshold, *figures, having(pools, is_motion)


def denominals(random: Pools, clear: list[Sentence]) -> Rows:
    yield "Sentences like *she gave him a spoon*", *THRESHOLDS
    yield "as they come", *(sum(map(is_giving, pools)) for pools in random.values())
    for number, name in enumerate(("none", "one", "two")):
        heard = samples.with_double_objects(clear, number)
        yield name, *(sum(is_giving(pooled(each, t)) for each in heard) for t in THRESHOLDS)


Measure = Callable[[Pools], tuple[str, bool]]
"""Our figures for a claim, and whether they bear it out."""


def growing(pools: Pools) -> tuple[str, bool]:
    sizes = [landscape(each).mean_examples for each in pools.values()]
    return listed(sizes), sizes == sorted(sizes)


def verb_specific(pools: Pools) -> tuple[str, bool]:
    shares = [fmean(len(i.verbs) == 1 for i in general(each)) for each in pools.values()]
    is_falling = shares == sorted(shares, reverse=True)
    return ", ".join(f"{share:.0%}" for share in shares), shares[0] > 0.75 and is_falling


def peak(pools: Pools) -> tuple[str, bool]:
    strict, middle, liberal = (landscape(each).generalizations for each in pools.values())
    return listed((strict, middle, liberal)), middle > max(strict, liberal)


def first_errors(pools: Pools) -> tuple[str, bool]:
    errors = [landscape(each).overgeneralizations for each in pools.values()]
    return listed(errors), errors[0] < 0.5 < errors[1]


def errors_of_one_verb(pools: Pools) -> tuple[str, bool]:
    share = fmean(len(item.verbs) == 1 for item in general(pools[0.7]) if item.is_overgeneral)
    return f"{share:.0%} have one verb", share > 0.5


def larger_errors(pools: Pools) -> tuple[str, bool]:
    middle, liberal = (
        fmean(len(item.members) for item in general(pools[threshold]) if item.is_overgeneral)
        for threshold in (0.7, 0.6)
    )
    return f"{liberal:.1f} sentences each, against {middle:.1f}", liberal > middle


def in_most_samples(test: Callable[[Generalization], bool]) -> Measure:
    def measure(pools: Pools) -> tuple[str, bool]:
        count = having(pools[0.8], test)
        return f"in {count} of {samples.SAMPLES} samples", count > samples.SAMPLES / 2

    return measure


def rising(test: Callable[[Generalization], bool]) -> Measure:
    def measure(pools: Pools) -> tuple[str, bool]:
        strict, middle = (sum(map(test, general(pools[t]))) / samples.SAMPLES for t in (0.8, 0.7))
        return f"{middle:.1f}, against {strict:.1f} at .8", middle > 2 * strict

    return measure


CLAIMS: list[tuple[str, str, Measure]] = [
    ("From the threshold .8 to .6, generalizations grow larger.", "3.17, 4.32, 8.69", growing),
    ("They are verb-specific at .8, and ever less so.", "92%, 68%, 38%", verb_specific),
    ("They are most numerous at .7.", "24, 28, 16", peak),
    ("Overgeneralizations begin at .7.", "0, 4, 4", first_errors),
    ("At .8, *come* and *go* share a construction.", "one", in_most_samples(is_motion)),
    ("At .8, there is a double object construction.", "one", in_most_samples(is_double_object)),
    ("At .7, far more of them cross phrase types.", "they begin there", rising(mixes_phrase_types)),
    ("At .7, far more have optional obliques.", "they begin there", rising(has_optional_oblique)),
    ("The errors at .7 mix the frames of single verbs.", "4", errors_of_one_verb),
    ("The errors at .6 are larger.", "no figure", larger_errors),
]


def claim(text: str, theirs: str, measure: Measure, results: dict[str, Pools]) -> Claim:
    """If random samples do not bear it out, the cause is the first change with which they do."""
    ours, holds = measure(results[RANDOM])
    for name, cause in CAUSES.items():
        figures, is_mended = measure(results[name])
        if is_mended:
            link = f"[{cause}](#why-the-generalizations-differ); without them, {figures}"
            return Claim(text, theirs, ours, holds, link)
    return Claim(text, theirs, ours, holds)


def findings(data: Data) -> Iterator[Claim | Table]:
    eligible = samples.of_the_papers_verbs(map(sentence_of, corpus.read(data.babysrl)))
    clear = [each for each in eligible if all(map(samples.has_clear_type, each.phrases))]
    relabelled = list(map(samples.with_one_motion_frame, clear))
    inputs = {
        RANDOM: samples.at_random(eligible),
        CLEAR: samples.at_random(clear),
        MOTION: samples.at_random(relabelled),
        VARIED: samples.varied(relabelled),
    }
    results = {
        name: {threshold: [pooled(each, threshold) for each in heard] for threshold in THRESHOLDS}
        for name, heard in inputs.items()
    }
    yield Table("analogy-landscapes", landscapes(results))
    yield from (claim(*each, results) for each in CLAIMS)
    readings = list(denominals(results[RANDOM], clear))
    yield Table("analogy-denominals", readings)
    count = readings[1][1]
    yield Claim(
        "A double object gives the new verb *crutched* the meaning of a transfer.",
        "its motive, untested",
        f"in {count} of {samples.SAMPLES} samples at .8",
        count > samples.SAMPLES / 2,
        "[too few double objects](#the-denominal-verb)",
    )
