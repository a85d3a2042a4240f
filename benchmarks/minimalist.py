"""Stabler's claims, for `claims.py`. The worked examples and the theorem are among the tests."""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterator

from findings import DOCS, Claim, Data

import ecgc
from ecgc import corpus

TESTS = DOCS.parent / "tests/learning/minimalist/test_minimalist.py"
EXAMPLES = {
    "test_the_slides_grammar_after_one_input": (
        "One structure gives a grammar of just that sentence.",
        "5 entries",
    ),
    "test_step_5_does_not_generalize": (
        "Before unification, two structures give just those two sentences.",
        "16 entries",
    ),
    "test_the_slides_grammar_after_two_inputs": (
        "Unifying their entries gives the target grammar.",
        "7 entries",
    ),
    "test_it_learns_the_cross_serial_language": (
        "Cross-serial dependencies, which are not context-free, can be learned.",
        "7 entries",
    ),
}


def passes(test: str) -> bool:
    line = [sys.executable, "-m", "pytest", "-q", f"{TESTS}::{test}"]
    return subprocess.run(line, capture_output=True, check=False).returncode == 0


def findings(data: Data) -> Iterator[Claim]:
    for test, (text, theirs) in EXAMPLES.items():
        holds = passes(test)
        yield Claim(text, theirs, "the same, but for names" if holds else "another grammar", holds)
    converges = passes("test_it_converges_on_random_rigid_grammars")
    has_exception = passes("test_a_licensee_that_no_structure_shows_to_be_shared_stays_apart")
    yield Claim(
        "Every rigid language is identified from finitely many structures.",
        "a theorem",
        ("all" if converges else "not all")
        + " of 60 random grammars"
        + ", with one kind of exception" * has_exception,
        converges and not has_exception,
        "[the exception](#stabler-minimalist-grammars)",
    )
    learned = ecgc.learn(
        data.childes, model="minimalist", parameters={"minimalist": {"skip": True}}
    )
    breaking = Counter(warning.code for warning in learned.warnings)["not-rigid"]
    yield Claim(
        "Real words are ambiguous, so real speech is not rigid.",
        "examples",
        f"{breaking:,} of {len(list(corpus.read(data.childes))):,} sentences break rigidity",
        breaking > 0,
    )
