"""Matches in which points are penalties: played for so many rounds, or until one side is left."""

from collections.abc import Sequence

from games.engine.round import Ending
from games.engine.rules import OVER, Rules, Standing


class PenaltyRules(Rules):
    def out(self, standing: Standing) -> frozenset[int]:
        """The seats that are knocked out."""
        limit, totals = self.out_at, standing.totals
        sides = enumerate(self.sides)
        return frozenset(seat for seat, side in sides if limit and totals[side] >= limit)

    def carry(self, standing: Standing, ending: Ending, points: Sequence[int]) -> None:
        if ending.finisher is not None:
            for side, scored in zip(self.sides, points, strict=True):
                standing.totals[side] += scored
            standing.round += 1
            after = [(standing.lead + step) % self.seats for step in range(1, self.seats + 1)]
            left = [seat for seat in after if seat not in self.out(standing)]
            standing.lead = self.next_dealer(left or after, points)

    def next_dealer(self, in_turn: Sequence[int], points: Sequence[int]) -> int:
        return in_turn[0]

    def stage(self, standing: Standing) -> str:
        left = {side for seat, side in enumerate(self.sides) if seat not in self.out(standing)}
        played_out = self.rounds is not None and standing.round > self.rounds
        return OVER if standing.winners or played_out or len(left) < 2 else "round"

    def winners(self, standing: Standing) -> list[int]:
        lowest = min(standing.totals)
        return standing.winners or [n for n, total in enumerate(standing.totals) if total == lowest]
