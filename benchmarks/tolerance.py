"""The poster's experiments, for `tolerance_claims.py`, and a table of the manual.

python benchmarks/tolerance.py BABYSRL_FILE
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from random import Random
from statistics import fmean, median

from findings import DOCS, Rows, Table, publish_table

import ecgc
from ecgc.api.learning import Lesson
from ecgc.learning.bayes.clusters import Clustering
from ecgc.learning.bayes.parameters import Parameters
from ecgc.learning.tolerance.rules import Condition, Lexicon, Rule
from ecgc.learning.verbs.knowledge import Features, read_knowledge
from ecgc.learning.verbs.usages import NP, PP, Frame, Usage, known_usages, label, read_sentences
from ecgc.render.evaluation import cell

CHILDREN, HEARD, MISMATCHED = 100, 1752, 302
"""As in the poster: so many children, sentences, and sentences that do not match their event."""
STEPS = [*range(10, 200, 10), *range(200, HEARD, 50), HEARD]
AGES = (100, 400, HEARD)
MODELS = ("tolerance", "bayes", "analogy", "memorise")
SMOOTHING = Parameters().smoothing

V, V_NP = (), (NP,)
ACT, CAUSATIVE = Features(["act"]), Features(["act", "causation"])
ALTERNATION = Rule(Condition(V, "change-of-state"), Condition(V_NP))
UNACCUSATIVES = ("fall", "go", "come", "stay")


def mapping(feature: str, *frame: str) -> Rule:
    return Rule(Condition(feature=feature), Condition(frame))


ASSOCIATIONS = {
    V_NP: "act, causation, communication",
    V: "act, causation, change of state",
    (NP, NP): "act, transfer, causation",
    (NP, f"to {NP}"): "transfer, act, causation",
    (NP, PP): "transfer, causation, caused motion",
    (PP,): "act, motion, causation",
}
"""Of the poster's Bayesian model, on clean data."""

POSTER = {
    mapping("causation", NP): "learned",
    mapping("act"): "learned",
    mapping("change-of-state"): "learned",
    mapping("creation", NP, NP): "learned",
    mapping("motion", PP): "clean only",
    mapping("transfer", NP, NP): "clean only",
    mapping("transfer", NP, f"to {NP}"): "clean only",
    ALTERNATION: "learned",
    mapping("causation"): "not learned",
    mapping("act", NP): "not listed",
}


