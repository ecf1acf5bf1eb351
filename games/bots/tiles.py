"""The regular bot at tile KonKan.

It takes a throw that it can meld at once, opens, steals, lays and adds as soon as it can, and
throws the unmelded tile with the fewest neighbours, the costliest first.
"""

from collections.abc import Iterator, Sequence

from games.engine.melds import Meld
from games.engine.notation import Written, going_out, slashed
from games.engine.pieces import JOKER, Piece, without
from games.engine.round import View
from games.engine.solver import arrange
from games.rules.tiles import finishes, tiles
from games.rules.tiles.play import FREE_PICKS
from games.rules.tiles.rules import Erbil
from games.rules.tiles.state import Seat

# A ten-run that lacks more tiles than this is not worth keeping the hand for.
HOPELESS_TEN_RUN = 5
NEIGHBOUR_REACH = 2


def regular(rules: Erbil, view: View) -> str:
    return _Turn(rules, view).move()


class _Turn:
    def __init__(self, rules: Erbil, view: View) -> None:
        self.rules = rules
        self.view = view
        self.terms = tiles.melding(view["cap"])
        self.hand: list[Piece] = view["hand"].split()
        self.can: list[str] = view["can"]
        self.me = Seat(**view["seats"][view["turn"]])
        self.thrower = Seat(**view["seats"][view["turn"] - 1])

    def move(self) -> str:
        if "choose" in self.can:
            return "choose xarbat" if self._lacking(self.hand) > HOPELESS_TEN_RUN else "choose none"
        if "draw" in self.can:
            wanted = "take" in self.can and self._wants(self.view["discards"].split()[-1])
            return "take" if wanted else "draw"
        # Only a turn that a person began can have short melds down.
        if "undo" in self.can and any(meld.get("provisional") for meld in self.view["melds"]):
            return "undo"
        return next(self._plays(), None) or f"discard {self._worst()}"

    def _wants(self, tile: Piece) -> bool:
        hand = [*self.hand, tile]
        if self._finish(hand):
            return True
        if self.me.konkan:
            return self._lacking(hand) < self._lacking(self.hand)
        if self.thrower.konkan and not self.thrower.eliminated and self.me.picks >= FREE_PICKS:
            return False
        melds, _, value = arrange(self.terms, hand, using=tile, keep_one=True)
        if self.me.opened is None:
            return bool(melds) and value >= self.view["bar"]
        return bool(melds) or any(self._takes(meld, tile) for meld in self.view["melds"])

    def _takes(self, laid: View, tile: Piece) -> bool:
        meld = self.terms.read(Written(tuple(laid["pieces"].split())), longest=tiles.DECK.ranks)
        adds, swaps = self.terms.fits(meld)
        return tile in swaps or not set(adds.get(tile, ())).issubset(laid.get("closed", ()))

    def _plays(self) -> Iterator[str]:
        """What it would do before throwing, best first."""
        fits: list[str] = self.view["fits"]
        taken = self.view["taken"]
        if "finish" not in self.can:
            return
        if melds := self._finish(self.hand):
            laid = (tile for meld in melds for tile in meld.pieces)
            yield going_out(melds, *without(self.hand, laid))
        yield from (move for move in fits if move.startswith("swap"))
        if self.me.konkan:
            yield from filter(self._locks_to_finish, fits)
        elif self.me.opened is None:
            melds, _, value = arrange(self.terms, self.hand, using=taken, keep_one=True)
            if melds and value >= self.view["bar"]:
                yield f"meld {slashed(melds)}"
            if taken and "undo" in self.can:
                yield "undo"
        else:
            with_taken = taken and arrange(self.terms, self.hand, using=taken, keep_one=True).melds
            if melds := with_taken or arrange(self.terms, self.hand, keep_one=True).melds:
                yield f"meld {slashed(melds)}"
            # A Joker goes last: a real tile may fill its place.
            yield from sorted(fits, key=lambda move: move.endswith(JOKER))

    def _finish(self, hand: Sequence[Piece]) -> list[Meld]:
        if self.me.konkan:
            return finishes.konkan_melds(self.terms, hand, self.me.locks)
        return finishes.plain_melds(self.terms, hand)

    def _locks_to_finish(self, add: str) -> bool:
        rest, locks = without(self.hand, [add.split()[-1]]), self.me.locks + 1
        return locks <= self.rules.most_locks and bool(
            finishes.konkan_melds(self.terms, rest, locks)
        )

    def _nearest_ten_run(self, hand: Sequence[Piece]) -> finishes.TenRun:
        return min(finishes.ten_runs(self.terms, hand), key=lambda run: run.lacking)

    def _lacking(self, hand: Sequence[Piece]) -> int:
        return self._nearest_ten_run(hand).lacking - hand.count(JOKER)

    def _worst(self) -> Piece:
        loose = self.hand
        if self.me.konkan:
            run = self._nearest_ten_run(self.hand).meld
            loose = without(loose, (tile for tile in run.pieces if tile != JOKER))
        loose = [tile for tile in loose if tile != JOKER] if self.me.konkan else loose
        unmelded = arrange(self.terms, loose, keep_one=True).rest
        real = [tile for tile in unmelded if tile != JOKER] or [t for t in self.hand if t != JOKER]
        return min(real, key=self._keeping_order, default=JOKER)

    def _keeping_order(self, tile: Piece) -> tuple[int, int, Piece]:
        suit, rank = self.terms.faces[tile]
        others = [self.terms.faces[other] for other in set(self.hand) - {tile, JOKER}]
        neighbours = sum(
            _apart(rank, other.rank) <= NEIGHBOUR_REACH
            if other.suit == suit
            else other.rank == rank
            for other in others
        )
        return neighbours, -self.terms.costs[tile], tile


def _apart(one: int, other: int) -> int:
    """The 1 is also the tile above the 13."""
    low, high = sorted((one, other))
    return min(high - low, tiles.DECK.ranks + 1 - high) if low == 1 else high - low
