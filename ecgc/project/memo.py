"""Not working out again what has not changed, for a program that reads one project many times."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from ecgc.diagnostics import Diagnostic

if TYPE_CHECKING:
    from ecgc.syntax import IncrementalParser

T = TypeVar("T")
Results = dict[Hashable, Any]

LASTING_SHELVES = 8
WORDS_OF = "words of "
"""Begins the name of the shelf for one file's word lists. All others are for a library."""


class Shelf:
    """Results of one kind, each under a key that holds all that it depends on."""

    def __init__(self, earlier: Results) -> None:
        self._earlier = earlier
        self.used: Results = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """The result for `key`, which `make` gives unless it is there from the last time."""
        if key not in self.used:
            self.used[key] = self._earlier[key] if key in self._earlier else make()
        result: T = self.used[key]
        return result


class _Read(NamedTuple):
    given: object
    result: Any
    problems: list[Diagnostic]


class Memo:
    """What was last made of each file. The compiler's cache is a memo that outlasts the program."""

    def __init__(self) -> None:
        self._latest: dict[tuple[object, str], _Read] = {}
        self._parsers: dict[tuple[str, bool | None], IncrementalParser] = {}
        self._shelves: dict[str, tuple[Results, Results]] = {}

    def read(
        self, reader: Callable[..., T], text: str, file: str, *rest: object
    ) -> tuple[T, list[Diagnostic]]:
        """The result of `reader(text, file, *rest, problems)`, and those problems."""
        given, key = (text, rest), (reader, file)
        latest = self._latest.get(key)
        if latest is None or latest.given != given:
            problems: list[Diagnostic] = []
            latest = self._latest[key] = _Read(given, reader(text, file, *rest, problems), problems)
        return latest.result, latest.problems

    def parser(self, file: str, reserved: bool | None) -> "IncrementalParser":
        """The parser that has seen the earlier versions of a file."""
        from ecgc.syntax import IncrementalParser

        if (file, reserved) not in self._parsers:
            self._parsers[file, reserved] = IncrementalParser(file, reserved=reserved)
        return self._parsers[file, reserved]

    @contextmanager
    def shelf(self, name: str) -> Iterator[Shelf]:
        """The shelf of this name. What is not asked for while it is open can be forgotten."""
        earlier = self._recall(name)
        shelf = Shelf(earlier)
        yield shelf
        if shelf.used.keys() - earlier.keys():
            self._keep(name, shelf.used)

    def _recall(self, name: str) -> Results:
        """The last two states, since a keystroke is often undone by the next."""
        older, newer = self._shelves.get(name, ({}, {}))
        return older | newer

    def _keep(self, name: str, results: Results) -> None:
        _, newer = self._shelves.get(name, ({}, {}))
        self._shelves[name] = newer, results


class SharedMemo(Memo):
    """For reading a grammar once. What it makes of the standard library stays for the next one."""

    _lasting: ClassVar[dict[str, Results]] = {}

    def _recall(self, name: str) -> Results:
        return self._lasting.get(name, {})

    def _keep(self, name: str, results: Results) -> None:
        if not name.startswith(WORDS_OF):
            self._lasting.pop(name, None)
            self._lasting[name] = results
            for oldest in list(self._lasting)[:-LASTING_SHELVES]:
                self._lasting.pop(oldest, None)
