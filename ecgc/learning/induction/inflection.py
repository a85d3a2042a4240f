"""Putting a morphology into an inventory: as stems, affixes, and phrases that join them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ecgc.learning.induction.affix_chains import Affix, Chain, Features, find_chains
from ecgc.learning.induction.concepts import Ontology
from ecgc.learning.induction.given import STEM, Given
from ecgc.learning.induction.morphology import Morphology, Side, Template
from ecgc.learning.induction.naming import lower_camel
from ecgc.learning.induction.poles import PoleBuilder
from ecgc.learning.induction.shapes import NAMELESS, Branch, Fragment, Sense
from ecgc.learning.inventory import (
    Category,
    Constituent,
    Inventory,
    Order,
    Phrase,
    Word,
    constituent_names,
    title,
)

TEMPLATES, AFFIXES, STEMS = "How words are made", "Affixes", "Stems, by class"

AddWord = Callable[[Sense, int, Sequence[str], str], str]
"""Takes a sense, its count, names to choose from and a heading. Gives the word's name."""


class _Part(NamedTuple):
    """A constituent of a word."""

    name: str
    type: str
    spaced: bool = False
    """A space comes before it."""
    has_meaning: bool = True


class Inflection:
    """Adds the affixes at once, and then the templates with their stems."""

    def __init__(
        self,
        inventory: Inventory,
        morphology: Morphology,
        ontology: Ontology,
        given: Given,
        add_word: AddWord,
    ) -> None:
        self._inventory, self._morphology, self._ontology = inventory, morphology, ontology
        self._given, self._add_word = given, add_word
        self._phrases = {
            (parent, phrase.constituents, phrase.order, phrase.meaning.bindings): phrase
            for phrase in inventory.of_kind(Phrase)
            for parent in phrase.parents
        }
        """Two that differ only in their class stay two, since each counts its own affixes."""
        self._categories: dict[str, str] = {}
        self._stem_classes: dict[int, str] = {}
        affixes: dict[tuple[Side, bool], Counter[Affix]] = defaultdict(Counter)
        for template, uses in morphology.templates.items():
            if template.side:
                affixes[template.side, bool(template.fixed)].update(uses.affixes)
        self._affixes = {
            (side, paired): self._add_affixes(side, "Paired" * paired + title(side), counts)
            for (side, paired), counts in affixes.items()
        }
        """For each side, alone or with a fixed piece on the other: a class, and what is in it."""
        for side, paired in affixes:
            if paired and (side, False) in affixes:
                (plain, _), (wider, _) = self._affixes[side, False], self._affixes[side, True]
                inventory.link(plain, wider)

    def add_templates(self, word_classes: Mapping[int, str]) -> None:
        """Put each way to make words into its class, given their names."""
        templates = self._morphology.templates
        for template in sorted(templates, key=lambda template: -templates[template].count):
            self._add_template(template, word_classes[template.word_class])
        for entry in self._inventory.learned():
            entry.parents = self._inventory.constructions.nearest_parents(entry.name)

    def _add_template(self, template: Template, word_class: str) -> None:
        uses, side = self._morphology.templates[template], template.side
        stems: Counter[str] = Counter()
        for label, count in uses.stem_classes.most_common():
            stems[self._stem_class(label)] += count
        stem = next(iter(stems)) if len(stems) == 1 else self._any_stem()
        fixed = template.fixed.strip()
        parts, names = [_Part(STEM, stem)], [stem]
        if side:
            parts.append(_Part(side, self._affixes[side, bool(fixed)][0], template.spaced))
            names.append(title(side) + "Word" * template.spaced)
        if fixed:
            word = Word(self._free(fixed, "Circumfix"), _unhyphenated(fixed), heading=AFFIXES)
            name = self._inventory.include(word).name
            parts.insert(0, _Part("fixed", name, has_meaning=False))
            parts[1] = parts[1]._replace(spaced=fixed != template.fixed)
            names.insert(0, title(fixed) + "Word" * (fixed != template.fixed))
        if side == "prefix":
            parts, names = _mirrored(parts), names[::-1]
        name = "-".join(names) + _bringing(template.features) * (not side)
        wishes = [name if side or template.features else f"Bare{name}", f"{name}_As_{word_class}"]
        phrase = self._add_phrase(wishes, parts, template.features, word_class)
        phrase.notes = phrase.notes or (f"Example: {uses.forms[0].spelling}",)
        phrase.count += uses.count
        phrase.fillers.update({(STEM, name): n for name, n in stems.items() if name != stem})
        for affix, count in uses.affixes.items():
            assert side
            phrase.fillers[side, self._affixes[side, bool(fixed)][1][affix]] += count

    def _add_phrase(
        self, wishes: Sequence[str], parts: Sequence[_Part], features: Features, parent: str
    ) -> Phrase:
        """It means what all its parts do, with some more features."""
        taken = constituent_names()
        constituents = tuple(Constituent(taken.new(part.name), part.type) for part in parts)
        places = [place for place, part in enumerate(parts) if part.has_meaning]
        head = next((place for place in places if parts[place].name == STEM), places[0])
        others = (Branch("", False, Fragment("feature", str(n))) for n in places if n != head)
        ontology, names = self._ontology, [each.name for each in constituents]
        builder = PoleBuilder(ontology.base, ontology.repeated, names, range(len(parts)))
        phrase = Phrase(
            self._inventory.names.first_free(wishes),
            constituents,
            frozenset(Order(n, n + 1, p.spaced, not p.spaced) for n, p in enumerate(parts[1:])),
            meaning=builder.pole(Fragment("part", str(head), (*features, *others))),
            parents=[parent],
            heading=TEMPLATES,
        )
        said = parent, phrase.constituents, phrase.order, phrase.meaning.bindings
        if said not in self._phrases:
            phrase.name = self._inventory.names.new(phrase.name)
            self._phrases[said] = self._inventory.add(phrase)
        return self._phrases[said]

    def _add_affixes(
        self, side: Side, wish: str, counts: Counter[Affix]
    ) -> tuple[str, dict[Affix, str]]:
        """A class of affixes. Those heard only once are left to a chain, if it would give them."""
        chains, predicted = find_chains(counts)
        names = {}
        for affix, count in counts.most_common():
            if affix not in predicted:
                sense = Sense(
                    _unhyphenated(affix.spelling), Fragment("concept", NAMELESS, affix.features)
                )
                wishes = _wishes(affix.spelling, title(side), _values(affix.features))
                names[affix] = self._add_word(sense, count, wishes, AFFIXES)
        usual = ", ".join(affix.spelling for affix, _ in counts.most_common(6))
        home = self._class(wish, f"Such as {usual}.", names.values(), self._ontology.sign)
        kinds: dict[Hashable, dict[Affix, Chain]] = defaultdict(dict)
        for affix, chain in chains.items():
            kinds[chain.kind][affix] = chain
        links = self._add_links(side, chains.values())
        for some in kinds.values():
            phrase = self._add_chain(side, list(some.values()), links, home)
            phrase.count += len(predicted & some.keys())
            names |= dict.fromkeys(predicted & some.keys(), phrase.name)
        return home, names

    def _add_links(
        self, side: Side, chains: Iterable[Chain]
    ) -> dict[tuple[str, ...], tuple[str, dict[Affix, str]]]:
        """The halves of some chains, in a class for each set of roles."""
        halves: dict[tuple[str, ...], Counter[Affix]] = defaultdict(Counter)
        for half in (half for chain in chains for half in (chain.first, chain.second)):
            if half.spelling:
                halves[half.roles][half] += 1
        return {
            roles: self._add_affixes(side, f"{_role_name(roles)}-{title(side)}", counts)
            for roles, counts in halves.items()
        }

    def _add_chain(
        self,
        side: Side,
        chains: Sequence[Chain],
        links: Mapping[tuple[str, ...], tuple[str, dict[Affix, str]]],
        home: str,
    ) -> Phrase:
        first, second, spaced = chains[0]
        places = [place for place, half in enumerate((first, second)) if half.spelling]
        roles = [(first, second)[place].roles for place in places]
        names = ["first", "second"] if len(set(roles)) < len(roles) else map(_role_name, roles)
        parts = [
            _Part(lower_camel(name), links[each][0], spaced)
            for name, each in zip(names, roles, strict=True)
        ]
        silent = tuple(f for half in (first, second) if not half.spelling for f in half.features)
        name = "-".join(map(_role_name, roles)) + "Word" * spaced + _bringing(silent)
        phrase = self._add_phrase([name, f"{name}_As_{home}"], parts, silent, home)
        example = "-".join(filter(None, (first.spelling, second.spelling)))
        phrase.notes = phrase.notes or (f"Example: {example}",)
        for place, constituent in zip(places, phrase.constituents, strict=True):
            for chain in chains:
                half = (chain.first, chain.second)[place]
                phrase.fillers[constituent.name, links[half.roles][1][half]] += 1
        return phrase

    def _stem_class(self, label: int) -> str:
        if label not in self._stem_classes:
            stems = self._morphology.stem_classes[label]
            order = sorted(stems, key=lambda stem: (-stems[stem], stem.spelling))
            names = [
                self._add_word(s, stems[s], _wishes(s.spelling, "Stem", title(s.concept)), STEMS)
                for s in order
            ]
            note = f"Such as {', '.join(_shown(stem) for stem in order[:4])}."
            wish = self._inventory.names.first_free([f"{title(s.spelling)}X-Stem" for s in order])
            self._stem_classes[label] = self._class(wish, note, names, self._any_stem())
        return self._stem_classes[label]

    def _any_stem(self) -> str:
        return self._class("Stem", "Any stem.", (), self._ontology.sign)

    def _class(self, wish: str, note: str, members: Iterable[str], parent: str) -> str:
        """A category of pieces of words, or the one in which the prior has most of these."""
        inventory, members = self._inventory, list(members)
        if wish not in self._categories:
            home = self._given.class_of_pieces(wish, members, self._categories.values())
            if home is None:
                home = inventory.names.new(inventory.names.first_free([wish, f"Bound{wish}"]))
                inventory.add(Category(home, parents=[parent], notes=(note,), heading=TEMPLATES))
            self._categories[wish] = home
        for member in members:
            if not inventory.constructions.under(member, self._categories[wish]):
                inventory.link(member, self._categories[wish])
        return self._categories[wish]

    def _free(self, spelling: str, kind: str) -> str:
        return self._inventory.names.first_free(_wishes(spelling, kind, ""))


