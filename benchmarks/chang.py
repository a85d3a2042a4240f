"""The thesis's claims beside the results of `chang`, for `claims.py`."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from attrs import evolve
from chang_stages import STAGES, Milestone, milestones
from findings import Claim, Data, Rows, Table

import ecgc
from ecgc.api.corpora import join_corpus
from ecgc.api.learning import Lesson
from ecgc.learning import Task
from ecgc.learning.chang.entries import entry_of
from ecgc.learning.chang.training import Training
from ecgc.learning.inventory.writer import bindings_text
from ecgc.learning.task import untracked
from ecgc.render.evaluation import cell

MODELS = ("memorise", "chang", "chang-extended")
SEEDS = {"ft": 5, "csm": 1}
FORM_MEANING, DATA_LENGTH, GAP = "form-meaning", "length(D|G)", "gap closed"
SECTION = "[the gold grammar](#how-much-of-the-gap-is-closed)"

# Figures 8.6 and 8.9 of the thesis: before, after and gold, on FT and then on CSM.
PUBLISHED = {
    "token": (45.5, 54.6, 62.2, 40.0, 46.9, 52.3),
    "form": (53.5, 68.0, 79.1, 48.3, 53.9, 71.6),
    "meaning": (52.1, 58.4, 65.2, 54.2, 58.5, 71.2),
    "precision": (91.7, 92.1, 96.3, 86.2, 90.6, 92.7),
    "recall": (37.3, 44.3, 50.2, 39.5, 43.2, 57.8),
    "form-meaning": (52.8, 63.2, 72.2, 51.3, 56.2, 71.4),
    "roots": (4.6, 3.1, 2.3, 7.0, 6.3, 3.4),
    "analyses": (1.6, 3.1, 1.2, 1.5, 2.0, 1.7),
    "forms": (3.7, 5.6, 8.4, 5.4, 6.0, 10.8),
    "meanings": (14.5, 13.8, 12.8, 19.4, 18.9, 18.3),
    "path density": (3.2, 9.0, 10.1, 3.1, 3.8, 8.9),
    "value density": (41.3, 38.6, 36.4, 29.7, 29.3, 28.0),
    "length(G)": (1711, 2246, 3054, 1934, 2612, 3433),
    "length(D|G)": (726, 562, 430, 892, 828, 637),
    "length(G|D)": (2437, 2808, 3484, 2826, 3440, 4070),
}
COSTS = "with [our changed costs](#how-much-of-the-gap-is-closed)"
FORMULA = "`chang` with formula 7.2.13 and uniform constituents"
VARIANTS = {
    FORMULA: (
        "chang",
        {"leftovers": "recall", "uniform_constituents": True},
    ),
    "`chang-extended` without `guess`": ("chang-extended", {"guess": False}),
}

Evaluations = Mapping[str, ecgc.Evaluation]


def findings(data: Data) -> Iterator[Claim | Table]:
    """The tables of the section on the thesis, and its claims."""
    assert data.sachs
    with tempfile.TemporaryDirectory() as folder:
        corpora = {name: Path(folder, f"{name}.penman") for name in SEEDS}
        main = {}
        for name, path in corpora.items():
            join_corpus(f"std:sachs-{name}", data.sachs, path)
            main[name] = ecgc.evaluate(path, models=MODELS, folds=5, seeds=SEEDS[name])
            yield Table(f"chang-{name}", _measures(name, main[name]))
        trainings = {name: _training(path) for name, path in corpora.items()}
        courses = {name: milestones(training) for name, training in trainings.items()}
        yield Table("chang-course", _course(courses))
        yield Table("chang-affixes", _affixes(trainings["csm"]))
        variants = {title: _variant(corpora, *variant) for title, variant in VARIANTS.items()}
        yield Table("chang-variants", _variants(variants))
    yield from _claims(main, variants[FORMULA])
    yield _course_claim(courses)
    yield _suffix_claim(trainings["csm"])


def _published(measure: str, name: str) -> tuple[float, ...]:
    return PUBLISHED.get(measure, ())[slice(3) if name == "ft" else slice(3, 6)]


def _measures(name: str, evaluation: ecgc.Evaluation) -> Rows:
    yield "Measure", *evaluation.subjects, "Thesis: before, after, gold"
    for measure in evaluation.measures:
        subjects = (s if measure != GAP or s in MODELS else None for s in evaluation.subjects)
        figures = (cell(evaluation.figure(s, measure)) if s else "" for s in subjects)
        yield measure, *figures, ", ".join(map(str, _published(measure, name)))


def _variant(corpora: Mapping[str, Path], model: str, own: Mapping[str, object]) -> Evaluations:
    return {
        name: ecgc.evaluate(path, models=[model], folds=5, parameters={model: own})
        for name, path in corpora.items()
    }


def _variants(variants: Mapping[str, Evaluations]) -> Rows:
    yield "Seed 0", *(f"{name.upper()}: gap closed (%); data length" for name in SEEDS)
    for title, (model, _) in VARIANTS.items():
        cells = (
            f"{cell(found.figure(model, GAP))}; {_listed(_three(found, DATA_LENGTH))}"
            for found in variants[title].values()
        )
        yield title, *cells


def _three(evaluation: ecgc.Evaluation, measure: str) -> list[float]:
    """Before learning, after it, and with the gold grammar. Of several models, `chang` counts."""
    before, *models, gold = evaluation.subjects
    after = "chang" if "chang" in models else models[0]
    return [evaluation.figure(subject, measure).mean for subject in (before, after, gold)]


def _listed(lengths: list[float] | tuple[float, ...]) -> str:
    return ", ".join(f"{length:.0f}" for length in lengths)


def _claims(main: Evaluations, by_formula: Evaluations) -> Iterator[Claim]:
    for name, evaluation in main.items():
        title = name.upper()
        theirs, ours = _published(FORM_MEANING, name), _three(evaluation, FORM_MEANING)
        gains = [after - before for before, after, _ in (theirs, ours)]
        text = f"On {title}, learning raises the form-meaning score of new utterances."
        yield Claim(
            text,
            *(f"by {gain:.1f}" for gain in gains),
            holds=gains[1] >= round(gains[0]),
            proviso=COSTS,
        )
        shares = [
            100 * (after - before) / (gold - before) for before, after, gold in (theirs, ours)
        ]
        text = f"On {title}, learning closes a good part of the gap to the gold grammar."
        instead = f"{COSTS}; with the thesis's formula, "
        gap = f"{instead}{by_formula[name].figure('chang', GAP).mean:.0f}%"
        yield Claim(
            text, f"{shares[0]:.0f}%", f"{shares[1]:.0f}%", shares[1] >= shares[0], SECTION, gap
        )
        before, after, gold = lengths = _three(evaluation, DATA_LENGTH)
        text = f"On {title}, learning shortens the data, and the gold grammar shortens it further."
        published = _listed(_published(DATA_LENGTH, name))
        proviso = instead + _listed(_three(by_formula[name], DATA_LENGTH))
        yield Claim(text, published, _listed(lengths), before > after > gold, proviso=proviso)


def _training(corpus: Path) -> Training:
    lesson = Lesson(corpus)
    return Training(Task(lesson.tokens, lesson.prior, 0, untracked))


def _course(courses: Mapping[str, Mapping[str, Milestone]]) -> Rows:
    yield "Stage", *(f"{name.upper()}: tokens heard, first, how many" for name in courses)
    for stage in STAGES:
        firsts = (each.get(stage) for each in courses.values())
        yield stage, *("{}, `{}`, {}".format(*first) if first else "none" for first in firsts)


def _course_claim(courses: Mapping[str, Mapping[str, Milestone]]) -> Claim:
    times = [(each["concrete pair"].heard, each["item-based"].heard) for each in courses.values()]
    ours = "; ".join(f"after {first} and {second} tokens" for first, second in times)
    text = "Concrete pairs of words come before item-based constructions."
    return Claim(text, "on both corpora", ours, all(first < second for first, second in times))


def _affixes(training: Training) -> Rows:
    inventory = training.learner.inventory
    yield "Construction", "Suffix", "Prompted by", "Adds"
    for name in inventory.joining:
        affix, pattern = inventory.affix_of(name), inventory.pattern(name)
        assert affix and pattern
        adds = bindings_text(entry_of(name, evolve(pattern, head=None)))
        otherwise = "the role that a phrase gives it" if pattern.closed else "nothing"
        operation = inventory.origins[name].operation
        yield (
            f"`{name}`",
            f"-{affix.spelling}",
            f"`{operation}`",
            f"`{adds}`" if adds else otherwise,
        )


def _suffix_claim(training: Training) -> Claim:
    inventory = training.learner.inventory
    learned = {affix.spelling for affix in map(inventory.affix_of, inventory.joining) if affix}
    wanted = ("s", "ed", "ing", "'s")
    ours = ", ".join(f"-{spelling}" for spelling in wanted if spelling in learned)
    text = "The same operations could learn *-s*, *-ed*, *-ing* and the possessive."
    return Claim(text, "proposed", f"{ours} on CSM", learned.issuperset(wanted))
