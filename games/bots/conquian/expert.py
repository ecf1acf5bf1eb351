"""The expert's options, each with its worth and its reason.

A hand is worth the logarithm of its plans' chances, so one card nearer is one step up.
"""

from collections.abc import Iterator
from math import log, prod
from typing import NamedTuple

from games.bots.conquian.plans import CARDS, down, fitting, plans
from games.bots.options import Option
from games.bots.spanish import FEEDS, Reading, Tells, ranked
from games.engine.laying import pieces_of
from games.engine.masks import each_bit
from games.engine.melds import Meld
from games.engine.notation import slashed
from games.engine.pieces import Piece, without
from games.engine.refusal import Reason
from games.engine.round import Past, View
from games.engine.solver import arrange, possible_melds
from games.rules.conquian.play import MELDING, best_table
from games.rules.conquian.rules import Conquian


class Weights(NamedTuple):
    """tests/bench/tune.py can tune them. Amounts are in cards nearer to going out."""

    # See `Tells`.
    shunned: float = 0.6
    # How much a missing card counts toward a plan: from the stock, or from a rival's hand.
    turned: float = 0.2
    thrown: float = 0.08
    # Offering a card that the next seat melds from hand, or that fits its table.
    feeding: float = 0.5
    feeding_table: float = 0.3
    # The same, when that seat is within two cards of going out.
    feeding_last: float = 1.5
    # Passing another's card earns the first look at a new one.
    turning: float = 0.1
    # For each hand card laid: it is shown, and can no longer be thrown.
    laying: float = 0.02
    # For each card that a forced player has to spare, forcing is worth this much less.
    forcing: float = 0.15


WEIGHTS = Weights()
# How many times likelier a hand is to go out when it is one card nearer.
ODDS_A_CARD = 4
GOING_OUT = 3
# A hand of this many cards has as much to gain from a forced card as to lose.
ROOMY_HAND = 5.5
# From this cost of feeding the next seat, a reason says so.
RISKY = 0.25

WINS = Reason("goes_out", "With {piece} your table is complete, and you win the round.")
HELPS = Reason(
    "meld_helps", "Melding {piece} brings you nearer to going out; lay no more than it needs."
)
BLOCKS = Reason("meld_blocks", "Melding {piece} keeps it from the next player.")
COSTS = Reason("meld_costs", "Melding {piece} means throwing a card, and gains little for it.")
MUST = Reason("meld_forced", "{piece} was forced on you, and this table keeps your best chances.")
NO_MELD = Reason("pass_no_meld", "You cannot meld {piece}.")
KEEPS = Reason(
    "pass_keeps", "Melding {piece} would gain less than the throw that must follow it would cost."
)
MISSES = Reason("pass_misses", "Passing gives up {piece}, which is worth melding.")
FORCE = Reason("force", "Forcing {piece} makes them throw one of their {count} cards.")
FORCE_WINS = Reason(
    "force_wins", "Forcing {piece} would complete their table, and win them the round."
)
ALLOW = Reason(
    "allow", "Allowing the pass keeps {piece} off their table, where it might help them."
)
ALLOW_TO_TAKE = Reason("allow_to_take", "Allow the pass: {piece} comes to you, and you can use it.")
NEEDED = Reason("needed", "Your best ways to go out need {piece}.")
SPARE = Reason("spare", "Your best ways to go out can spare {piece}.")


def options(rules: Conquian, view: View, past: Past, weights: Weights = WEIGHTS) -> list[Option]:
    if view["phase"] == "draw":
        piece = view["discards"].split()[-1]
        if not best_table(down(view, view["seat"]), piece, view["hand"].split()):
            return [Option("pass", 0, NO_MELD, {"piece": piece})]
    turn = _Turn(view, past, weights)
    phases = {"play": turn.throws, "force": turn.answers}
    return ranked(phases.get(view["phase"], turn.takes)(), drawbacks=(NEEDED, FEEDS))


