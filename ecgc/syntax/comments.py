"""Which token each comment belongs to."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ecgc.syntax.ast import Comment
from ecgc.syntax.lexer import Token, is_unclosed


def attach_comments(tokens: Sequence[Token], comments: Sequence[Comment]) -> None:
    """Hand every comment to a token. Those that close the file go above the last one, `END`."""
    gaps: dict[int, list[Comment]] = {}
    index = 0
    for comment in comments:
        while (tokens[index].line, tokens[index].column) < comment.span.start:
            index += 1
        gaps.setdefault(index, []).append(comment)
    for index, gap in gaps.items():
        if index == 0:
            tokens[0].above = tuple(gap)
        else:
            _share(gap, tokens[index - 1], tokens[index])


def is_flush(comment: Comment) -> bool:
    """Whether it has later lines at the margin. Those cannot be indented, so neither is it."""
    return re.search(r"\n\S", comment.text) is not None


def _share(gap: list[Comment], previous: Token, following: Token) -> None:
    # An unclosed comment must stay last, however the printer orders the blocks.
    movable = gap[:-1] if is_unclosed(gap[-1]) else gap
    beside, line = 0, previous.line
    while beside < len(movable) and gap[beside].span.line == line:
        line = gap[beside].span.end_line
        beside += 1
    indentable = list(takewhile(lambda comment: not is_flush(comment), movable[beside:]))
    below = beside + _count_below(indentable, previous, following)
    previous.beside, previous.below = tuple(gap[:beside]), tuple(gap[beside:below])
    following.above = tuple(gap[below:])


def _count_below(comments: list[Comment], previous: Token, following: Token) -> int:
    """How many of the comments end the previous block, rather than introduce the next line."""
    count = 0
    if comments and previous.indent > following.indent and not comments[0].blank_before:
        count = _count_commented_out(comments, following)
    while count < len(comments) and comments[count].span.column > following.indent:
        count += 1
    return count


def _count_commented_out(comments: list[Comment], following: Token) -> int:
    """Editors put the `//` at the margin, where it says nothing about the depth of its line."""
    for count, comment in enumerate(comments):
        if following.indent > 1 and comment.span.column > 1:
            return count
        if comment.blank_after:
            return count + 1
    return len(comments) if following.indent > 1 or not following.text else 0
