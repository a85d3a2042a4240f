"""The stems, affixes and templates by which forms that were never heard can be understood."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from math import log
from typing import Literal, NamedTuple

from attrs import define, field

from ecgc.learning.induction.affix_chains import Affix, Features
from ecgc.learning.induction.alternations import Alternation, Base, likely_stems
from ecgc.learning.induction.classes import Family
from ecgc.learning.induction.clustering import Prices, merged
from ecgc.learning.induction.forms import PRODUCTIVE, Forms
from ecgc.learning.induction.shapes import Branch, Fragment, Sense

Side = Literal["prefix", "suffix"]

NEGLIGIBLE = 0.001
"""A template is dropped if it has no more than this share of the telling forms."""
SURPRISE = 8.0
"""In nats: how unlikely it must be that an alternation always has a feature by chance."""
PRICES = Prices(definition=20, count=4, data=1)


class Template(NamedTuple):
    """A way to make a word of a stem. The affix on one side marks the features, if any does."""

    word_class: int
    side: Side | None
    spaced: bool = False
    """That affix is a word of its own, or ends or begins with one."""
    fixed: str = ""
    """What stands on the other side, with any space between it and the stem."""
    features: Features = ()
    """Those that no affix marks."""
    stem_class: int | None = None
    """If it matters to the affix."""


@define
class Uses:
    """What has filled a template."""

    forms: list[Sense] = field(factory=list)
    count: int = 0
    stem_classes: Counter[int] = field(factory=Counter)
    affixes: Counter[Affix] = field(factory=Counter)


class _Likeness(NamedTuple):
    """Stems that agree in all this are in one class."""

    kind: Hashable
    alternation: Alternation
    edge: str
    """The letter beside the affixes."""

    def vaguer(self) -> "list[_Likeness]":
        """What to go by for a formed stem that is not quite like any that was heard."""
        alike = _Likeness(None, self.alternation, "")
        return [alike._replace(kind=self.kind), alike, _Likeness(None, self.alternation.outer, "")]


class Morphology:
    """What the words of some classes are made of. It is empty if too few of them have affixes."""

    def __init__(
        self,
        forms: Forms,
        classes: Mapping[int, Counter[Sense]],
        family: Family,
        repeated: frozenset[str],
    ) -> None:
        self.templates: dict[Template, Uses] = {}
        self.stem_classes: dict[int, Counter[Sense]] = defaultdict(Counter)
        """A stem that was formed, and never heard, has a count of 0."""
        self.alternations: dict[int, Counter[Alternation]] = defaultdict(Counter)
        """Those that made the stems of each class."""
        self.replaced: set[Sense] = set()
        """The words that need not be listed whole."""
        self._labels = {sense: label for label, senses in classes.items() for sense in senses}
        self._forms, self._marked = forms, forms.marked
        self._cuts = {sense: cut for sense, cut in forms.cuts.items() if sense in self._labels}
        if self._cuts:
            self._bases = self._bases_with_kinds(family)
            self._implied = self._implied_features(repeated)
            self._add_templates(self._add_stems())

    def _stem(self, base: Base, alternation: Alternation, spelling: str) -> Sense:
        features = sorted({*base.meaning.branches, *self._implied.get(alternation, ())})
        return Sense(spelling, base.meaning._replace(branches=tuple(features)))

    def _implied_features(self, repeated: frozenset[str]) -> dict[Alternation, list[Branch]]:
        """Those that an alternation always goes with, as *sang* does with the past."""
        bundles: dict[Alternation, list[Features]] = defaultdict(list)
        for sense, cut in self._cuts.items():
            bundles[cut.alternation].append(self._marked(sense))
        heard = Counter(feature for sense in self._cuts for feature in self._marked(sense))
        return {
            alternation: [
                feature
                for feature in set(some[0]).intersection(*some)
                if len(some) * log(len(self._cuts) / heard[feature]) >= SURPRISE
                and feature.role not in repeated
            ]
            for alternation, some in bundles.items()
        }

    def _bases_with_kinds(self, family: Family) -> dict[Sense, Base]:
        bases = {}
        for sense, spelling in self._forms.bases.items():
            features = sense.meaning.branches
            own = tuple(feature for feature in features if feature in self._forms.inherent)
            roles = frozenset(each.role for each in features if each.role in self._forms.inherent)
            kind = family(sense.concept), own, roles
            bases[sense] = Base(spelling, Fragment("concept", sense.concept, own), kind)
        return bases

    def _add_stems(self) -> dict[Sense, int]:
        """Stems that take the same affixes are a class. Gives that of each form's stem."""
        prefixed = sum(bool(cut.prefix) - bool(cut.suffix) for cut in self._cuts.values()) > 0
        commonest = (s for s, _ in reversed(self._forms.counts.most_common()) if s in self._labels)
        usual = {self._bases[sense]: self._labels[sense] for sense in commonest}

        def likeness(base: Base, alternation: Alternation, stem: str) -> _Likeness:
            return _Likeness((base.kind, usual[base]), alternation, stem[0 if prefixed else -1])

        heard: dict[Base, Counter[Alternation]] = {base: Counter() for base in usual}
        profiles: dict[_Likeness, Counter[Hashable]] = defaultdict(Counter)
        keys = {}
        for sense, (prefix, stem, suffix, alternation) in self._cuts.items():
            heard[self._bases[sense]][alternation] += 1
            key = keys[sense] = likeness(self._bases[sense], alternation, stem)
            profiles[key][self._labels[sense], prefix, suffix, self._marked(sense)] += 1
        groups = merged(profiles, {key: seen.total() for key, seen in profiles.items()}, 1, PRICES)
        labels = {key: label for label, group in enumerate(groups) for key in group}
        for key in sorted(profiles, key=lambda key: -profiles[key].total()):
            for vaguer in key.vaguer():
                labels.setdefault(vaguer, labels[key])
        for sense, key in keys.items():
            heard_stem = self._stem(self._bases[sense], key.alternation, self._cuts[sense].stem)
            self.stem_classes[labels[key]][heard_stem] += 1
            self.alternations[labels[key]][key.alternation] += 1
        listed = {stem for stems in self.stem_classes.values() for stem in stems}
        for base, alternation, spelling in likely_stems(heard):
            key, formed = (
                likeness(base, alternation, spelling),
                self._stem(base, alternation, spelling),
            )
            near = key, *key.vaguer()
            if formed not in listed:
                listed.add(formed)
                self.stem_classes[next(labels[k] for k in near if k in labels)][formed] = 0
        return {sense: labels[key] for sense, key in keys.items()}

    def _add_templates(self, stem_classes: Mapping[Sense, int]) -> None:
        frames = {(cut.prefix, cut.suffix) for cut in self._cuts.values() if cut[0] and cut[2]}
        prefixes, suffixes = (Counter(frame[side] for frame in frames) for side in (0, 1))
        for sense, (prefix, _, suffix, _) in self._cuts.items():
            label, features = self._labels[sense], self._marked(sense)
            # Of a circumfix, the side that goes with more of the other sides says less.
            if prefix and (not suffix or prefixes[prefix] < suffixes[suffix]):
                template, letters = Template(label, "prefix", prefix[-1] == " ", suffix), prefix
            elif suffix:
                template, letters = Template(label, "suffix", suffix[0] == " ", prefix), suffix
            else:
                template, letters = Template(label, None, features=features), ""
            if letters and not template.fixed and self._forms.is_table:
                template = template._replace(stem_class=stem_classes[sense])
            uses = self.templates.setdefault(template, Uses())
            uses.forms.append(sense)
            uses.count += self._forms.is_telling(sense)
            uses.stem_classes[stem_classes[sense]] += 1
            if letters:
                uses.affixes[Affix(letters.strip(), features)] += 1
        total = sum(uses.count for uses in self.templates.values())
        fewest = NEGLIGIBLE * total if self._forms.is_table else PRODUCTIVE - 1
        self.templates = {t: uses for t, uses in self.templates.items() if uses.count > fewest}
        if self._forms.is_table:
            self.replaced = {form for uses in self.templates.values() for form in uses.forms}
