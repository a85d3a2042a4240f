"""From the texts of a corpus to their words, cut as the learned grammar will cut a new text."""

from collections.abc import Collection, Iterator, Mapping

from ecgc.learning.induction.clitics import CorpusCutter, Spellings
from ecgc.learning.induction.segmentation import Meant, in_pieces, lacks_spaces
from ecgc.text import Token, tokens_of
from ecgc.text.characters import is_mark
from ecgc.text.tokenizer import Knows, cut_at, number_edges


def words_by_text(
    texts: Mapping[str, Meant], known: Knows, clitics: Spellings | None
) -> dict[str, list[Token]]:
    """A word that is `known` stays whole."""
    sentences = {text: tokens_of(text, known) for text in texts}
    if clitics and any(clitics.values()):
        cutter = CorpusCutter(clitics, (t.word for own in sentences.values() for t in own), known)
        for text, meant in texts.items():
            sentences[text] = cutter.apart(text, sentences[text], meant.constants)
    for text, meant in texts.items():
        sentences[text] = [
            part
            for token in sentences[text]
            for part in ([token] if known(token.word) else _parts(token, meant.constants))
        ]
    if not lacks_spaces(sentences.values()):
        return sentences
    return dict(zip(texts, in_pieces(sentences, texts), strict=True))


def _parts(token: Token, constants: Collection[str]) -> Iterator[Token]:
    """A number is a word of its own, as in `7pm`. So is a constant before a mark, as in `Jo's`."""
    word = token.word
    if word.isalpha() or any(word in constant for constant in constants):
        return iter([token])
    ends = [len(each) for each in constants if each and word.startswith(each)]
    return cut_at(token, number_edges(word) or [end for end in ends if is_mark(word[end])][:1])
