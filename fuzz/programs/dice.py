"""Random choices that a reducer can take back.

Choices form a tree: each part of a program draws from its own fork, so that simplifying one part
leaves the others' numbers alone. A muted choice takes its simplest outcome, and so does all that
is below a muted fork. Whatever is muted, the result is a valid program.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
Choice = tuple[int, ...]


@dataclass(frozen=True)
class Recipe:
    """All that determines a program."""

    seed: int
    muted: frozenset[Choice] = frozenset()

    @property
    def is_closed(self) -> bool:
        """Whether the program lies wholly in LTO units, which makes a promise about it true."""
        return self.seed % 3 == 0


class Dice:
    def __init__(self, recipe: Recipe, log: list[Choice], path: Choice = ()) -> None:
        """`log` receives each choice that muting would change."""
        self._recipe = recipe
        self._log = log
        self._path = path
        self._is_muted = any(path[:length] in recipe.muted for length in range(len(path) + 1))
        self._random = random.Random(f"{recipe.seed} {path}")
        self._drawn = 0

    def _next_choice(self) -> Choice:
        self._drawn += 1
        return (*self._path, self._drawn)

    def fork(self) -> "Dice":
        return Dice(self._recipe, self._log, self._next_choice())

    def _index(self, weights: Sequence[float]) -> int:
        choice = self._next_choice()
        [index] = self._random.choices(range(len(weights)), weights)
        if index == 0 or self._is_muted or choice in self._recipe.muted:
            return 0
        self._log.append(choice)
        return index

    def chance(self, probability: float) -> bool:
        """False is the simple outcome."""
        return self._index([1 - probability, probability]) == 1

    def pick(self, options: Sequence[T]) -> T:
        """The first option is the simple outcome."""
        return options[self._index([1] * len(options))]

    def weighted(self, options: Mapping[T, float]) -> T:
        return list(options)[self._index(list(options.values()))]

    def constant(self) -> int:
        """A number that tells results apart. Muting it would only hide a failure."""
        return self._random.randrange(2, 100)

    def some(self, most: int, probability: float) -> Iterator["Dice"]:
        """Forks for up to `most` parts, each of which can be muted away on its own."""
        for fork in [self.fork() for _ in range(most)]:
            if fork.chance(probability):
                yield fork
