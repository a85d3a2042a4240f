"""ECG source as lines of Pygments tokens, for pages and figures."""

from functools import lru_cache

from pygments.token import _TokenType

from ecgc.render.highlighting import EcgLexer

Tokens = list[tuple[_TokenType, str]]


@lru_cache(maxsize=8)
def token_lines(text: str) -> list[Tokens]:
    """The tokens of each line. A page asks twice, for a definition's source and for its figure."""
    lines: list[Tokens] = [[]]
    for _, type, value in EcgLexer().get_tokens_unprocessed(text):
        first, *rest = ([(type, piece)] if piece else [] for piece in value.split("\n"))
        lines[-1] += first
        lines += rest
    return lines
