from unicodedata import normalize

import penman
from hypothesis import given
from hypothesis import strategies as st

from ecgc import corpus
from ecgc.corpus import writing
from ecgc.meaning import Item, Meaning, Role

MARKS = st.sampled_from([*'()"/:~#\\ \t\n“”„\u2028\xa0', "::k", "-of", "x1", "é", "語"])
WORDS = st.lists(MARKS | st.text(st.characters(categories=["L", "N", "P"])), min_size=1).map(
    lambda parts: normalize("NFC", "".join(parts))
)


@given(concept=WORDS, role=WORDS.filter(bool), value=WORDS, sentence=WORDS)
def test_any_words_are_read_back(concept, role, value, sentence):
    meaning = Meaning({"a": Item(concept, (Role(role, value, constant=True),))}, ("a",))
    text = writing.entry({"snt": f"say {sentence}"}, meaning)
    (token,) = corpus.parse(text)
    (item,) = token.contexts[0].items.values()
    assert item == meaning.items["a"]
    assert list(token.metadata) == ["snt"]
    assert "".join(token.utterance.split()) == "".join(f"say{sentence}".split())
    assert len(penman.decode(meaning.to_penman()).triples) == 2
