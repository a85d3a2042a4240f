"""The constructions with their counts, closed under PARADIGMATIZE."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import log

from ecgc.learning.usage.parameters import DEFAULTS
from ecgc.learning.usage.situations import (
    HEAD,
    Construction,
    Facts,
    Form,
    Path,
    Situation,
    Words,
)
from ecgc.learning.usage.verification import Verifier


class _Family:
    """The constructions of one form. It remembers which fit what, since scenes recur."""

    def __init__(self) -> None:
        self.members: list[Construction] = []
        self._answers: dict[Facts, tuple[int, list[Construction]]] = {}

    def fitting(self, facts: Facts) -> list[Construction]:
        tried, found = self._answers.get(facts, (0, []))
        if tried < len(self.members):
            found += (each for each in self.members[tried:] if each.facts <= facts)
            self._answers[facts] = len(self.members), found
        return found


class Constructicon:
    """All that a learner knows."""

    def __init__(self, least_share: float = DEFAULTS.least_share) -> None:
        self.verifier = Verifier(least_share)
        self.counts: dict[Construction, int] = {}
        self.uses: Counter[Construction] = Counter()
        """The part of a count that is from UPDATE. The rest is the direct descendants."""
        self._total = 0
        self._children: dict[Construction, list[Construction]] = {}
        self._aligned: dict[Form, list[Construction]] = defaultdict(list)
        self._forms: dict[Words, dict[frozenset[Path], dict[Form, _Family]]] = {}
        """By the words of their heads, and then by their nodes."""

    @property
    def unseen(self) -> float:
        """The log probability of a construction without a count (formula 3)."""
        return -log(self._total + len(self.counts) + 1)

    def fitting(
        self, situation: Situation, node: Path, heard: Iterable[Words] | None = None
    ) -> dict[Form, float]:
        """The log probability of each form at a node: the sum over its constructions that fit.

        Words that VERIFY has refuted for the node are left out, and so are any not `heard`.
        """
        below, unseen, found = situation.below[node], self.unseen, {}
        for words in self._forms if heard is None else heard:
            if words not in self._forms or self.verifier.refutes(words, situation.features[node]):
                continue
            for nodes, families in self._forms[words].items():
                if nodes <= below:
                    facts = situation.facts(node, nodes)
                    for form, family in families.items():
                        weight = sum(self.counts[each] + 1 for each in family.fitting(facts))
                        if weight:
                            found[form] = log(weight) + unseen
        return found

    def covering(self, construction: Construction) -> list[Construction]:
        """Those of its own form that are the same or more abstract."""
        form = construction.form
        family = self._forms.get(form.words, {}).get(form.nodes, {}).get(form)
        return family.fitting(construction.facts) if family else []

    def use(self, construction: Construction) -> None:
        """UPDATE: count a construction that a best parse has used."""
        self.add(construction)
        self.uses[construction] += 1
        self._recount(construction)

    def add(self, construction: Construction) -> list[Construction]:
        """Returns what is new: the construction and its overlaps with others, or nothing.

        The overlaps of the old ones are all present, so one round finds the overlaps of overlaps.
        """
        if construction in self.counts:
            return []
        if construction.form.words:
            self.verifier.watch(construction.form.words, construction.features(HEAD))
        aligned = self._aligned[construction.form.opened() or construction.form]
        above = list(dict.fromkeys([construction, *_overlaps(construction, aligned)]))
        new = [each for each in above if each not in self.counts]
        for each in new:
            self._insert(each, aligned)
        for parent in above:
            for child in new:
                self._adopt(parent, child)
            self._recount(parent)
        return new

    def _insert(self, new: Construction, aligned: list[Construction]) -> None:
        self.counts[new], self._children[new] = 0, []
        for old in filter(new.covers, aligned):
            self._adopt(new, old)
        aligned.append(new)
        families = self._forms.setdefault(new.form.words, {}).setdefault(new.form.nodes, {})
        families.setdefault(new.form, _Family()).members.append(new)

    def _adopt(self, parent: Construction, child: Construction) -> None:
        """Keeps the direct descendants only."""
        children = self._children[parent]
        if parent.covers(child) and parent != child and not any(c.covers(child) for c in children):
            children[:] = [*(each for each in children if not child.covers(each)), child]

    def _recount(self, construction: Construction) -> None:
        count = self.uses[construction] + len(self._children[construction])
        self._total += count - self.counts[construction]
        self.counts[construction] = count


def _overlaps(new: Construction, aligned: list[Construction]) -> Iterator[Construction]:
    form, opened = new.form, new.form.opened()
    shared = ((old.form.words == form.words, old.facts & new.facts) for old in aligned)
    for same_words, facts in dict.fromkeys(shared):
        if len({node for node, _ in facts}) == len(form.nodes):
            yield Construction(opened if opened and not same_words else form, facts)