class _Turn:
    def __init__(self, view: View, past: Past, weights: Weights) -> None:
        self.view, self.weights = view, weights
        self.reading = reading = Reading(CARDS, view, past, Tells(weights.shunned, weights.shunned))
        self.hand: list[Piece] = view["hand"].split()
        self.down = down(view, view["seat"])
        self.offered: list[Piece] = [] if view["phase"] == "play" else view["discards"].split()[-1:]
        self.held = CARDS.mask([*self.hand, *self.down, *self.offered])
        chances = {
            card: weights.turned * free + weights.thrown * (1 - free)
            for card, free in reading.free.items()
        }
        self.plans = [
            (plan, prod(map(chances.__getitem__, each_bit(plan & ~self.held))))
            for plan in plans(self.held, CARDS.mask(self.down), reading.unseen, view["goal"])
        ]
        # What is left to a hand that gives up all its plans: those too far off to be listed.
        self.least = min((chance for _, chance in self.plans), default=1) * weights.turned

    def throws(self) -> Iterator[Option]:
        table = CARDS.mask(self.down)
        hopes = {
            piece: self._hope(table, CARDS.bits[piece]) for piece in MELDING.in_order(self.hand)
        }
        for piece, hope in hopes.items():
            risk = self._risk(piece)
            reason = (
                NEEDED if hope < max(hopes.values()) - RISKY else FEEDS if risk > RISKY else SPARE
            )
            yield Option(f"discard {piece}", hope - risk, reason, {"piece": piece})

    def takes(self) -> Iterator[Option]:
        (piece,), view = self.offered, self.view
        details, kept = {"piece": piece}, self._hope(CARDS.mask(self.down), CARDS.bits[piece])
        is_mine = view["offered_by"] == view["seat"]
        passing = kept - self._risk(piece) if is_mine else kept + self.weights.turning
        worth, table = self._best_table(piece)
        if len(pieces_of(table)) >= view["goal"]:
            worth, reason = max(0, passing) + GOING_OUT, WINS
        elif view["phase"] == "forced":
            reason = MUST
        else:
            reason = COSTS if worth < passing else HELPS if worth > kept else BLOCKS
        yield Option(f"table {slashed(table)}", worth, reason, details)
        if "pass" in view["can"]:
            yield Option("pass", passing, KEEPS if passing > worth else MISSES, details)

    def answers(self) -> Iterator[Option]:
        (piece,), view = self.offered, self.view
        count = view["counts"][view["passer"]]
        details = {"piece": piece, "count": count}
        if not count:
            yield Option("force", -GOING_OUT, FORCE_WINS, details)
        else:
            # A last card in hand is no loss: it could not have made a meld.
            hurt = ROOMY_HAND - count if count > 1 else -1
            yield Option("force", self.weights.forcing * hurt, FORCE, details)
        gain = 0.0
        if view["offered_by"] == view["passer"] and best_table(self.down, piece, self.hand):
            kept = self._hope(CARDS.mask(self.down), CARDS.bits[piece])
            gain = max(gain, self._best_table(piece)[0] - kept)
        yield Option("allow", gain, ALLOW_TO_TAKE if gain else ALLOW, details)

    def _best_table(self, piece: Piece) -> tuple[float, list[Meld]]:
        largest = best_table(self.down, piece, self.hand)
        if len(pieces_of(largest)) >= self.view["goal"]:
            return GOING_OUT, largest
        tables = {CARDS.mask(pieces_of(table)): table for table in (largest, *self._tables(piece))}
        risks = {CARDS.bits[spare]: self._risk(spare) for spare in self.hand}

        def worth(table: int) -> float:
            throws = (self._hope(table, card) - risks[card] for card in each_bit(self.held ^ table))
            after = max(throws, default=self._hope(table, 0))
            return after - self.weights.laying * (table.bit_count() - len(self.down) - 1)

        best = max(tables, key=worth)
        return worth(best), tables[best]

    def _tables(self, piece: Piece) -> Iterator[list[Meld]]:
        """For each meld of the face-up card, a table that lays little else from the hand."""
        cards = [*self.down, piece, *self.hand]
        for meld in possible_melds(MELDING, cards):
            if piece in meld.pieces:
                owed = [card for card in self.down if card not in meld.pieces]
                rest = arrange(MELDING, owed, using=owed).melds
                if owed and not rest:
                    rest = arrange(MELDING, without(cards, meld.pieces), using=owed).melds
                if rest or not owed:
                    yield [*rest, meld]

    def _hope(self, table: int, lost: int) -> float:
        """The worth of the hand with this table down and this card gone."""
        left = (chance for plan, chance in self.plans if plan & (table | lost) == table)
        return log(sum(left, self.least), ODDS_A_CARD)

    def _risk(self, piece: Piece) -> float:
        """What it costs to offer the card to the next seat."""
        view, weights, card = self.view, self.weights, CARDS.bits[piece]
        seat = self.reading.rivals[0]
        melds = (CARDS.mask(m["pieces"].split()) for m in view["melds"] if m["seat"] == seat)
        fits = any(card & fitting(meld) for meld in melds)
        chance, count = self.reading.next.completes(card), view["counts"][seat]
        risk = weights.feeding_table * fits + weights.feeding * chance
        return risk + weights.feeding_last * (chance if count == 2 else fits and not count)
