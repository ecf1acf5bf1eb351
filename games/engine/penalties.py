"""Matches in which points are penalties: played for so many rounds, or until one side is left."""

from collections.abc import Sequence

from games.engine.position import Seat
from games.engine.round import Ending
from games.engine.rules import OVER, Rules, Standing


class PenaltyRules(Rules):
    def knock_out(self, standing: Standing, seats: Sequence[Seat] = ()) -> None:
        """Add to those who are out: whoever is at the limit, or is marked so in `seats`."""
        limit, totals = self.out_at, standing.totals
        sides = {self.sides[number] for number, seat in enumerate(seats) if seat.eliminated}
        sides |= {side for side, total in enumerate(totals) if limit and total >= limit}
        standing.out |= {seat for seat, side in enumerate(self.sides) if side in sides}

    def carry(self, standing: Standing, ending: Ending, points: Sequence[int]) -> None:
        if ending.finisher is None:
            return
        for side, scored in zip(self.sides, points, strict=True):
            standing.totals[side] += scored
        standing.round += 1
        lowest = self.winners(standing)
        self.knock_out(standing)
        after = [(standing.lead + step) % self.seats for step in range(1, self.seats + 1)]
        if left := [seat for seat in after if seat not in standing.out]:
            standing.lead = self.next_dealer(left, points)
        else:
            # The last ones went out together. The finisher has the better of a tie.
            own = self.sides[ending.finisher]
            standing.winners = [own] if own in lowest else lowest

    def next_dealer(self, in_turn: Sequence[int], points: Sequence[int]) -> int:
        return in_turn[0]

    def stage(self, standing: Standing) -> str:
        played_out = self.rounds is not None and standing.round > self.rounds
        return OVER if standing.winners or played_out or len(self._left(standing)) < 2 else "round"

    def winners(self, standing: Standing) -> list[int]:
        totals = {side: standing.totals[side] for side in sorted(self._left(standing))}
        return standing.winners or [side for side in totals if totals[side] == min(totals.values())]

    def _left(self, standing: Standing) -> set[int]:
        return {side for seat, side in enumerate(self.sides) if seat not in standing.out}
