"""What throws and lays are worth to the seat to act. A game adds what only its rules reward."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.bots.laying import sight
from games.bots.laying.lays import Lay, lays
from games.bots.laying.prospects import Prospects
from games.bots.laying.rivals import Rivals
from games.bots.laying.sight import Extension
from games.bots.laying.weights import Weights
from games.bots.memory import Memory
from games.bots.regular import read_laid
from games.engine.distance import to_opening
from games.engine.melds import Meld, Melding
from games.engine.pieces import JOKER, Piece, without
from games.engine.round import Past, View
from games.engine.rules import Rules
from games.engine.solver import arrange

# How many of the most promising lays are compared by the hands that they leave.
LAYS_COMPARED = 6


class Throw(NamedTuple):
    """The parts of a throw's worth."""

    prospects: float
    opening: float
    safety: float
    relief: float


class Judge(ABC):
    # The points that a seat pays if it never opens.
    unopened_pays: int
    # Whether a discard may be taken just to add it.
    takes_to_add = True
    may_steal = True

    def __init__(self, rules: Rules, view: View, past: Past, weights: Weights) -> None:
        self.view, self.weights = view, weights
        self.terms: Melding = rules.melding(view.get("cap"))
        self.memory = Memory(rules.supply(view.get("cap")), view, past)
        self.rivals = Rivals(rules, self.terms, view, self.memory, weights)
        self.bar: int | None = view["bar"]
        self.is_open = self.rivals.is_open(view["seat"])
        self.table = sight.extensions(self.terms, view)
        self.steals = {
            piece
            for laid in (view["melds"] if self.may_steal else ())
            if JOKER in laid["pieces"] and not laid.get("provisional")
            for piece in self.terms.fits(read_laid(self.terms, laid["pieces"])).swaps
        }
        self.fitting = sight.addable(self.table) | self.steals
        self.danger = self.rivals.danger(self.fitting)
        self.point = weights.point

    @abstractmethod
    def goes_out(self, lay: Lay) -> bool:
        """Whether a lay of all the hand but one piece is a finish, even short of the bar."""

    @abstractmethod
    def opening_worth(self, hand: Sequence[Piece], lay: Lay) -> float:
        """What the game's own rules add to the worth of opening so, or take from it."""

    def throws(self, hand: Sequence[Piece], can_open: bool) -> dict[Piece, Throw]:
        weights, is_short = self.weights, self.bar is not None and not can_open
        prospects = self.prospects(hand, self.table, weights.high * is_short)
        outs = self._opening_outs(hand) if is_short else {}
        cost = 0 if is_short else self.point * (weights.shed + self.danger * self.is_open)
        return {
            piece: Throw(
                prospects[piece],
                weights.opening_outs * outs.get(piece, 0),
                -self.feeds(piece),
                cost * self.terms.costs[piece] * (piece != JOKER),
            )
            for piece in sorted(prospects)
        }

    def prospects(
        self, hand: Sequence[Piece], table: Iterable[Extension], pull: float = 0
    ) -> dict[Piece, float]:
        """A piece that can steal a joker is as good as one."""
        thieves = sorted(self.steals.intersection(hand))[: 2 - hand.count(JOKER)]
        wild = without(hand, thieves) + [JOKER] * len(thieves)
        prospects = Prospects(self.terms, self.memory.unseen, table, self.weights, pull)
        worths = prospects.after_throws(wild)
        return {piece: worths[piece if piece in worths else JOKER] for piece in hand}

    def feeds(self, piece: Piece) -> float:
        rivals, weights = self.rivals, self.weights
        if rivals.next not in rivals.opponents:
            return 0
        if not rivals.is_open(rivals.next):
            return weights.feed_opening * rivals.would_meld(piece) * self.terms.costs[piece]
        if self.takes_to_add and piece in self.fitting:
            return weights.feed_table * (1 + (rivals.counts[rivals.next] == 1))
        return weights.feed * rivals.would_meld(piece)

    def lays(self, hand: Sequence[Piece], owed: Piece | None) -> list[Lay]:
        """Each with what it gains over keeping the pieces back."""
        found = lays(self.terms, hand, self.table, self.bar or 0, owed, self._appraise)
        if self.bar is None:
            return found
        legal = [lay for lay in found if lay.value >= self.bar or self.goes_out(lay)]
        spared = self.unopened_pays - self.terms.cost(hand) * (1 - 1 / len(hand))
        worth = self.weights.opening + self.point * self.danger * spared
        return [
            lay._replace(worth=lay.worth + worth + self.opening_worth(hand, lay)) for lay in legal
        ]

    def best_lay(self, hand: Sequence[Piece], found: Sequence[Lay], kept: float) -> Lay:
        """Less what it strands: `kept` is the prospects of the hand that lays nothing."""
        best = None
        for lay in sorted(found, key=lambda lay: -lay.worth)[:LAYS_COMPARED]:
            if best and lay.worth <= max(best.worth, 0):
                break
            changed = {add[:2] for add in lay.adds}
            table = [each for each in self.table if each[:2] not in changed]
            for meld in (*lay.melds, *(add.meld for add in lay.adds)):
                table += sight.extending(self.terms, 0, meld)
            rest = without(hand, lay.pieces)
            lost = max(0, kept - max(self.prospects(rest, table).values()))
            # A larger rest has time to mend.
            worth = lay.worth - self.weights.stranding * lost / len(rest)
            if not best or worth > best.worth:
                best = lay._replace(worth=worth)
        assert best
        return best

    def _appraise(self, meld: Meld, pieces: Sequence[Piece]) -> float:
        """The worth of laying `pieces`, which leave `meld` on the table."""
        weights, rivals, (adds, swaps) = self.weights, self.rivals, self.terms.fits(meld)
        exposed = rivals.share(adds.keys() - self.fitting - {JOKER})
        if JOKER in pieces and self.may_steal:
            exposed += weights.expose_joker * rivals.share(swaps)
        held = weights.hold * len(pieces) + weights.hold_joker * pieces.count(JOKER)
        relief = self.point * self.danger * self.terms.cost(pieces)
        return relief - held - rivals.exposure * exposed

    def _opening_outs(self, hand: Sequence[Piece]) -> dict[Piece, float]:
        """For each throw, the chance that the next piece makes an opening."""
        assert self.bar is not None
        chances: dict[Piece, float] = {}
        if hand.count(JOKER) < 2 and arrange(self.terms, [*hand, JOKER]).value < self.bar:
            return chances
        missing, outs = to_opening(self.terms, hand, self.bar)
        for out in sorted(outs) if missing == 1 else ():
            if chance := self.rivals.share([out]):
                for spare in set(arrange(self.terms, [*hand, out]).rest):
                    chances[spare] = chances.get(spare, 0) + chance
        return chances
