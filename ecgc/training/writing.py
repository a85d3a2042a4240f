"""The block of trained weights in a grammar's file. Nothing outside that block is changed."""

import re
from collections.abc import Mapping

from ecgc.files import line_end
from ecgc.project.weight_lines import read_weights, weight_line
from ecgc.project.weights import Feature, entries_of, table_of
from ecgc.syntax import parse

HEADING = "// Trained weights. Further training goes on from them, and rewrites the lines below."
_BLOCK = re.compile(
    rf"(?<![^\r\n\ufeff]){re.escape(HEADING)}[ \t]*(?:(?:\r\n|\r|\n)//@ weight [^\r\n]*)*"
)


def weight_block(weights: Mapping[Feature, float]) -> str:
    """The heading and a line for each weight, sorted so that a type's lines stand together."""
    features = sorted((f for f in weights if weights[f]), key=lambda f: (f.kind == "role", f.words))
    return "\n".join([HEADING, *(weight_line(each, weights[each]) for each in features)])


def has_block(text: str) -> bool:
    """Whether a file's text has trained weights."""
    return _BLOCK.search(text) is not None


def weights_in_block(text: str) -> dict[Feature, float]:
    """Those of the first block in a file's text, if it has any."""
    block = _BLOCK.search(text)
    module, _ = parse(block[0] if block else "", "")
    return dict(entries_of(read_weights([module])))


def with_block(text: str, changes: Mapping[Feature, float]) -> str:
    """A file's text with `changes` added to its block, which a file without one gets at its end."""
    sums = entries_of(table_of([*weights_in_block(text).items(), *changes.items()]))
    end = line_end(text)
    block = weight_block({feature: round(weight, 6) for feature, weight in sums}).replace("\n", end)
    if has_block(text):
        return _BLOCK.sub(lambda _: block, text, count=1)
    if text.strip():
        text += end if text.endswith(("\n", "\r")) else 2 * end
    return text + block + end
