"""Why BabySRL does not give all of the poster's results, for `tolerance_claims.py`.

Each experiment changes the input, or how a rule is read. The models stay as they are.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from statistics import fmean

from findings import Rows
from tolerance import (
    ACT,
    AGES,
    CAUSATIVE,
    CHILDREN,
    HEARD,
    MISMATCHED,
    V_NP,
    V,
    likeliest_frame,
    mapping,
)

from ecgc.learning.bayes.clusters import Clustering
from ecgc.learning.bayes.parameters import Parameters
from ecgc.learning.tolerance.rules import Lexicon, Rule
from ecgc.learning.verbs.knowledge import Features, read_knowledge
from ecgc.learning.verbs.usages import NP, PP, Frame, Usage, label

BAYESIAN_CHILDREN = 20
OFTENER = 10
"""This makes the objectless uses of causative verbs about as many as their transitive ones."""
TO_NP = f"to {NP}"

Usages = Sequence[Usage]
Recoding = Callable[[Usages], Usages]


def children(usages: Usages, count: int, mismatches: Sequence[Features] = ()) -> Iterator[Usages]:
    """What each hears. A mismatched sentence has one of the `mismatches` for its features."""
    for random in map(Random, range(count)):
        heard = random.sample(usages, HEARD)
        for place in random.sample(range(HEARD), MISMATCHED if mismatches else 0):
            heard[place] = heard[place]._replace(features=random.choice(mismatches))
        yield heard


def with_causative_transitives(usages: Usages) -> Usages:
    """A verb that has only act, and is mostly transitive, has causation too: hold, touch, wear."""
    frames: dict[str, Counter[Frame]] = defaultdict(Counter)
    for usage in usages:
        if usage.features == ACT:
            frames[usage.verb][usage.frame] += 1
    verbs = {verb for verb, counts in frames.items() if counts.most_common(1)[0][0] == V_NP}
    return [each._replace(features=CAUSATIVE) if each.verb in verbs else each for each in usages]


def with_dropped_objects(usages: Usages) -> Usages:
    """More tokens like "you eat", and no new types."""
    dropped = [each for each in usages if (each.frame, each.features) == (V, CAUSATIVE)]
    return [*usages, *dropped * (OFTENER - 1)]


def two_tests(usages: Usages) -> Rows:
    yield (
        "Input",
        "`V NP`: matched / unmatched",
        "`V`: matched / unmatched",
        "act: `V` / `V NP`",
        "act & causation: `V NP` / `V`",
        "`tolerance` children with causation → V",
    )
    recoded = with_causative_transitives(usages)
    inputs = {
        "BabySRL": usages,
        "causative transitives": recoded,
        "dropped objects": with_dropped_objects(usages),
        "both": with_dropped_objects(recoded),
    }
    yield "the poster", 31, 1.0, "over 1", 1.0, "not learned"
    for name, given in inputs.items():
        models = [_clustered(heard, given) for heard in children(given, BAYESIAN_CHILDREN)]
        pairs = [(frame, features) for frame in (V, V_NP) for features in (ACT, CAUSATIVE)]
        read = {pair: fmean(each.interpret(*pair) for each in models) for pair in pairs}
        said = {pair: fmean(each.produce(pair[1])[pair[0]] for each in models) for pair in pairs}
        ratios = (
            read[V_NP, CAUSATIVE] / read[V_NP, ACT],
            read[V, ACT] / read[V, CAUSATIVE],
            said[V, ACT] / said[V_NP, ACT],
            said[V_NP, CAUSATIVE] / said[V, CAUSATIVE],
        )
        misled = _learners(mapping("causation"), children(given, CHILDREN))
        yield name, *(f"{ratio:.1f}" for ratio in ratios), misled


def _clustered(heard: Usages, usages: Usages) -> Clustering:
    verbs, frames, features = map(set, zip(*usages, strict=True))
    clustering = Clustering(verbs, frames, set().union(*features), Parameters().smoothing)
    for usage in heard:
        clustering.hear(usage)
    return clustering


def _learners(rule: Rule, inputs: Iterator[Usages]) -> int:
    return sum(Lexicon(set(heard)).is_productive(rule) for heard in inputs)


def merged(frame: Frame, kinds: Callable[[Frame], bool], usages: Usages) -> Usages:
    """All frames of some kinds count as one."""
    return [each._replace(frame=frame) if kinds(each.frame) else each for each in usages]


def with_act_alone(usages: Usages) -> Usages:
    """Act counts only where there is no other feature, as in the poster's two tests."""
    recoded = with_causative_transitives(usages)
    return [each._replace(features=each.features - ACT or ACT) for each in recoded]


