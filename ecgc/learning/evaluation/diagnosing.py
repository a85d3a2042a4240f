"""Why a sentence's best analysis is not the right one, and which definition is to blame."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import inf

from ecgc.analysis import Analysis, Analyzer, Limits, Result
from ecgc.analysis.explanation import explain
from ecgc.analysis.forest import Mode
from ecgc.analysis.limits import Budget
from ecgc.analysis.meanings import meaning_of
from ecgc.analysis.results import Construct
from ecgc.learning.evaluation.blaming import Blame, concepts_in, place_of, told
from ecgc.learning.evaluation.errors import Diagnosis
from ecgc.meaning import Meaning
from ecgc.meaning.differences import differences
from ecgc.training import CorpusExample

RIVALS = 30
"""So many analyses are looked through for the right one."""
LIMITS = Limits(seconds=inf, size=30_000)
"""For each further search. A limit on time would make the answer depend on the machine."""


def diagnose(
    analyzer: Analyzer, result: Result, scenes: Sequence[Meaning], copies: bool
) -> Diagnosis:
    """For a result whose best analysis means none of the `scenes`."""
    best = result.best
    if result.unread:
        return _unknown_word(analyzer, result, result.unread, scenes[0])
    if best is None:
        return _cut_short(result) if result.limit else _no_analysis(analyzer, result)
    right = _right_analysis(analyzer, CorpusExample(result.text, scenes, copies))
    if right:
        return _cut_short(result) if right.score > best.score else _outranked(best, right)
    found = meaning_of(best)
    expected = min(scenes, key=lambda scene: len(differences(scene, found)))
    if result.guessed and _unspoken(analyzer, result.text, expected):
        return _unknown_word(analyzer, result, result.guessed, expected)
    return Blame(best, expected, found).diagnosis(_speakers(analyzer, result.text))


def _cut_short(result: Result) -> Diagnosis:
    problem = (
        "there are too many analyses; `ecgc explain --profile` shows which constructions make them"
    )
    if not result.limit:
        problem = "only weights on concepts favour the right analysis; weigh its words or phrases"
    return Diagnosis("search cut short", "", problem, None, result.text)


def _speakers(analyzer: Analyzer, text: str) -> dict[str, str]:
    """Each concept that a word of a text can give, with the construction of such a word."""
    names = analyzer.grammar.lattice.names
    readings = (match.reading for match in analyzer.scanner.read(text).matches)
    return {names[type]: names[each.construction] for each in readings for type in each.graph.types}


def _unspoken(analyzer: Analyzer, text: str, expected: Meaning) -> list[str]:
    """The expected concepts that neither a word of a text nor any phrase can give."""
    grammar = analyzer.grammar
    phrases = (grammar.constructions[type].template for type in grammar.slots.first)
    given = {grammar.lattice.names[type] for template in phrases for type in template.types}
    return sorted(concepts_in(expected).keys() - given - _speakers(analyzer, text).keys())


def _unknown_word(
    analyzer: Analyzer, result: Result, positions: Sequence[int], expected: Meaning
) -> Diagnosis:
    word, *others = dict.fromkeys(result.words[position] for position in positions)
    unspoken = _unspoken(analyzer, result.text, expected)
    details = [f"nothing gives {_listed(unspoken)}"] if unspoken else []
    details += [f"it also lacks {_listed(others)}"] if others else []
    return Diagnosis(
        "unknown word", word, "add a word of this spelling", None, result.text, "; ".join(details)
    )


def _no_analysis(analyzer: Analyzer, result: Result) -> Diagnosis:
    explanation = explain(analyzer, result.text, None, LIMITS)
    pieces, said = explanation.pieces, explanation.result.text_between
    stops = " ".join(f"[{piece.name} {said(piece.start, piece.end)}]" for piece in pieces)
    if not explanation.faults:
        problem = "no construction puts the largest pieces together"
        return Diagnosis("no analysis", "", problem, None, result.text, stops)
    fault = explanation.faults[0]
    name, detail = fault.construction, f"{fault.message}; it stops at {stops}"
    if fault.kind == "extra":
        word = said(fault.start, fault.end)
        problem = "no construction has a place for this word"
        return Diagnosis("no analysis", word, problem, None, result.text, f"it stops at {stops}")
    place = fault.labels[0].span if fault.labels else place_of(analyzer.grammar, name)
    problem = f"it comes closest, but {_FAULTS[fault.kind]}"
    return Diagnosis("no analysis", name, problem, place, result.text, detail)


_FAULTS = {
    "clash": "a constraint fails",
    "order": "the words are in another order",
    "missing": "a constituent is missing",
    "misfit": "a constituent is of another kind",
    "root": "it cannot be the whole sentence",
    "spacing": "the words are spaced otherwise",
}


def _right_analysis(analyzer: Analyzer, example: CorpusExample) -> Analysis | None:
    """Without the readings that cannot be right, it is found even if it ranks very low."""
    sentence = analyzer.scanner.read(example.text)
    narrowed = example.narrowed(analyzer.grammar, sentence)
    for lattice in [narrowed, sentence] if narrowed.matches != sentence.matches else [sentence]:
        for analysis in analyzer.best(lattice, [Mode.COMPLETE], RIVALS, Budget(LIMITS)).analyses:
            if not example.mistakes(analysis):
                return analysis
    return None


def _outranked(best: Analysis, right: Analysis) -> Diagnosis:
    """Blames the smallest construct of the best analysis that the right one does without."""
    used, wanted = (Counter(c.name for c in each.constructs) for each in (best, right))
    wrong = min(
        _apart(best, right),
        key=lambda each: (each.name not in used - wanted, each.end - each.start),
        default=best.roots[0],
    )
    start, end = best.characters(wrong)

    def distance(construct: Construct) -> tuple[int, bool]:
        own_start, own_end = right.characters(construct)
        return abs(own_start - start) + abs(own_end - end), construct.name not in wanted - used

    rival = min(_apart(right, best), key=distance, default=right.roots[0])
    if rival.name == wrong.name:
        problem = "it wins over the wrong words; `ecgc train` can weigh which fillers suit it"
    else:
        problem = f"it wins over `{rival.name}`; lower its `//@ weight`, or run `ecgc train`"
    margin = f"by {best.score - right.score:.1f}" if best.score > right.score else "in a tie"
    effect = told(differences(meaning_of(right), meaning_of(best)))
    detail = f'on "{best.text_of(wrong)}", {margin}; {effect}'
    place = place_of(best.grammar, wrong.name)
    return Diagnosis("outranked", wrong.name, problem, place, best.text, detail)


def _apart(analysis: Analysis, other: Analysis) -> Iterator[Construct]:
    """The constructs of one analysis that the other lacks, children before their parents."""
    shared = {(each.name, other.characters(each)) for each in _spoken(other.constructs)}
    own = _spoken(reversed(analysis.constructs))
    return (each for each in own if (each.name, analysis.characters(each)) not in shared)


def _spoken(constructs: Iterable[Construct]) -> Iterator[Construct]:
    return (each for each in constructs if each.start < each.end)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
