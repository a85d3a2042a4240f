"""Lists of sentences, one to a line, in a file or a pipe."""

from collections.abc import Callable, Iterator
from typing import BinaryIO

from ecgc.diagnostics import InputError
from ecgc.files import decode, is_utf16, raw_lines
from ecgc.text.scripts import is_unspaced


def read_sentences(stream: BinaryIO, on_bad_line: Callable[[InputError], None]) -> Iterator[str]:
    """Each line that is not blank, as it comes. One that is not UTF-8 goes to `on_bad_line`."""
    file = getattr(stream, "name", "<stdin>")
    for number, line in raw_lines(stream, file):
        try:
            text = decode(line, file, number)
        except InputError as error:
            on_bad_line(error)
            if number <= 2 and is_utf16(line):  # and so are all the other lines
                return
        else:
            if text.strip():
                yield text


def count_sentences(stream: BinaryIO) -> int:
    """How many are left in a stream that can be read twice. It is left where it was."""
    start = stream.tell()
    count = sum(bool(line.strip()) for _, line in raw_lines(stream, stream.name))
    stream.seek(start)
    return count


def is_one_word(text: str) -> bool:
    """Whether it has no space, although its script puts one between words."""
    return " " not in text and not is_unspaced(text)
