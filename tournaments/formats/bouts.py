"""What every format shares. A side is known by its seed, from 1."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

# In place of a side: a bye, or the winner of a match that both sides forfeited.
NOBODY = 0
MAIN, LOWER, THIRD, FINAL = "main", "lower", "third", "final"


class Key(NamedTuple):
    part: str
    round: int
    slot: int

    def __str__(self) -> str:
        return f"{self.part}-{self.round}-{self.slot + 1}"


class Bout(NamedTuple):
    """None is what is not known yet."""

    first: int | None = None
    second: int | None = None
    winner: int | None = None
    # How many points the winner won by.
    margin: int = 0

    @property
    def sides(self) -> tuple[int | None, int | None]:
        return self.first, self.second

    @property
    def loser(self) -> int | None:
        if not self.winner:
            return self.winner
        return self.second if self.winner == self.first else self.first

    def walked_over(self, out: Set[int]) -> "Bout":
        """Decided without play, if it lacks two sides that are still in."""
        if self.winner is not None or None in self.sides:
            return self
        able = [side for side in self.sides if side and side not in out]
        return self if len(able) == 2 else self._replace(winner=able[0] if able else NOBODY)


type Bouts = Mapping[Key, Bout]


class Format(ABC):
    def __init__(self, sides: int) -> None:
        self.seeds = range(1, sides + 1)

    @abstractmethod
    def draw(self, bouts: Bouts, out: Set[int]) -> dict[Key, Bout]:
        """These bouts and all that follow from them. It is over when every one has a winner."""

    @abstractmethod
    def order(self, bouts: Bouts) -> list[int]:
        """The seeds, best first."""

    @abstractmethod
    def dependents(self, key: Key, bouts: Bouts) -> set[Key]:
        """The bouts whose sides follow from who wins this one."""

    def has_more(self, seed: int, bouts: Bouts) -> bool:
        return any(bout.winner is None and seed in bout.sides for bout in bouts.values())

    def places(self, bouts: Bouts, out: Set[int]) -> dict[int, int]:
        """A side that is out has no place, and those behind it move up."""
        placed = (seed for seed in self.order(bouts) if seed not in out)
        return {seed: place for place, seed in enumerate(placed, 1)}


def wins(bouts: Iterable[Bout]) -> Counter[int]:
    return Counter(bout.winner for bout in bouts if bout.winner)


def margins(bouts: Iterable[Bout]) -> Counter[int]:
    """The points that each side won by, less those that it lost by."""
    net = Counter[int]()
    for bout in bouts:
        if bout.winner and bout.loser:
            net[bout.winner] += bout.margin
            net[bout.loser] -= bout.margin
    return net
