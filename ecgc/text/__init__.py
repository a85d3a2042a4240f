"""Text as people type it: its words, its punctuation and its capitals. No ECG is in here."""

from ecgc.text.case import closest_spellings, fold, fold_among, lookup_key
from ecgc.text.characters import as_seen, is_punctuation
from ecgc.text.tokenizer import Token, tokenize, tokens_of, words_of

__all__ = [
    "Token",
    "as_seen",
    "closest_spellings",
    "fold",
    "fold_among",
    "is_punctuation",
    "lookup_key",
    "tokenize",
    "tokens_of",
    "words_of",
]
