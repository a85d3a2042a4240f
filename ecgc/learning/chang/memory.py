"""The few tokens that stand for all the data when an operation is weighed (thesis 7.3.2)."""

from collections import deque
from random import Random
from typing import Generic, TypeVar

from ecgc.learning.chang.parameters import Parameters

T = TypeVar("T")


class Memory(Generic[T]):
    """The most recent tokens, the latest challenges, and a random sample."""

    def __init__(self, parameters: Parameters, random: Random) -> None:
        self.recent: deque[T] = deque(maxlen=parameters.recent)
        self.challenges: deque[T] = deque(maxlen=parameters.challenge)
        """The latest that were not well understood."""
        self.sample: list[T] = []
        """Every token so far is equally likely to be here."""
        self._size, self._random, self._heard = parameters.random, random, 0

    def add(self, token: T, challenging: bool) -> None:
        """Remember a token, perhaps in place of an older one."""
        self._heard += 1
        self.recent.append(token)
        if challenging:
            self.challenges.append(token)
        if len(self.sample) < self._size:
            self.sample.append(token)
            return
        place = self._random.randrange(self._heard)
        if place < self._size:
            self.sample[place] = token

    def tokens(self) -> list[T]:
        """The newest first, each once."""
        return list(dict.fromkeys([*reversed(self.recent), *self.challenges, *self.sample]))