def with_more_creations(usages: Usages) -> Usages:
    """More tokens like "make me a house", and no new types."""
    made = [each for each in usages if each.frame == (NP, NP) and "creation" in each.features]
    return [*usages, *made * (OFTENER - 1)]


def retreat(usages: Usages) -> Rows:
    """`bayes` with a causer, if no child hears a transitive "fall"."""
    yield "*fall*", *(f"After {age:,} usages" for age in AGES)
    others = [each for each in usages if each.verb != "fall"]
    falls = [each for each in usages if each.verb == "fall" and each.frame != V_NP]
    acts = [each._replace(features=each.features | ACT) for each in falls]
    inputs = {
        "as it is": falls,
        "ten times as frequent": falls * OFTENER,
        "with act": acts,
    }
    caused = read_knowledge().verbs["fall"].features | CAUSATIVE
    for name, given in inputs.items():
        heard = list(children([*others, *given], BAYESIAN_CHILDREN))
        models = ([_clustered(each[:age], usages) for each in heard] for age in AGES)
        yield name, *(sum(likeliest_frame(m, "fall", caused) == V_NP for m in ms) for ms in models)


def rules(usages: Usages) -> Rows:
    noises = {
        "Clean": [],
        "Mismatch: any event": [each.features for each in usages],
        "a plain act": [ACT],
        "a motion or a transfer": [ACT | {"motion"}, ACT | {"transfer"}],
    }
    any_pp = partial(merged, (PP,), lambda frame: PP in frame or TO_NP in frame)
    dative = partial(merged, (NP, NP), lambda frame: frame[:2] == (NP, NP) or TO_NP in frame)
    readings: dict[str, tuple[Rule, Recoding]] = {
        "causation → V NP": (mapping("causation", NP), list),
        "act → V": (mapping("act"), list),
        "act alone → V": (mapping("act"), with_act_alone),
        "act alone → V NP": (mapping("act", NP), with_act_alone),
        "change-of-state → V": (mapping("change-of-state"), list),
        "creation → V NP NP": (mapping("creation", NP, NP), list),
        "the same, heard ten times as often": (mapping("creation", NP, NP), with_more_creations),
        "motion → V PP": (mapping("motion", PP), list),
        "motion → any frame with a PP": (mapping("motion", PP), any_pp),
        "transfer → either dative": (mapping("transfer", NP, NP), dative),
    }
    yield "Rule", "Clean, reversed", *noises
    for name, (rule, recode) in readings.items():
        given = recode(usages)
        reverse = _learners(Rule(rule.then, rule.given), children(given, CHILDREN))
        # A mismatch has no act beside other features either, if act counts only alone.
        alone = recode is with_act_alone
        events = ([(f - ACT or ACT) if alone else f for f in each] for each in noises.values())
        yield name, reverse, *(_learners(rule, children(given, CHILDREN, e)) for e in events)


def tokens(usages: Usages) -> Rows:
    yield "Frame", "act", "act & causation", "with creation"
    counts = Counter((each.frame, each.features) for each in usages)
    for frame in (V, V_NP, (NP, NP)):
        creations = sum(each.frame == frame and "creation" in each.features for each in usages)
        yield label(frame), counts[frame, ACT], counts[frame, CAUSATIVE], creations
