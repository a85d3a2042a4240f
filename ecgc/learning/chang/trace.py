"""The learner's steps as text, in the manner of figures 8.2 to 8.5."""

from collections.abc import Iterator

from attrs import evolve

from ecgc.analysis import Construct
from ecgc.analysis.context import Scoring, score
from ecgc.learning.chang.comprehension import Comprehension
from ecgc.learning.chang.entries import entry_of
from ecgc.learning.chang.learner import Learner, Step
from ecgc.learning.chang.patterns import Pattern
from ecgc.learning.chang.weighing import Proposal
from ecgc.learning.inventory.writer import bindings_text


class Trace:
    """Numbers the operations across tokens."""

    def __init__(self, learner: Learner, detailed: bool) -> None:
        self._inventory, self._detailed, self._operations = learner.inventory, detailed, 0
        weight = learner.parameters.unit_weight
        self._scoring = Scoring(unit_weight=weight, constructional="compactness")
        self._inflected: set[tuple[str, str]] = set()
        """Each construction that has joined an affix, with the stem."""

    def lines(self, label: str, steps: list[Step]) -> Iterator[str]:
        """The account of one token's steps."""
        for number, (episode, heard, proposals, chosen) in enumerate(steps):
            stems = self._new_stems(heard) if heard else []
            if not number and heard is None:
                yield f"{label}: {episode.utterance} : no word is known"
            elif not number and heard:
                yield f"{label}: {_understood(heard, self._scoring)}"
                yield from (f"  NEW STEM: {stem} in {name}" for name, stem in stems)
                yield from _resolution(heard) if self._detailed else ()
            if self._detailed and proposals:
                yield f"  PROPOSED {len(proposals)} operation(s):"
                for proposal in proposals:
                    yield f"    {'*' if proposal is chosen else ' '} {_proposal(proposal)}"
                    pattern = proposal.definition
                    if isinstance(pattern, Pattern) and pattern.bindings:
                        entry = entry_of(proposal.name, evolve(pattern, head=None))
                        yield f"        {bindings_text(entry)}"
            if chosen:
                self._operations += 1
                yield f"  OP {self._operations}: {_proposal(chosen)}"

    def _new_stems(self, heard: Comprehension) -> list[tuple[str, str]]:
        """The stems that take an affix for the first time, in a word that is not listed whole."""
        found, lexicon = [], self._inventory.grammar.lexicon
        for word in (c for c in heard.analysis.constructs if self._inventory.affix_of(c.name)):
            stem = max(_leaves(word), key=lambda leaf: bool(self._inventory.meaning(leaf.name)))
            is_listed = lexicon.has(heard.analysis.text_of(word))
            if not is_listed and (word.name, stem.name) not in self._inflected:
                self._inflected.add((word.name, stem.name))
                found.append((word.name, stem.name))
        return found


def _leaves(construct: Construct) -> list[Construct]:
    return [leaf for child in construct.children for leaf in _leaves(child)] or [construct]


def _understood(heard: Comprehension, scoring: Scoring) -> str:
    found = score(heard.resolution.resolver.analysis, heard.resolution, scoring)
    analysis, form, meaning = heard.analysis, found.form, found.meaning or 0
    words = ", ".join(analysis.words[number] for number in analysis.skipped)
    skipped = f" {{skipped: {words}}}" if words else ""
    scores = f"[{50 * (form + meaning):.1f} (F {100 * form:.1f}, M {100 * meaning:.1f})]"
    return f"{heard.episode.utterance} : {', '.join(map(_tree, analysis.roots))}{skipped} {scores}"


def _tree(construct: Construct) -> str:
    inner = ", ".join(map(_tree, construct.children))
    return f"{construct.name} [{inner}]" if inner else construct.name


def _resolution(heard: Comprehension) -> Iterator[str]:
    scene, resolver = heard.scene, heard.resolution.resolver
    types = {item: resolver.analysis.nodes[item].type for item in resolver.items}
    pairs = [f"{types[node]} <=> {item}" for node, item in heard.resolution.bindings.items()]
    yield f"  -semspec: {', '.join(map(str, types.values()))}"
    yield f"  -context: {', '.join(f'{item}:{scene.concept(item)}' for item in scene.fillers)}"
    yield f"  -resmap ({len(pairs)}/{len(types)}): {', '.join(pairs)}"


def _proposal(proposal: Proposal) -> str:
    change = proposal.change
    lengths = f"dG={change.grammar:.1f} dD={change.data:.1f} dGD={change.total:.1f}"
    return f"{proposal.operation} ==> {proposal.name} [{lengths}]"
