"""Which words each node of a semspec came from.

Nothing here knows the name of any construction or role. It goes by the tree of constructs, and by
the nodes that their meanings share.
"""

from functools import lru_cache, partial
from typing import NamedTuple

from ecgc.analysis.contributions import Contribution, contributions
from ecgc.analysis.memo import Memo
from ecgc.analysis.results import Analysis, Construct
from ecgc.compiler import Grammar
from ecgc.compiler.nets import SOURCE, TARGET
from ecgc.features import UNTYPED


class Mentions:
    """The phrases that mean each node of an analysis, and the words that evoke it.

    In "the dog ran", both "the" and "dog" mean the dog, as "the dog" does, but "dog" evokes it.
    """

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._graph = analysis, analysis.graph
        self._tables = _tables(analysis.grammar)
        self.phrases: dict[int, list[Construct]] = {}
        """For each node, the constructs whose meaning it is, parents first."""
        self.triggers: dict[int, Construct] = {}
        """For each node, the word that evokes it, or a construct that stands for a run of words."""
        self.poles: dict[int, int | None] = {}
        """For the node of each construct, that of its meaning."""
        self.borrowed: set[int] = set()
        """The nodes that have no word of their own, and so have that of one of their parts."""
        self._settled: set[int] = set()
        """The nodes whose trigger no phrase can improve on."""
        words: list[Contribution] = []
        phrases: list[Contribution] = []
        for contribution in contributions(analysis):
            construct, pole, _ = contribution
            self.poles[construct.node] = pole
            if construct.start == construct.end:
                continue
            if pole in self.phrases:
                self.phrases[pole].append(construct)
            elif pole is not None:
                self.phrases[pole] = [construct]
            (phrases if construct.children else words).append(contribution)
        self._trace_words(words)
        phrases.reverse()
        maps = self._trace_targets(phrases) if analysis.grammar.maps else set()
        self._trace_poles(phrases)
        for phrase, pole, evoked in phrases:
            for node in evoked:
                if node not in self.triggers and node not in maps:
                    self._trace_evoked(node, phrase, pole)

    def phrase(self, node: int) -> Construct | None:
        """The largest phrase that means a node: of several, the one with its trigger.

        "wash it and dry it" may have the meaning of its first half, but is no phrase of washing.
        """
        trigger = self.triggers.get(node)
        phrases = self.phrases.get(node, [])
        for joint in [phrase for phrase in phrases if self._joins(node, phrase)]:
            phrases = [phrase for phrase in phrases if not _covers(phrase, joint)]
        around = (phrase for phrase in phrases if trigger and _covers(phrase, trigger))
        return next(around, phrases[0] if phrases else trigger)

    def phrase_beside(self, node: int, word: Construct) -> Construct | None:
        """The phrase that means a node as a word's dependent: the nearest without that word.

        For "saw" in "the dog that Mary saw" it is "the dog", and for "red" in "a red ball", "ball".
        """
        phrases = self.phrases[node]
        outer = phrases[0]
        if phrases[-1].end <= outer.end and (outer.end <= word.start or word.end <= outer.start):
            return outer
        apart = [each for each in phrases if each.end <= word.start or word.end <= each.start]
        nearest, level = apart, self._analysis.roots
        while level and len(apart) > 1:
            above = next((each for each in level if _covers(each, word)), word)
            apart = [each for each in apart if _covers(above, each)]
            nearest, level = apart or nearest, above.children
        return max(nearest, key=lambda each: each.end - each.start, default=None)

    def _joins(self, node: int, phrase: Construct) -> bool:
        """Whether a word of the phrase relates the node to a peer, which shares a participant.

        That holds of "and" between two predicates, and not of "on" in "the cup on the table".
        """
        poles = {self.poles[child.node] for child in phrase.children}
        words = (self.poles[child.node] for child in phrase.children if not child.children)
        related = (self._fillers(word) & poles for word in words if word is not None)
        peers = (peer for parts in related if node in parts for peer in parts - {node})
        return any(not self._fillers(peer).isdisjoint(self._fillers(node)) for peer in peers)

    def _trace_words(self, words: list[Contribution]) -> None:
        """Of the words that mean or evoke a node, take the one that says the most by itself.

        Of two that say as much it is the longer, since function words tend to be short.
        """
        types, content = self._graph.types, self._tables.content
        spellings = self._analysis.words
        words.sort(key=lambda word: len(spellings[word[0].start]), reverse=True)
        words.sort(key=lambda word: content[types[word[0].node]], reverse=True)
        for word, pole, _ in words:
            if pole is not None and pole not in self.triggers:
                self.triggers[pole] = word
                if content[types[word.node]].type == types[pole]:
                    self._settled.add(pole)
        for word, _, evoked in words:
            for node in evoked:
                self.triggers.setdefault(node, word)

    def _trace_targets(self, phrases: list[Contribution]) -> set[int]:
        """A metaphor's target has the word of its source, as "rose" is for an increase.

        It gives the maps themselves, which relate no words.
        """
        types, paired, maps = self._graph.types, self._analysis.grammar.maps, set()
        for phrase, _, evoked in phrases:
            for node in (node for node in evoked if types[node] in paired):
                maps.add(node)
                roles = self._graph.roles(node)
                if SOURCE not in roles or TARGET not in roles:
                    continue
                scene = {roles[SOURCE], *self._fillers(roles[SOURCE])}
                words = (child for child in phrase.children if not child.children)
                word = next((each for each in words if self.poles[each.node] in scene), None)
                word = self.triggers.get(roles[SOURCE], word)
                if word and roles[TARGET] not in self._settled:
                    self.triggers[roles[TARGET]] = word
                    self._settled.add(roles[TARGET])
        return maps

    def _trace_poles(self, phrases: list[Contribution]) -> None:
        """Find triggers for what phrases mean, from the innermost phrase outwards."""
        for phrase, node, _ in phrases:
            if node is None or node in self._settled:
                continue
            # A phrase brings its meaning itself unless it has it from a constituent.
            brings = node not in [self.poles[child.node] for child in phrase.children]
            verb = self._verb(node, phrase) if brings else None
            if verb:
                self.triggers[node] = verb
                self._settled.add(node)
            elif brings and (converted := self._converted(node, phrase)):
                self.triggers[node] = converted
                self._settled.add(node)
            elif node not in self.triggers or node in self.borrowed:
                markers = self._markers(phrase)
                guess = self._relator(node, phrase) if brings and not markers else None
                if markers:
                    self.triggers[node] = markers
                    self.borrowed.discard(node)
                    self._settled.add(node)
                elif guess:
                    # A function word further up, such as a copula, would be better.
                    self.triggers[node] = guess
                    self.borrowed.add(node)

    def _trace_evoked(self, node: int, phrase: Construct, pole: int | None) -> None:
        trigger = self._verb(node, phrase)
        if not trigger and pole is not None and pole in self._fillers(node):
            trigger = self._modifier(node, phrase, pole)
            if not trigger and pole not in self.borrowed:
                trigger = self.triggers.get(pole)
        trigger = trigger or self._markers(phrase) or self._relator(node, phrase)
        if trigger:
            self.triggers[node] = trigger
            self.borrowed.add(node)

    def _modifier(self, node: int, phrase: Construct, head: int) -> Construct | None:
        """A word that only this node joins to its phrase's meaning: a particle, or a modal."""
        only_here = self._fillers(node) - self._fillers(head) - {head}
        words = [child for child in phrase.children if not child.children]
        words += [self.phrases[n][0] for n in sorted(only_here) if self._is_one_word(n)]
        return next((word for word in words if self.poles[word.node] in only_here), None)

    def _is_one_word(self, node: int) -> bool:
        return node in self.phrases and not self.phrases[node][0].children

    def _verb(self, node: int, phrase: Construct) -> Construct | None:
        """The word whose meaning is a part of the node, is of its kind, and shares its roles."""
        types, kinship = self._graph.types, self._tables.kinship
        fillers = self._fillers(node)
        best, verb = (False, 0), None
        for child in phrase.children:
            pole = self.poles[child.node]
            if pole in fillers and pole in self.triggers:
                shared_kinds = kinship[types[node], types[pole]]
                rank = (not child.children, shared_kinds)
                if shared_kinds and rank > best and not fillers.isdisjoint(self._fillers(pole)):
                    best, verb = rank, self.triggers[pole]
        return verb

    def _converted(self, node: int, phrase: Construct) -> Construct | None:
        """The word that a phrase gives a new meaning to, if only a vaguer word has that meaning.

        Where "a walk" is made from the verb, it is "walk" that evokes the thing, and not "a".
        """
        if len(phrase.children) > 1 or node not in self.triggers or node in self.borrowed:
            return None
        pole = self.poles[phrase.children[0].node]
        return self.triggers.get(pole) if pole in self._fillers(node) else None

    def _markers(self, phrase: Construct) -> Construct | None:
        """The first run of a phrase's words that mean nothing alone: a copula, or an idiom."""
        run: list[Construct] = []
        for child in phrase.children:
            if self.poles[child.node] is None and self._has_letters(child):
                run.append(child)
            elif run:
                break
        return run[0]._replace(end=run[-1].end, children=()) if run else None

    def _relator(self, node: int, phrase: Construct) -> Construct | None:
        """A part of the node that relates the phrase's other parts, or else a sign, such as `+`."""
        fillers = self._fillers(node)
        poles = [self.poles[child.node] for child in phrase.children]
        for child, pole in zip(phrase.children, poles, strict=True):
            if pole in fillers and pole in self.triggers:
                related = fillers if child.children else fillers.union(poles)
                if not related.isdisjoint(self._fillers(pole)):
                    return self.triggers[pole]
        signs = [child for child in phrase.children if self.poles[child.node] is None]
        return signs[-1] if signs and signs[-1].start < signs[-1].end else None

    def _fillers(self, node: int) -> set[int]:
        return {node + distance for distance in self._graph.arcs[node].values()}

    def _has_letters(self, construct: Construct) -> bool:
        words = self._analysis.words[construct.start : construct.end]
        return any(map(str.isalnum, "".join(words)))


def _covers(outer: Construct, inner: Construct) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


class _Content(NamedTuple):
    """How much a word says by itself. The fields are in the order of their weight."""

    depth: int
    """The number of types that its meaning's type is a kind of."""
    size: int
    type: int


class _Tables(NamedTuple):
    content: Memo[int, _Content]
    """By a word's construction."""
    kinship: Memo[tuple[int, int], int]
    """How many types two types are both a kind of."""


@lru_cache(maxsize=2)
def _tables(grammar: Grammar) -> _Tables:
    return _Tables(Memo(partial(_content, grammar)), Memo(partial(_kinship, grammar)))


def _content(grammar: Grammar, construction: int) -> _Content:
    template = grammar.constructions[construction].template
    pole = template.at("m")
    type = UNTYPED if pole is None else template.types[pole]
    return _Content(len(grammar.lattice.ancestors(type)) if type else 0, len(template.types), type)


def _kinship(grammar: Grammar, types: tuple[int, int]) -> int:
    first, second = map(grammar.lattice.ancestors, types)
    return len(set(first).intersection(second) - {UNTYPED})
