"""What the other seats are likely to hold, to want, and to do before the next turn."""

from collections.abc import Collection, Iterable
from functools import cached_property

from games.bots.laying.groups import WILD, fields, partners
from games.bots.laying.weights import Weights
from games.bots.memory import Memory
from games.engine.masks import masks_of
from games.engine.melds import SHORTEST, Melding
from games.engine.pieces import JOKER, Piece
from games.engine.round import View
from games.engine.rules import Rules

# Older throws say little about a hand that has changed since.
RECENT = 5
# An unopened hand is this much less likely to go out than one that is open.
UNOPENED_DANGER = 0.3


class Rivals:
    def __init__(
        self, rules: Rules, terms: Melding, view: View, memory: Memory, weights: Weights
    ) -> None:
        self.terms, self.memory, self.weights = terms, memory, weights
        self.seats: list[View] = view["seats"]
        self.counts: list[int] = view["counts"]
        self.unseen = max(1, memory.unseen.total())
        me, sides = view["seat"], rules.sides
        after = [(me + step) % rules.seats for step in range(1, rules.seats)]
        live = [seat for seat in after if not self.seats[seat]["eliminated"]]
        self.opponents = [seat for seat in live if sides[seat] != sides[me]]
        self.partners = [seat for seat in live if sides[seat] == sides[me]]
        # A seat that is out of the match holds nothing and is passed over; a ghost is not.
        self.next: int = next((seat for seat in after if self.counts[seat]), after[0])

    def is_open(self, seat: int) -> bool:
        return self.seats[seat]["opened"] is not None

    def share(self, pieces: Iterable[Piece]) -> float:
        """The chance that an unseen piece is one of these."""
        return sum(map(self.memory.unseen.__getitem__, pieces)) / self.unseen

    def danger(self, fitting: Collection[Piece]) -> float:
        """The chance that an opponent goes out before the next turn."""
        weights, safe = self.weights, 1.0
        by_count = {
            1: weights.danger_last * self.share({*fitting, JOKER}),
            SHORTEST: weights.danger_meld,
        }
        for seat in self.opponents:
            chance = by_count.get(self.counts[seat], weights.danger_else)
            safe *= 1 - min(1, chance if self.is_open(seat) else chance * UNOPENED_DANGER)
        return 1 - safe

    @cached_property
    def exposure(self) -> float:
        """What it costs that every unseen piece could go on the table. A partner gains by it."""

        def gain(seat: int) -> float:
            return self.weights.expose + self.weights.expose_last * (self.counts[seat] == 1)

        return sum(map(gain, self.opponents)) - sum(map(gain, self.partners))

    def would_meld(self, piece: Piece) -> float:
        """About the chance that the next seat holds two pieces that meld with this one."""
        if piece == JOKER:
            return 1
        holds = self._holds
        pairs = partners(masks_of(self.terms).shape, fields(self.terms)[piece])
        chance = min(1, sum(holds[first] * holds[second] for first, second in pairs))
        return chance * self.weights.read ** (piece in self._unwanted)

    @cached_property
    def _unwanted(self) -> list[Piece]:
        memory = self.memory
        return memory.thrown[self.next][-RECENT:] + memory.declined[self.next][-RECENT:]

    @cached_property
    def _holds(self) -> list[float]:
        """By field, the chance that the next seat holds the face."""
        memory, field_of, shape = self.memory, fields(self.terms), masks_of(self.terms).shape
        known, holds = memory.held[self.next], [0.0] * (WILD + 1)
        each = (self.counts[self.next] - len(known)) / self.unseen
        for piece, count in memory.unseen.items():
            holds[field_of[piece]] = min(1, each * count)
        for piece in memory.thrown[self.next][-RECENT:]:
            for near in {face for pair in partners(shape, field_of[piece]) for face in pair}:
                holds[near] *= self.weights.read
        for piece in known:
            holds[field_of[piece]] = 1
        return holds
