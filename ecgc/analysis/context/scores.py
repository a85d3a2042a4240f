"""The evaluation criteria of thesis section 4.3. The comments give its formulas' numbers."""

from collections.abc import Iterator
from math import comb, prod
from typing import Literal

from attrs import field, frozen, validators

from ecgc.analysis.context.parts import Parts, Size
from ecgc.analysis.context.resolution import Resolution
from ecgc.analysis.results import Analysis, Construct
from ecgc.analysis.semspec import Semspec
from ecgc.compiler import Construction


@frozen(kw_only=True)
class Scoring:
    """The parameters of the scores. The defaults are those of the example in section 4.3.3."""

    alpha_c: float = 0.25
    """The weight of the constructional score."""
    alpha_f: float = 0.375
    """The weight of the form score."""
    alpha_m: float = 0.375
    """The weight of the meaning score."""
    constructional: Literal["constituent", "uniform", "compactness"] = field(
        default="constituent", validator=validators.in_(("constituent", "uniform", "compactness"))
    )
    """Which of the thesis's three constructional scores is used."""
    uniform_roots: bool = False
    """Whether all constructions are equally likely as roots."""
    unit_weight: float = field(default=1.0, validator=validators.ge(0))
    """How much a word, an item or a role counts."""
    relation_weight: float = field(default=1.0, validator=validators.ge(0))
    """How much a pair of words or a binding counts."""
    path_cutoff: float = field(default=0.5, validator=validators.gt(0))
    """The path density at which more bindings no longer raise the unresolved meaning score."""

    def weigh(self, size: Size) -> float:
        """A size as one number, with units and relations weighted by these parameters."""
        return self.unit_weight * size.units + self.relation_weight * size.relations


@frozen
class Scores:
    """The thesis's measures of one analysis. Higher is better.

    Those from `precision` on need a context, and are None without one.
    """

    constructional: float
    """How likely its constructions are, each in its place."""
    form: float
    """How much of the utterance it covers and relates."""
    value_density: float
    """Its filled roles, as a share of the size of the semspec."""
    path_density: float
    """Its bindings, as a share of the size of the semspec."""
    unresolved_meaning: float
    """The mean of the two densities, after the cutoff."""
    unresolved: float
    """The weighted sum of `constructional`, `form` and `unresolved_meaning`."""
    precision: float | None = None
    """The share of the semspec that is found in the context."""
    recall: float | None = None
    """The share of the context that is found in the semspec."""
    meaning: float | None = None
    """The harmonic mean of `precision` and `recall`."""
    token: float | None = None
    """The weighted sum of `constructional`, `form` and `meaning`."""
    fm: float | None = None
    """The token score without its constructional part."""


def score(analysis: Analysis, resolution: Resolution | None, scoring: Scoring) -> Scores:
    """Work out all the scores of an analysis. Those that need a `resolution` may stay None."""
    semspec = Semspec(analysis)
    size = Parts.of(semspec, analysis).size
    constructional, form = constructional_score(analysis, scoring), form_score(analysis, scoring)
    filled = {filler for roles in semspec.roles.values() for filler in roles.values()}
    value_density = _ratio(len(filled), sum(size))  # 4.3.13
    path_density = _ratio(size.relations, sum(size))  # 4.3.14
    density = (value_density + min(1, path_density / scoring.path_cutoff)) / 2  # 4.3.15
    rest = scoring.alpha_c * constructional + scoring.alpha_f * form
    unresolved = rest + scoring.alpha_m * density  # 4.3.16
    always = constructional, form, value_density, path_density, density, unresolved
    if resolution is None:
        return Scores(*always)
    mapped, whole = map(scoring.weigh, resolution.sizes())
    context = resolution.resolver.context
    precision = _ratio(mapped, whole)  # 4.3.11
    # A semspec may bind one context item in more ways than the context itself does.
    recall = min(1.0, _ratio(mapped, scoring.weigh(context.parts.size)))
    meaning = _ratio(2 * precision * recall, precision + recall)  # 4.3.12
    token = rest + scoring.alpha_m * meaning  # 4.3.18
    fm = scoring.alpha_f * form + scoring.alpha_m * meaning  # 4.3.19
    return Scores(*always, precision, recall, meaning, token, fm)


def form_score(analysis: Analysis, scoring: Scoring) -> float:
    """4.3.10. The units are words, and a root construct relates each pair of those it covers."""
    covered: list[int] = []
    for depth, construct in analysis.walk():
        if depth == 0:
            covered.append(0)
        if not construct.children:
            covered[-1] += construct.end - construct.start
    words = sum(covered) + len(analysis.skipped)
    found = Size(sum(covered), sum(comb(count, 2) for count in covered))
    return _ratio(scoring.weigh(found), scoring.weigh(Size(words, comb(words, 2))))


def constructional_score(analysis: Analysis, scoring: Scoring) -> float:
    """4.3.4 to 4.3.8. Where there are no counts to divide by, the uniform estimate stands in."""
    if scoring.constructional == "compactness":
        depths = [depth for depth, _ in analysis.walk()]
        return 1 / (len(depths) + max(depths) + 1)
    return prod(_probabilities(analysis, scoring))


def _probabilities(analysis: Analysis, scoring: Scoring) -> Iterator[float]:
    grammar, whole = analysis.grammar, analysis.grammar.census.all

    def construction_of(construct: Construct) -> Construction:
        return grammar.constructions[grammar.find("construction", construct.name) or 0]

    def constituency_weight(parent: Construction, child: Construct) -> float:
        role = child.role or ""
        if scoring.constructional == "constituent" and parent.count:
            fillers = parent.filler_counts.get(role, {})
            return fillers.get(construction_of(child).type, 0) / parent.count
        return 1 / grammar.census.under(parent.members[role].type).number

    for root in analysis.roots:
        counted = whole.uses and not scoring.uniform_roots
        yield construction_of(root).count / whole.uses if counted else 1 / whole.number
    for construct in analysis.constructs:
        for child in construct.children:
            yield constituency_weight(construction_of(construct), child)


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