def _mirrored(parts: Sequence[_Part]) -> list[_Part]:
    spaces = [False, *(part.spaced for part in parts[:0:-1])]
    return [part._replace(spaced=space) for part, space in zip(parts[::-1], spaces, strict=True)]


def _wishes(spelling: str, kind: str, meaning: str) -> list[str]:
    """Names for a piece of a word, each more exact than the last."""
    tails = [kind, f"{kind}-{meaning}"] if meaning else [kind]
    tails = tails[-1:] if kind != "Stem" else tails
    return [
        f"{head}-{tail}" for head in (title(spelling), spelling.replace(" ", "_")) for tail in tails
    ]


def _unhyphenated(spelling: str) -> str:
    """The analyzer passes over a hyphen at a joint."""
    return spelling.strip("-") or spelling


def _shown(stem: Sense) -> str:
    return stem.spelling if stem.spelling == stem.concept else f"{stem.spelling} ({stem.concept})"


def _values(features: Features) -> str:
    """A number says little without its role."""
    values = ((role, value.label) for role, _, value in features)
    return "-".join(
        title(f"{role} {value}" if value[:1].isdigit() else value) for role, value in values
    )


def _role_name(roles: Iterable[str]) -> str:
    return "".join(map(title, roles))


def _bringing(features: Features) -> str:
    return f"_With_{_values(features)}" if features else ""
