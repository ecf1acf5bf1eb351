"""One of two tables that play the same deals, with the sides' seats swapped."""

from collections.abc import Sequence

from games.engine.match import EXTRA, MOST_VOIDS, Match
from games.engine.round import Ending, Round
from games.engine.rules import Rules, Standing
from games.engine.shuffle import Shuffler


def can_play(rules: Rules) -> bool:
    """It takes two pairs, and a fixed number of rounds in which nobody is knocked out."""
    return rules.sides == [0, 1, 0, 1] and rules.rounds is not None and rules.out_at is None


def summed(here: Sequence[int], there: Sequence[int]) -> list[int]:
    """Both tables' totals, by the sides as they sit here."""
    return [ours + theirs for ours, theirs in zip(here, reversed(there), strict=True)]


class DuplicateMatch(Match):
    """No deal may depend on how an earlier one was played, and only the tally ends the match."""

    def is_decided(self, there: Sequence[int]) -> bool:
        """Whether the match ends now, given the other table's totals after as many rounds."""
        extra = len(self.sheet) - (self.rules.rounds or 0)
        return extra >= 0 and not self.playing and (extra >= MOST_VOIDS or bool(self._lead(there)))

    def tally(self, there: Sequence[int]) -> None:
        self.winners = self._lead(there)

    def _lead(self, there: Sequence[int]) -> list[int]:
        winners = self.rules.winners(Standing(summed(self.standing.totals, there)))
        return winners if len(winners) == 1 else []

    def _deal(self, shuffler: Shuffler) -> Round:
        return self.rules.deal(Standing([0, 0], self.standing.lead), shuffler)

    def _next_stage(self) -> str:
        return "round" if self.standing.round <= (self.rules.rounds or 0) else EXTRA

    def _carry(self, ending: Ending, points: list[int]) -> None:
        standing = self.standing
        lead, number = standing.lead, standing.round
        self.rules.carry(standing, ending, points)
        standing.lead, standing.round = (lead + 1) % self.rules.seats, number + 1
