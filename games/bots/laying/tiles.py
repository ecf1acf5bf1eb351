"""The expert at tile KonKan, outside KonKan mode: bars, picks, ghosts, and when to go for it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from games.bots.laying import reasons
from games.bots.laying.expert import BLUNDER, Expert
from games.bots.laying.lays import Lay
from games.bots.laying.sight import whole_hand
from games.bots.laying.weights import Weights
from games.bots.options import Option
from games.engine.distance import to_finish
from games.engine.pieces import JOKER, Piece
from games.engine.position import Seat
from games.engine.refusal import Reason
from games.engine.round import Past, View
from games.rules.tiles import finishes, tiles
from games.rules.tiles.play import FREE_PICKS
from games.rules.tiles.rules import Erbil
from games.rules.tiles.state import UNOPENED_PAYS

# Only one face will do for a KonKan, so each that it lacks takes as long as this many others.
RUN_TILE = 2
# A hand with most of a ten-run is seldom more pieces than this from an ordinary finish.
FAR_FROM_OUT = 4


class TileExpert(Expert):
    unopened_pays = UNOPENED_PAYS

    def __init__(self, rules: Erbil, view: View, past: Past, weights: Weights) -> None:
        super().__init__(rules, view, past, weights)
        self.rules = rules
        self.seats = [Seat(**seat) for seat in view["seats"]]
        self.me, self.thrower = self.seats[view["seat"]], self.seats[view["seat"] - 1]
        self.must_meld = self.me.is_unopened

    def goes_out(self, lay: Lay) -> bool:
        return True

    def opening_worth(self, hand: Sequence[Piece], lay: Lay) -> float:
        return self.partner_gain + self.raising * (lay.value - self.rules.opening_after_partner)

    @cached_property
    def partner_gain(self) -> float:
        rivals = self.rivals
        waits = any(self.seats[seat].is_unopened for seat in rivals.partners)
        return self.weights.partner_bar * (waits and not all(map(rivals.is_open, rivals.opponents)))

    @cached_property
    def raising(self) -> float:
        """The worth of each point of an opening that will set the opponents' bar."""
        rivals = self.rivals
        sets_it = self.rules.options.bar_rises_early or all(map(rivals.is_open, rivals.partners))
        waiting = sum(self.seats[seat].is_unopened for seat in rivals.opponents)
        return self.weights.rival_bar * waiting * sets_it

    def why_lay(self, hand: Sequence[Piece], lay: Lay, worth: float) -> Reason:
        reason = super().why_lay(hand, lay, worth)
        if reason == reasons.OPEN and (self.partner_gain or self.raising):
            return reasons.OPEN_PARTNER if self.partner_gain else reasons.OPEN_RIVALS
        return reason

    def feeds(self, piece: Piece) -> float:
        seat = self.rivals.next
        if not self.seats[seat].konkan or seat not in self.rivals.opponents or piece == JOKER:
            return super().feeds(piece)
        # A player in KonKan collects one colour: the one that it takes, and does not throw.
        faces, memory = self.terms.faces, self.memory
        liking = Counter(dict.fromkeys(self.terms.suits, 0))
        liking.update(faces[tile].suit for tile in memory.taken[seat] * 2 if tile != JOKER)
        liking.subtract(faces[tile].suit for tile in memory.thrown[seat] if tile != JOKER)
        likeliest = [suit for suit in liking if liking[suit] == max(liking.values())]
        is_had = piece in memory.held[seat] or piece in memory.thrown[seat]
        wanted = faces[piece].suit in likeliest and not is_had
        return self.weights.feed_table * wanted / len(likeliest)

    def taking(self, hand: Sequence[Piece], top: Piece) -> tuple[float, Reason]:
        worth, reason = super().taking(hand, top)
        if reason == reasons.TAKE_OUT:
            return worth, reason
        if self.thrower.konkan and not self.thrower.eliminated and self.me.picks >= FREE_PICKS:
            return -BLUNDER, reasons.TAKE_PICK
        return worth, reason

    def unusable(self, hand: Sequence[Piece]) -> tuple[float, Reason]:
        if self.thrower.eliminated:
            return super().unusable(hand)
        worth = self.going_for_konkan(hand)
        return worth, reasons.TAKE_KONKAN if worth > 0 else reasons.TAKE_NO_KONKAN

    def going_for_konkan(self, hand: Sequence[Piece]) -> float:
        """How much nearer a KonKan is than any other finish, less the margin that it needs."""
        margin = self.weights.konkan_behind if self.needs_konkan() else self.weights.konkan
        colours = Counter(self.terms.faces[tile].suit for tile in set(hand) - {JOKER})
        lacks_at_least = tiles.TEN_RUN - max(colours.values(), default=0) - hand.count(JOKER)
        if RUN_TILE * lacks_at_least - margin > FAR_FROM_OUT:
            return -BLUNDER
        konkan = finishes.to_konkan(self.terms, hand, locks=bool(self.table)).missing
        other = to_finish(self.terms, hand, tiles.HAND).missing
        return max(-BLUNDER, other + margin - RUN_TILE * konkan)

    def needs_konkan(self) -> bool:
        """In the last round, too far behind for an ordinary finish to catch up."""
        view, side = self.view, self.rules.sides[self.view["seat"]]
        behind = view["totals"][1 - side] - view["totals"][side]
        most = UNOPENED_PAYS * self.rules.seats // 2
        # After a regular round, it is enough to earn an extra one.
        reprieve = self.rules.gaps[self.rules.seats][1] if view["stage"] == "round" else 1
        return bool(view["round"] >= view["rounds"] and behind - most >= reprieve)

    def regrets(self, hand: Sequence[Piece], found: Sequence[Lay]) -> bool:
        if self.view["taken"] and self.me.picks > FREE_PICKS:
            return True
        return super().regrets(hand, found) and self.unusable(hand)[0] <= 0

    def playing(self, hand: Sequence[Piece]) -> Iterator[Option]:
        if self.me.eliminated:
            for tile in sorted(set(hand)):
                yield self.option(f"discard {tile}", -self.feeds(tile), reasons.THROW_ONLY)
        elif hand != whole_hand(self.view) and "undo" in self.view["can"]:
            yield self.option("undo", 0, reasons.TAKE_BACK)
            if "discard" in self.view["can"]:
                yield from self.throwing(self.throws(hand, can_open=False), BLUNDER)
        else:
            yield from super().playing(hand)
