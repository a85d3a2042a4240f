"""Examples from a treebank, whose dependency trees say how the words belong together.

Nothing here knows a language or a grammar's names. An analysis is wrong where a construct covers
words that are no phrase of the tree, where a phrase has another head than the tree's, where a
verb's frame lacks an argument or has a role that the tree has no link for, and where a word is read
as a class that does not go with its tag.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from ecgc.analysis import Analysis
from ecgc.analysis.frames import Characters, frames_of
from ecgc.analysis.mentions import Mentions
from ecgc.analysis.scanner import Scanner
from ecgc.analysis.word_lattice import Match, WordLattice
from ecgc.compiler import Grammar
from ecgc.corpus.formats.conllu import Tree, TreeWord
from ecgc.training.examples import Example

# The relations are those of Universal Dependencies.
ARGUMENTS = frozenset({"nsubj", "obj", "iobj", "csubj", "ccomp", "xcomp"})
FUNCTION_WORDS = frozenset({"aux", "case", "cc", "clf", "cop", "det", "fixed", "mark"})
MARKERS = FUNCTION_WORDS | {"advmod"}
"""A grammar may take these for heads, as it does "when" in "when he left"."""
SERIES = frozenset({"conj", "flat", "list"})
UNLIKELY = 0.15
"""A reading is wrong if its class has the word's tag so much less often than a rival's class."""
ESTIMATES = 4
"""Rounds of expectation and maximization, for which tags go with which classes."""

WordClass = frozenset[int]


class Tagging:
    """Learns which of a treebank's tags go with which of a grammar's classes of words."""

    def __init__(self, grammar: Grammar, trees: Sequence[Tree]) -> None:
        self._grammar = grammar
        self.class_of = cache(self._class_of)
        self.scanner = scanner = Scanner(grammar.lexicon)
        words = Counter((word.form, word.tag) for tree in trees for word in tree.words)
        classes = cache(lambda form: self._classes(scanner.read(form)))
        tokens = Counter[tuple[frozenset[WordClass], str]]()
        for form, tag in words:
            tokens[classes(form), tag] += words[form, tag]
        self._shares: dict[tuple[WordClass, str], float] = defaultdict(lambda: 1.0)
        for _ in range(ESTIMATES):
            self._estimate(tokens)

    def share(self, construction: int, tag: str) -> float:
        """How often the words of a lexical construction's class have a tag."""
        return self._shares.get((self.class_of(construction), tag), 0.0)

    def _class_of(self, construction: int) -> WordClass:
        """All that is above a word of a list, but for what its own line defines.

        Any other word is a class by itself, and so is a listed one that the grammar singles out.
        """
        listed, above = self._grammar.listed, self._grammar.lattice.ancestors(construction)
        return frozenset(type for type in above if not listed or type < listed.first_type)

    def _classes(self, word: WordLattice) -> frozenset[WordClass]:
        whole = (match for match in word.matches if match.end - match.start == len(word.positions))
        return frozenset(self.class_of(match.reading.construction) for match in whole)

    def _estimate(self, tokens: Counter[tuple[frozenset[WordClass], str]]) -> None:
        pairs: dict[tuple[WordClass, str], float] = defaultdict(float)
        totals: dict[WordClass, float] = defaultdict(float)
        for (classes, tag), times in tokens.items():
            total = sum(self._shares[each, tag] for each in classes)
            for each in classes:
                part = times * self._shares[each, tag] / total
                pairs[each, tag] += part
                totals[each] += part
        self._shares = {(each, tag): part / totals[each] for (each, tag), part in pairs.items()}


