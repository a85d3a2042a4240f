"""A compiled grammar's definitions, by their names."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from ecgc.compiler.grammar import Grammar
from ecgc.compiler.model import Kind

T = TypeVar("T")


class ByName(Mapping[str, T]):
    """Definitions of one kind. A listed word is compiled only when one of its own is taken."""

    def __init__(self, grammar: Grammar, kind: Kind, by_type: Mapping[int, T]) -> None:
        self._grammar, self._kind, self._by_type = grammar, kind, by_type

    def __getitem__(self, name: str) -> T:
        type = self._grammar.find(self._kind, name) if isinstance(name, str) else None
        if type is None:
            raise KeyError(name)
        return self._by_type[type]

    def __iter__(self) -> Iterator[str]:
        return self._grammar.names(self._kind)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))