class Tables:
    """Each public method gives the rows of one table, the first of which is its heading."""

    def __init__(self, corpus: str) -> None:
        self._corpus, self._knowledge = corpus, read_knowledge()
        self._lesson = Lesson(corpus)
        self._sentences = read_sentences(self._lesson.tokens, self._knowledge, "tolerance")
        self.usages = known_usages(self._sentences, self._knowledge)
        self._lexicons, self._clusterings = cache(self._tolerant), cache(self._bayesian)

    def _inputs(self, noisy: bool, usages: Sequence[Usage] = ()) -> Iterator[list[Usage]]:
        """A mismatched sentence has the features of another, drawn at random."""
        for random in map(Random, range(CHILDREN)):
            heard = random.sample(usages or self.usages, HEARD)
            for place in random.sample(range(HEARD), MISMATCHED * noisy):
                heard[place] = heard[place]._replace(features=random.choice(self.usages).features)
            yield heard

    def _tolerant(self, noisy: bool) -> list[Lexicon]:
        return [Lexicon(heard) for heard in self._inputs(noisy)]

    def _bayesian(self, noisy: bool, smoothing: float = SMOOTHING) -> list[Clustering]:
        return [self._clustered(heard, smoothing) for heard in self._inputs(noisy)]

    def _clustered(self, heard: Iterable[Usage], smoothing: float = SMOOTHING) -> Clustering:
        frames, knowledge = {usage.frame for usage in self.usages}, self._knowledge
        clustering = Clustering(knowledge.verbs, frames, knowledge.features, smoothing)
        for usage in heard:
            clustering.hear(usage)
        return clustering

    def rules(self) -> Rows:
        yield "Rule", "Poster", "Whole corpus", "Children", "Kept from", "Children, noisy"
        whole = Lexicon(self.usages)
        courses = {noisy: [*map(_course, self._inputs(noisy))] for noisy in (False, True)}
        _plot(courses)
        for rule, published in POSTER.items():
            clean, noisy = ([c[rule] for c in each if c[rule][-1]] for each in courses.values())
            since = f"{median(map(_kept_from, clean)):.0f}" if clean else ""
            verdict = f"{'yes' if whole.is_productive(rule) else 'no'}, {whole.support(rule)}"
            yield rule, published, verdict, len(clean), since, len(noisy)

    def reach(self) -> Rows:
        yield "Productive rules", "Whole corpus", "A child", "A child, noisy"
        groups = [Lexicon(self.usages)], self._lexicons(False), self._lexicons(True)
        found = [[Counter(map(_kind, each.productive())) for each in group] for group in groups]
        for kind in found[0][0]:
            yield kind, *(f"{fmean(counts[kind] for counts in each):.0f}" for each in found)

    def associations(self) -> Rows:
        """A feature's probability is summed over the sets of features that the corpus has."""
        yield "Frame", "The poster's likeliest features", "Ours"
        meanings = {usage.features for usage in self.usages}
        for frame, published in ASSOCIATIONS.items():
            shares: Counter[str] = Counter()
            for child, features in product(self._clusterings(False), meanings):
                shares.update(dict.fromkeys(features, child.interpret(frame, features) / CHILDREN))
            likeliest = sorted(shares, key=lambda name: (-shares[name], name))[:3]
            yield label(frame), published, ", ".join(likeliest)

    def bootstrapping(self) -> Rows:
        yield "Pair", "`tolerance`", "noisy", "`bayes`", "noisy", "`bayes`, λ = 0.01"
        pairs = (V_NP, CAUSATIVE), (V_NP, ACT), (V, ACT), (V, CAUSATIVE)
        for number, (frame, features) in enumerate(pairs):
            linked = (
                sum(
                    all(_linked(each, frame, f) for f in features) for each in self._lexicons(noisy)
                )
                for noisy in (False, True)
            )
            shares = (
                f"{fmean(each.interpret(frame, features) for each in group):.3f}"
                for group in self._variants()
            )
            match = "unmatched" if number % 2 else "matched"
            yield f"{label(frame)}, {_meaning(features)} ({match})", *linked, *shares

    def production(self) -> Rows:
        yield "Meaning", "Frame", "`tolerance`", "noisy", "`bayes`", "noisy", "`bayes`, λ = 0.01"
        for features, frame in product((ACT, CAUSATIVE), (V, V_NP, (PP,), (NP, PP))):
            rules = [mapping(feature, *frame) for feature in features]
            allowed = (
                sum(any(map(each.is_productive, rules)) for each in self._lexicons(noisy))
                for noisy in (False, True)
            )
            shares = (
                f"{fmean(each.produce(features)[frame] for each in group):.2f}"
                for group in self._variants()
            )
            yield _meaning(features), label(frame), *allowed, *shares

    def _variants(self) -> list[list[Clustering]]:
        return [self._clusterings(False), self._clusterings(True), self._clusterings(False, 0.01)]

    def overgeneralization(self) -> Rows:
        """The corpus has a few such errors, or seems to, so these children hear none of them."""
        usages = [u for u in self.usages if u.verb not in UNACCUSATIVES or u.frame != V_NP]
        counts: Counter[tuple[str, str, int]] = Counter()
        for heard in self._inputs(False, usages):
            clustering = self._clustered(())
            for start, age in zip((0, *AGES), AGES, strict=False):
                lexicon = Lexicon(heard[:age])
                transitive = [rule for rule in lexicon.productive() if rule.then.frame == V_NP]
                for usage in heard[start:age]:
                    clustering.hear(usage)
                for verb in UNACCUSATIVES:
                    own = self._knowledge.verbs[verb].features
                    rules = [rule for rule in transitive if verb in lexicon.verbs(rule.given)]
                    verdicts = {
                        "`tolerance`, by any rule": bool(rules),
                        "by the poster's rule": ALTERNATION in rules,
                        "`bayes`, with a causer": likeliest_frame(clustering, verb, own | CAUSATIVE)
                        == V_NP,
                        "without one": likeliest_frame(clustering, verb, own) == V_NP,
                    }
                    counts.update({(verb, test, age): int(v) for test, v in verdicts.items()})
        tests = list(dict.fromkeys(test for _, test, _ in counts))
        yield "Verb", "Uses", *tests
        for verb in UNACCUSATIVES:
            cells = (", ".join(str(counts[verb, test, age]) for age in AGES) for test in tests)
            yield verb, sum(usage.verb == verb for usage in usages), *cells

    def sentences(self) -> Rows:
        """What the written grammars make of an error that they have not heard, and of others."""
        models, grammars = ("tolerance", "bayes"), []
        for model in models:
            lesson = Lesson(self._corpus, model=model)
            pairs = zip(lesson.tokens, self._sentences, strict=True)
            lesson.tokens = [token for token, each in pairs if each.usage[:2] != ("fall", V_NP)]
            grammars.append(lesson.learn().grammar)
        yield "Sentence", *(f"`{model}`" for model in models)
        for sentence in ("you break that toy", "you fall that toy", "you sleep that toy"):
            found = (grammar.analyze(sentence).best for grammar in grammars)
            yield sentence, *(_reading(analysis) for analysis in found)

    def held_out(self) -> Rows:
        """As `ecgc eval CORPUS --model ... --split 0.1 --curve 3 --plot FILE`."""
        found = ecgc.evaluate(self._corpus, models=MODELS, split=0.1, curve=3)
        found.save_plot(DOCS / "tolerance-eval.svg", force=True)
        yield "Exact match (%)", "Entries", *(f"`{model}`" for model in MODELS)
        for measure, entries in found.tested.items():
            yield measure, entries, *(cell(found.figure(model, measure)) for model in MODELS)


