"""Li's claims, for `claims.py`. Each is read off the tables of the poster's experiments."""

from collections.abc import Iterator, Sequence
from typing import Any

import tolerance_causes as causes
from findings import Claim, Data, Table
from tolerance import CHILDREN, Tables

RULES = "(#why-the-rules-differ)"
TESTS = "(#why-the-tests-differ)"
MOST = CHILDREN / 2
ALIKE = 1.5
"""Two probabilities are alike if neither is more than so many times the other."""

Cells = dict[str, Sequence[Any]]
"""The rest of each row of a table, by its first cell."""


def rule_claims(rules: Cells, readings: Cells) -> Iterator[Claim]:
    def learned(rule: str, cause: str = "") -> Claim:
        count = rules[rule][2]
        text = f"The rule {rule} is learned."
        return Claim(text, "learned", f"by {count} of {CHILDREN} children", count > MOST, cause)

    def mended(cause: str, reading: str) -> str:
        return f"[{cause}]{RULES}; without that, {readings[reading][1]}"

    yield learned("causation → V NP")
    yield learned("act → V", mended("nearly all our verbs have act", "act alone → V"))
    yield learned("change-of-state → V")
    yield learned("creation → V NP NP", mended("it is rare", "the same, heard ten times as often"))
    yield learned("motion → V PP", mended("two frames have a PP", "motion → any frame with a PP"))
    yield learned("transfer → V NP NP")
    lost = [
        readings[rule][2] for rule in ("motion → any frame with a PP", "transfer → either dative")
    ]
    yield Claim(
        "With mismatched events, the rules for motion and transfer are not learned.",
        "not learned",
        f"by {lost[0]} and {lost[1]} children",
        max(lost) < MOST,
    )
    kept = [readings[rule] for rule in ("causation → V NP", "act alone → V", "change-of-state → V")]
    kept.append(readings["the same, heard ten times as often"])
    yield Claim(
        "The other four rules are learned in spite of mismatched events.",
        "learned",
        f"by {', '.join(str(row[2]) for row in kept)} children",
        all(row[2] > MOST for row in kept),
        f"[the kind of mismatch]{RULES}; with another, {', '.join(str(row[4]) for row in kept)}",
    )
    _, _, count, since, _ = rules["causation → V NP"]
    yield Claim(
        "The causative transitive is learned early and robustly.",
        "a curve",
        f"by {count} children, from {since} usages on",
        count == CHILDREN and int(since) < 200,
    )
    count = rules["V & change-of-state → V NP"][2]
    text = "Intransitive changes of state are made transitive, as in *fall that toy*."
    yield Claim(text, "learned", f"by {count} children", count > MOST)
    count = rules["causation → V"][2]
    text = "Counting types does not link causation to the intransitive."
    yield Claim(text, "not learned", f"learned by {count} children", count < MOST)


def bayes_claims(tests: Cells, associations: Cells) -> Iterator[Claim]:
    ours, mended = ([float(ratio) for ratio in tests[name][:4]] for name in ("BabySRL", "both"))
    claims = [
        (
            "`bayes` reads `V NP` as causative, and not as a plain act.",
            "31",
            "causative transitives",
        ),
        ("It reads `V` as causative as readily as not.", "1.0", "dropped objects"),
        (
            "It produces `V` for a plain act, and not `V NP`.",
            "more than 1",
            "causative transitives",
        ),
        ("It produces `V` for a causative as readily as `V NP`.", "1.0", "dropped objects"),
    ]
    for (text, theirs, cause), ratio, other in zip(claims, ours, mended, strict=True):
        holds = 1 / ALIKE < ratio < ALIKE if theirs == "1.0" else ratio > ALIKE
        link = f"[too few {cause}]{TESTS}; with more, {other}"
        yield Claim(text, f"a ratio of {theirs}", f"{ratio}", holds, link)
    shared = [
        len(
            {*theirs.replace("change of state", "change-of-state").split(", ")}
            & {*ours.split(", ")}
        )
        for theirs, ours in associations.values()
    ]
    yield Claim(
        "It associates each of six frames with three features.",
        f"{3 * len(shared)} pairs",
        f"{sum(shared)} of them, and at least {min(shared)} for each frame",
        sum(shared) >= 2 * len(shared),
    )


def retreat_claims(errors: Cells, falls: Cells) -> Iterator[Claim]:
    def counts(verb: str, column: int) -> list[int]:
        return [int(each) for each in errors[verb][column].split(", ")]

    uncaused = [counts(verb, 4)[-1] for verb in errors]
    yield Claim(
        "`bayes` makes no verb transitive without a causer, although children do.",
        "an argument",
        f"{max(uncaused)} children do in the end",
        max(uncaused) < 5,
    )
    retreating = [verb for verb in errors if counts(verb, 3)[-1] < counts(verb, 3)[0]]
    first, *_, last = falls["with act"]
    yield Claim(
        "With a causer it errs at first, and retreats as it hears more.",
        "an argument",
        f"for {len(retreating)} of {len(errors)} verbs",
        len(retreating) == len(errors),
        f"[our *fall* lacks act](#causative-overgeneralization); with it, from {first} to {last}",
    )
    by_frequency = sorted(errors, key=lambda verb: -errors[verb][0])
    early = [counts(verb, 3)[0] for verb in by_frequency]
    yield Claim(
        "Its errors end sooner for frequent verbs, although children's do not.",
        "an argument",
        ", ".join(f"*{verb}* {count}" for verb, count in zip(by_frequency, early, strict=True)),
        early == sorted(early),
    )


def findings(data: Data) -> Iterator[Claim | Table]:
    poster = Tables(str(data.babysrl))
    names = "rules reach associations bootstrapping production overgeneralization sentences"
    tables = {name: list(getattr(poster, name)()) for name in names.split()}
    experiments = {
        "tokens": causes.tokens,
        "tests": causes.two_tests,
        "readings": causes.rules,
        "retreat": causes.retreat,
    }
    tables |= {name: list(rows(poster.usages)) for name, rows in experiments.items()}
    yield from (Table(f"tolerance-{name}", rows) for name, rows in tables.items())
    cells = {name: {str(row[0]): row[1:] for row in rows[1:]} for name, rows in tables.items()}
    yield from rule_claims(cells["rules"], cells["readings"])
    yield from bayes_claims(cells["tests"], cells["associations"])
    yield from retreat_claims(cells["overgeneralization"], cells["retreat"])
