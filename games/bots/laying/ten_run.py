"""The expert in KonKan mode, where only a ten-run and one more meld will do."""

from collections.abc import Iterator, Sequence
from math import exp, log

from games.bots.laying import reasons
from games.bots.laying.expert import GOING_OUT, STEALING
from games.bots.laying.judge import Throw
from games.bots.laying.prospects import JOKER_WORTH, ONE_PIECE, Prospects
from games.bots.laying.sight import Extension
from games.bots.laying.tiles import TileExpert
from games.bots.options import Option
from games.engine.laying import pieces_of
from games.engine.notation import going_out
from games.engine.pieces import JOKER, Face, Piece, without
from games.engine.refusal import Reason
from games.rules.tiles import finishes
from games.rules.tiles.tiles import HAND, TEN_RUN

RUNS_COMPARED = 4
# The chance of getting each unseen copy of a tile for the run, and any tile by way of a Joker.
RUN_LUCK, JOKER_LUCK = 0.05, 0.02
# About what a fresh deal's nearest ten-run lacks, and what new Jokers take off that.
USUALLY_LACKS, NEW_JOKERS = 4.6, 0.3
ALL_LOCKS = HAND - TEN_RUN
# What a tile may be worth in the hand and still be given up as a lock; less than one of the run.
SPARE_FIRST, SPARE_LATER = 0.3, 1.5


class KonkanExpert(TileExpert):
    def taking(self, hand: Sequence[Piece], top: Piece) -> tuple[float, Reason]:
        if self.finishing(hand):
            return GOING_OUT, reasons.TAKE_OUT
        if top in self.steals:
            return STEALING, reasons.TAKE_NEARER
        worths = self.toward_konkan(hand)
        gain = max(worths.values()) - worths[top] - self.weights.draw
        return gain, reasons.TAKE_NEARER if gain > 0 else reasons.TAKE_LITTLE

    def playing(self, hand: Sequence[Piece]) -> Iterator[Option]:
        if "choose" in self.view["can"]:
            yield from self.choosing(hand)
            return
        if self.me.eliminated:
            yield from super().playing(hand)
            return
        worths, forgone = self.toward_konkan(hand), STEALING
        steals = (move for move in self.view["fits"] if move.startswith("swap"))
        if "finish" in self.view["can"] and (move := self.finishing(hand)):
            yield self.option(move, 0, reasons.GO_OUT)
            forgone = GOING_OUT
        elif move := next(steals, None):
            yield self.option(move, 0, reasons.STEAL, piece=move.split()[-1])
        elif "add" in self.view["can"] and (move := self.locking(hand, worths)):
            yield self.option(move, 0, reasons.LOCK, piece=move.split()[-1])
        else:
            forgone = 0
        throws = {tile: Throw(worths[tile], 0, -self.feeds(tile), 0) for tile in sorted(worths)}
        yield from self.throwing(throws, forgone)

    def choosing(self, hand: Sequence[Piece]) -> Iterator[Option]:
        lacking = min(run.lacking for run in finishes.ten_runs(self.terms, hand))
        yield self.option("choose none", hand.count(JOKER) - lacking, reasons.NO_CHOICE)
        yield self.option("choose joker", NEW_JOKERS - lacking, reasons.JOKER_CHANGE)
        yield self.option("choose xarbat", -USUALLY_LACKS, reasons.XARBAT)

    def locks(self, hand: Sequence[Piece]) -> list[Extension]:
        table = self.table if self.me.locks < self.rules.most_locks else []
        return [each for each in table if len(each.pieces) == 1 and each.pieces[0] in hand]

    def finishing(self, hand: Sequence[Piece]) -> str | None:
        if melds := finishes.konkan_melds(self.terms, hand, self.me.locks):
            return going_out(melds, *without(hand, pieces_of(melds)))
        for lock in self.locks(hand):
            if finishes.konkan_melds(self.terms, without(hand, lock.pieces), self.me.locks + 1):
                return lock.first_move
        return None

    def locking(self, hand: Sequence[Piece], worths: dict[Piece, float]) -> str | None:
        """A second lock leaves no room for a meld, so it waits until all four can be made."""
        least = max(worths.values()) - (SPARE_LATER if self.me.locks else SPARE_FIRST)
        spare = [lock for lock in self.locks(hand) if worths[lock.pieces[0]] >= least]
        room = min(len({lock.pieces for lock in spare}), len({lock[:2] for lock in spare}))
        if not spare or len(hand) == 1 or (self.me.locks == 1 and room < ALL_LOCKS - 1):
            return None
        return max(spare, key=lambda lock: worths[lock.pieces[0]]).first_move

    def toward_konkan(self, hand: Sequence[Piece]) -> dict[Piece, float]:
        """For each tile, the worth of the others toward a ten-run and what goes beside it."""
        terms, unseen, locks = self.terms, self.memory.unseen, self.me.locks
        size = 0 if locks > 1 else ALL_LOCKS - bool(locks or self.table)
        prospects = Prospects(terms, unseen, (), self.weights)
        sums = dict.fromkeys(hand, 0.0)
        real = [tile for tile in hand if tile != JOKER]
        runs = sorted(finishes.ten_runs(terms, real), key=lambda run: run.lacking)
        for run, lacking in runs[:RUNS_COMPARED]:
            tiles = (terms.pieces[Face(run.suit or 0, run.rank + n)] for n in range(TEN_RUN))
            holes = sorted(RUN_LUCK * unseen[t] + JOKER_LUCK for t in tiles if t not in real)
            wild = min(hand.count(JOKER), lacking)
            rest = without(hand, [t for t in run.pieces if t != JOKER] + [JOKER] * wild)
            others = prospects.after_throws(rest, size)
            chance = sum(map(log, holes[wild:]))
            broken = max(others.values(), default=0) + log(RUN_LUCK) / ONE_PIECE
            for tile in sums:
                sums[tile] += exp(chance + ONE_PIECE * others.get(tile, broken))
        worths = {tile: log(total) / ONE_PIECE for tile, total in sums.items()}
        if JOKER in worths:
            worths[JOKER] = min(worths.values()) - JOKER_WORTH
        return worths
