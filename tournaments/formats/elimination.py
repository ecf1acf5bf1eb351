"""Knock-outs. The whole bracket is laid out at the start, as a plan of who comes from where."""

from abc import abstractmethod
from collections.abc import Set
from typing import NamedTuple

from tournaments.formats.bouts import (
    FINAL,
    LOWER,
    MAIN,
    NOBODY,
    THIRD,
    Bout,
    Bouts,
    Format,
    Key,
    margins,
)

GRAND_FINAL, DECIDER = Key(FINAL, 1, 0), Key(FINAL, 2, 0)


class From(NamedTuple):
    key: Key
    won: bool = True


# A seed, or where the side comes from.
type Source = int | From


def bracket_order(rounds: int) -> list[int]:
    """The best seeds meet last, and meet the worst first, so the byes are theirs."""
    order = [1]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


class Elimination(Format):
    def __init__(self, sides: int) -> None:
        super().__init__(sides)
        self.rounds = (sides - 1).bit_length()
        # A bout comes after all that feed it.
        self.plan: dict[Key, tuple[Source, Source]] = {}
        field: list[Source] = [s if s <= sides else NOBODY for s in bracket_order(self.rounds)]
        for round in range(1, self.rounds + 1):
            field = self._add(MAIN, round, field[::2], field[1::2])
        self._extend(champion=field[0])

    @abstractmethod
    def _extend(self, champion: Source) -> None:
        """Add what becomes of the main bracket's losers."""

    @abstractmethod
    def _depth(self, key: Key) -> float:
        """How far a side has come whose last bout is this one."""

    def _add(
        self, part: str, round: int, firsts: list[Source], seconds: list[Source]
    ) -> list[Source]:
        """Returns the winners."""
        keys = [Key(part, round, slot) for slot in range(len(firsts))]
        self.plan.update(zip(keys, zip(firsts, seconds, strict=True), strict=True))
        return [From(key) for key in keys]

    def _losers(self, round: int) -> list[Source]:
        slots = range(2 ** (self.rounds - round))
        return [From(Key(MAIN, round, slot), won=False) for slot in slots]

    def draw(self, bouts: Bouts, out: Set[int]) -> dict[Key, Bout]:
        drawn: dict[Key, Bout] = {}

        def side(source: Source) -> int | None:
            if isinstance(source, int):
                return source
            return drawn[source.key].winner if source.won else drawn[source.key].loser

        for key, (first, second) in self.plan.items():
            if key == DECIDER and not _needs_decider(drawn[GRAND_FINAL], out) and key not in bouts:
                continue
            bout = bouts.get(key)
            if bout is None or bout.winner is None:
                bout = Bout(side(first), side(second)).walked_over(out)
            drawn[key] = bout
        return drawn

    def order(self, bouts: Bouts) -> list[int]:
        """Sides that went out in the same round are ordered by points, then by seed."""
        reach = dict.fromkeys(self.seeds, (0.0, False))
        for key, bout in bouts.items():
            for seed in filter(None, bout.sides):
                reach[seed] = max(reach[seed], (self._depth(key), bout.winner in (seed, None)))
        net = margins(bouts.values())
        return sorted(self.seeds, key=lambda seed: (reach[seed], net[seed], -seed), reverse=True)

    def dependents(self, key: Key, bouts: Bouts) -> set[Key]:
        reached = {key}
        for later, sources in self.plan.items():
            if any(isinstance(each, From) and each.key in reached for each in sources):
                reached.add(later)
        return reached - {key}


class SingleElimination(Elimination):
    def _extend(self, champion: Source) -> None:
        if self.rounds > 1:
            first, second = self._losers(self.rounds - 1)
            self._add(THIRD, 1, [first], [second])

    def _depth(self, key: Key) -> float:
        return self.rounds - 0.5 if key.part == THIRD else key.round


class DoubleElimination(Elimination):
    def _extend(self, champion: Source) -> None:
        field = self._losers(1)
        for round in range(2, self.rounds + 1):
            field = self._add(LOWER, 2 * round - 3, field[::2], field[1::2])
            # Every other drop is upside down, which puts off rematches.
            dropped = self._losers(round)[:: 1 if round % 2 else -1]
            field = self._add(LOWER, 2 * round - 2, dropped, field)
        self.plan[GRAND_FINAL] = champion, field[0]
        self.plan[DECIDER] = From(GRAND_FINAL, won=False), From(GRAND_FINAL)

    def order(self, bouts: Bouts) -> list[int]:
        """While the main bracket is played, its sides stand above all that have lost."""
        unbeaten = {
            seed
            for key, bout in bouts.items()
            if key.part == MAIN and bout.winner is None
            for seed in bout.sides
        }
        return sorted(super().order(bouts), key=lambda seed: seed not in unbeaten)

    def _depth(self, key: Key) -> float:
        return {MAIN: 0, LOWER: key.round, FINAL: 2 * self.rounds + key.round}[key.part]


def _needs_decider(final: Bout, out: Set[int]) -> bool:
    """The main bracket's winner has lost for the first time."""
    return bool(final.first and final.first not in out and final.loser == final.first)
