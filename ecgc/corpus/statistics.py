"""What a corpus holds, in numbers."""

from collections import Counter
from collections.abc import Iterable

from attrs import frozen

from ecgc.corpus.model import InputToken
from ecgc.text import tokens_of


@frozen
class Statistics:
    """The counts of a corpus. Each `Counter` says how often each sentence, word or name occurs."""

    entries: int
    """How many entries the corpus has."""
    without_scene: int
    """How many of them have no scene."""
    with_candidates: int
    """How many of them have candidate scenes."""
    items: int
    """The nodes of all graphs. One that several candidates share counts once."""
    sentences: Counter[str]
    """How often each sentence occurs."""
    words: Counter[str]
    """Each punctuation mark counts as a word."""
    concepts: Counter[str]
    """How often each concept occurs."""
    roles: Counter[str]
    """How often each role occurs."""
    groups: Counter[str]
    """How many entries each `::group` has."""

    @classmethod
    def of(cls, tokens: Iterable[InputToken]) -> "Statistics":
        """Count the entries of a corpus, in one pass."""
        sentences, words, concepts, roles, groups = (Counter[str]() for _ in range(5))
        entries = without_scene = with_candidates = 0
        for token in tokens:
            entries += 1
            items = {name: item for each in token.contexts for name, item in each.items.items()}
            without_scene += not items
            with_candidates += len(token.contexts) > 1
            concepts.update(item.concept for item in items.values())
            roles.update(role.name for item in items.values() for role in item.roles)
            if token.utterance:
                said = [each.word for each in tokens_of(token.utterance)]
                sentences[" ".join(said)] += 1
                words.update(said)
            group = token.metadata.get("group")
            if group:
                groups[group] += 1
        counts = sentences, words, concepts, roles, groups
        return cls(entries, without_scene, with_candidates, concepts.total(), *counts)

    def to_dict(self) -> dict[str, object]:
        """The totals and averages that `ecgc corpus stats` prints."""
        return {
            "entries": self.entries,
            "without_scene": self.without_scene,
            "with_candidates": self.with_candidates,
            "sentences": self.sentences.total(),
            "distinct_sentences": len(self.sentences),
            "mean_length": round(self.words.total() / (self.sentences.total() or 1), 2),
            "longest": max((len(sentence.split()) for sentence in self.sentences), default=0),
            "words": self.words.total(),
            "distinct_words": len(self.words),
            "words_seen_once": sum(count == 1 for count in self.words.values()),
            "mean_items": round(self.items / (self.entries or 1), 2),
            "distinct_concepts": len(self.concepts),
            "distinct_roles": len(self.roles),
            "groups": dict(self.groups.most_common()),
        }