class TreeExample(Example):
    """A sentence with its dependency tree."""

    def __init__(self, tree: Tree, tagging: Tagging) -> None:
        super().__init__(tree.text)
        self._tagging = tagging
        self._words = {word.number: word for word in tree.words if word.relation != "punct"}
        self._by_place = {(word.start, word.end): word for word in self._words.values()}
        self._tops = cache(self._tops_of)

    def narrowed(self, grammar: Grammar, sentence: WordLattice) -> WordLattice:
        columns = range(len(sentence.positions) + 1)
        stretches = ((start, end) for end in columns for start in range(end - 1))
        barred = (each for each in stretches if not self._is_phrase(sentence.characters(*each)))

        def fits(match: Match) -> bool:
            start, _ = sentence.characters(match.start, match.end)
            return (start, match.reading.construction) not in self._misread

        return sentence.preferring(fits)._replace(barred=frozenset(barred))

    @cached_property
    def _misread(self) -> set[tuple[int, int]]:
        """The readings that do not go with their word's tag: its start, and their construction."""
        sentence = self._tagging.scanner.read(self.text)
        rivals: dict[TreeWord, dict[int, float]] = defaultdict(dict)
        for start, end, reading in sentence.matches:
            word = self._by_place.get(sentence.characters(start, end))
            if word:
                type = reading.construction
                rivals[word][type] = self._tagging.share(type, word.tag)
        return {
            (word.start, type)
            for word, shares in rivals.items()
            for type, share in shares.items()
            if share < UNLIKELY * max(shares.values())
        }

    def mistakes(self, analysis: Analysis) -> float:
        find, constructs = analysis.grammar.find, analysis.constructs
        phrases = {analysis.characters(each) for each in constructs if each.children}
        words = (each for each in constructs if not each.children)
        readings = {(analysis.characters(w)[0], find("construction", w.name)) for w in words}
        false_phrases = sum(not self._is_phrase(phrase) for phrase in phrases)
        misread = len(readings & self._misread)
        return false_phrases + misread + self._wrong_heads(analysis) + self._wrong_roles(analysis)

    def _wrong_heads(self, analysis: Analysis) -> int:
        """As a noun with a participle, "the talks failed" has the tree's phrases and roles too.

        Only verbs are looked at, since grammars differ on the head of a name or an amount.
        """
        mentions, wrong = Mentions(analysis), 0
        for node, phrases in mentions.phrases.items():
            if node in mentions.triggers and node not in mentions.borrowed:
                heads = self._tops(analysis.characters(mentions.triggers[node]))
                tops = self._tops(analysis.characters(phrases[0]))
                if len(heads) == len(tops) == 1 and heads != tops:
                    is_verbal = heads[0].is_verb or tops[0].is_verb
                    wrong += is_verbal and heads[0].relation not in MARKERS
        return wrong

    def _wrong_roles(self, analysis: Analysis) -> int:
        found: set[tuple[int, int]] = set()
        for frame in frames_of(analysis):
            for owner in self._tops(frame.span):
                if owner.is_verb:
                    fillers = (top for role in frame.roles for top in self._tops(role.span))
                    found.update((owner.number, filler.number) for filler in fillers)
        return len(self._arguments - found) + sum(not self._are_near(*link) for link in found)

    @cached_property
    def _arguments(self) -> set[tuple[int, int]]:
        arguments = (word for word in self._words.values() if word.relation in ARGUMENTS)
        heads = ((self._words.get(word.head), word) for word in arguments)
        return {(head.number, word.number) for head, word in heads if head and head.is_verb}

    def _are_near(self, verb: int, filler: int) -> bool:
        """A role that is filled through control, a gap or a conjunction is no link of the tree.

        So a filler may also depend on a word above the verb, or be such a word.
        """
        above = self._words.get(verb)
        while above:
            if above.number in (filler, self._words[filler].head):
                return True
            is_open = above.relation in ("xcomp", "conj", "advcl", "acl", "amod")
            above = self._words.get(above.head) if is_open else None
        return False

    def _tops_of(self, characters: Characters) -> list[TreeWord]:
        """The words among some characters whose heads are not among them."""
        start, end = characters
        inside = {n: w for n, w in self._words.items() if start < w.end and w.start < end}
        return [word for word in inside.values() if word.head not in inside]

    def _is_phrase(self, characters: Characters) -> bool:
        """A grammar may also group conjuncts, or function words with a sister: "I will"."""
        tops = self._tops(characters)
        relations = {word.relation for word in tops} - FUNCTION_WORDS
        content = 1 if relations <= SERIES else sum(word.relation in relations for word in tops)
        return content <= 1 and len({word.head for word in tops}) <= 1