def _course(heard: Sequence[Usage]) -> dict[Rule, list[bool]]:
    """Whether each rule is productive at each step."""
    lexicon, course = Lexicon(), {rule: list[bool]() for rule in POSTER}
    for start, end in zip((0, *STEPS), STEPS, strict=False):
        for usage in heard[start:end]:
            lexicon.hear(usage)
        for rule, verdicts in course.items():
            verdicts.append(lexicon.is_productive(rule))
    return course


def _kept_from(verdicts: Sequence[bool]) -> int:
    return next(step for number, step in enumerate(STEPS) if all(verdicts[number:]))


def _kind(rule: Rule) -> str:
    def side(condition: Condition) -> str:
        return " & ".join(name for name, value in condition._asdict().items() if value is not None)

    return " → ".join(map(side, rule))


def _linked(lexicon: Lexicon, frame: Frame, feature: str) -> bool:
    rule = mapping(feature, *frame)
    return lexicon.is_productive(rule) or lexicon.is_productive(Rule(rule.then, rule.given))


def likeliest_frame(clustering: Clustering, verb: str, features: Features) -> Frame:
    return next(iter(clustering.produce(features, verb)))


def _meaning(features: Features) -> str:
    return " & ".join(sorted(features))


def _reading(analysis: ecgc.Analysis | None) -> str:
    roles = re.findall(r":(\S+) \(\S+ / (\w+)", analysis.to_penman()) if analysis else ()
    return ", ".join(map(" ".join, roles)) or "none"


def _plot(courses: dict[bool, list[dict[Rule, list[bool]]]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure((10, 4.4), layout="constrained")
    panels = figure.subplots(2, len(POSTER) // 2, sharex=True, sharey=True)
    for rule, axes in zip(POSTER, panels.flat, strict=True):
        for noisy, children in courses.items():
            counts = [*map(sum, zip(*(course[rule] for course in children), strict=True))]
            axes.plot(STEPS, counts, "--" if noisy else "-", label="noisy" if noisy else "clean")
        axes.set_title(str(rule), fontsize=9)
        axes.set(xscale="log", xticks=[10, 100, 1000], xticklabels=["10", "100", "1,000"])
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)
    panels.flat[0].legend(frameon=False)
    figure.supxlabel("sentences heard", fontsize=10)
    figure.supylabel("children for whom the rule is productive", fontsize=10)
    figure.savefig(DOCS / "tolerance-rules.png", dpi=80)


if __name__ == "__main__":
    publish_table(Table("tolerance-held-out", Tables(sys.argv[1]).held_out()))
