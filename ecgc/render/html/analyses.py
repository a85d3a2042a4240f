"""Sentences and their analyses as HTML: who did what to whom, the tree, and the semspec."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from click import unstyle
from markupsafe import Markup

from ecgc.analysis import Analysis, Construct, Result, Semspec
from ecgc.analysis.contributions import contributions
from ecgc.analysis.explanation import Explanation
from ecgc.analysis.frames import Characters, Frame, frames_of
from ecgc.analysis.meanings import meaning_of
from ecgc.analysis.omissions import OMITTED
from ecgc.features import Origin, role_name
from ecgc.inspection import names_of
from ecgc.inspection.bindings import Bond, Bonds
from ecgc.inspection.model import pairs_of
from ecgc.render.diagnostics import Sources
from ecgc.render.figures.matrices import semspec_figure
from ecgc.render.figures.trees import tree_figure
from ecgc.render.html.templates import ALONE, Setting, figure_files, macros, packed
from ecgc.render.matrix import Box, Matrix
from ecgc.render.text import trouble_text
from ecgc.render.tree import branches
from ecgc.suites.choosing import Claim, claims_of, plainest_first, role_claim

MOST_DIFFERENCES = 3

_span = attrgetter("span")


class FilledRole(NamedTuple):
    """A role of a frame, with its phrase and the lines that bound it."""

    role: str
    span: Characters | None
    """None for a participant that is omitted."""
    bonds: list[Bond]
    differs: bool


class Shown:
    """What the templates draw of one analysis. `rivals` has the claims of the sentence's others."""

    def __init__(
        self,
        analysis: Analysis,
        unknown: Collection[int] = (),
        claims: frozenset[Claim] = frozenset(),
        rivals: Sequence[frozenset[Claim]] = (),
    ) -> None:
        self.analysis, self.branches = analysis, branches(analysis, unknown)
        self.bonds = Bonds(analysis)
        self.types = [names_of(analysis.grammar, type) for type in analysis.graph.types]
        brought = contributions(analysis)
        self.meanings = {each.node: pole for each, pole, _ in brought if pole is not None}
        self.evoked = {construct.node: evoked for construct, _, evoked in brought}
        self.matrix = Matrix(Semspec(analysis), self.meanings.values())
        self._disputed = {claim for rival in rivals for claim in claims - rival}
        self._own = claims - rivals[0] if rivals else frozenset()

    @property
    def frames(self) -> list[tuple[Frame, list[FilledRole]]]:
        """Those that have a role, each with its roles in the order of the sentence."""
        frames = frames_of(self.analysis)
        triggers = {frame.node: frame.span for frame in frames}
        filled = ((f, self._roles(f, triggers) + self._omitted_roles(f)) for f in frames)
        return [(frame, roles) for frame, roles in filled if roles]

    def _roles(self, frame: Frame, triggers: dict[int, Characters]) -> list[FilledRole]:
        """Roles that one phrase fills are named together."""
        rows = []
        for span, group in groupby(sorted(frame.roles, key=_span), _span):
            roles = list(group)
            bonds = (bond for role in roles for bond in self.bonds.between(frame.node, *role))
            claims = (role_claim(self.analysis, triggers, frame, role) for role in roles)
            names = " / ".join(role.role for role in roles)
            differs = not self._disputed.isdisjoint(claims)
            rows.append(FilledRole(names, span, list(dict.fromkeys(bonds)), differs))
        return rows

    def _omitted_roles(self, frame: Frame) -> list[FilledRole]:
        nodes = self.analysis.nodes
        roles = nodes[frame.node].roles.items()
        names = (role_name(key) for key, filler in roles if OMITTED in nodes[filler].roles)
        spoken = {each.role for each in frame.roles}
        return [
            FilledRole(name, None, self.bonds.between(frame.node, name, None), differs=False)
            for name in names
            if name not in spoken
        ]

    def pairs(self, node: int) -> list[tuple[str, str]]:
        """What corresponds to what, if the node is an instance of a map."""
        return pairs_of(self.analysis.grammar, self.analysis.graph.types[node])

    def origins(self, holder: int | None, box: Box) -> list[Origin]:
        """The lines that name the role which a box of the semspec fills."""
        bonds = [] if holder is None else self.bonds.on(holder, box.role or "")
        return list(dict.fromkeys(bond.origin for bond in bonds))

    def differs(self, construct: Construct, span: Characters) -> bool:
        """Whether another analysis of the sentence lacks this construct."""
        return Claim("construction", span, construct.name) in self._disputed

    @cached_property
    def differences(self) -> list[str]:
        """The plainest things that it says, and that the first of its rivals does not."""
        claims = plainest_first(self._own)[:MOST_DIFFERENCES]
        return [claim.wording(self.analysis.text) for claim in claims]

    @property
    def figures(self) -> dict[str, str]:
        """Its tree and its semspec, for downloading."""
        tree, semspec = tree_figure(self.analysis), semspec_figure(self.analysis)
        return {"tree": packed(figure_files(tree)), "semspec": packed(figure_files(semspec))}

    @property
    def penman(self) -> str:
        """Its meaning, to generate from."""
        return meaning_of(self.analysis).to_penman()


def sentence(
    result: Result,
    notes: Sequence[str] = (),
    setting: Setting = ALONE,
    explanation: Explanation | None = None,
    sources: Sources | None = None,
) -> Markup:
    """A result, with any `explanation` of why it has no complete analysis."""
    several = len(result.analyses) > 1
    claims = [claims_of(found) if several else frozenset() for found in result.analyses]
    shown = [
        Shown(found, result.unread, claims[at], claims[:at] + claims[at + 1 :])
        for at, found in enumerate(result.analyses)
    ]
    status = "failed" if not result.best else "analyzed" if result.best.complete else "partial"
    return Markup(
        macros("analysis", setting).sentence(
            result,
            status,
            shown,
            list(map(unstyle, notes)),
            trouble_text(result),
            explanation,
            sources or Sources(),
        )
    )


def analysis(found: Analysis) -> Markup:
    """One analysis by itself, for a notebook."""
    return Markup(macros("analysis", ALONE).analysis(Shown(found)))
