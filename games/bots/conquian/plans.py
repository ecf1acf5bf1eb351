"""The ways in which a hand can still go out.

A plan is a winning table, as a mask. No card ever enters a hand, so each of its melds must grow
from two cards that the seat already has.
"""

from functools import cache

from games.bots.spanish import cards_of
from games.engine.distance import Distance, to_finish
from games.engine.masks import each_bit
from games.engine.notation import Written
from games.engine.pieces import JOKER, Piece
from games.engine.round import View
from games.rules.conquian.play import MELDING
from games.rules.conquian.rules import Conquian

CARDS = cards_of(MELDING)
# A plan that lacks more cards than this will not come off before the stock ends.
MOST_MISSING = 6
# Nor will one meld that lacks more than this.
LONGEST_WAIT = 3


def down(view: View, seat: int) -> list[Piece]:
    """The cards on a seat's table."""
    return " ".join(meld["pieces"] for meld in view["melds"] if meld["seat"] == seat).split()


def nearness(rules: Conquian, view: View) -> Distance:
    table = down(view, view["seat"])
    return to_finish(MELDING, [*table, *view["hand"].split()], view["goal"], using=table)


def plans(held: int, table: int, live: int, goal: int) -> list[int]:
    """The nearest plans, and those a card further. `held` includes the table, which stays down."""
    by_lowest: dict[int, list[tuple[int, int]]] = {}
    for meld in _within_reach(held, live):
        own = meld & held
        by_lowest.setdefault(own & -own, []).append((meld, (meld & live).bit_count()))
    found: set[int] = set()

    def search(rest: int, plan: int, holes: int) -> None:
        """Completes the plan from the rest of the held cards and exactly so many live ones."""
        short = goal - plan.bit_count()
        if short == 0 == holes and not rest & table:
            found.add(plan)
        while rest and 0 < short - holes <= rest.bit_count():
            lowest = rest & -rest
            for meld, needs in by_lowest.get(lowest, ()):
                if needs <= holes and not meld & (plan | held & ~rest):
                    search(rest & ~meld, plan | meld, holes - needs)
            rest = 0 if lowest & table else rest ^ lowest

    for missing in range(MOST_MISSING + 1):
        is_last = bool(found)
        search(held, 0, missing)
        if is_last:
            break
    return sorted(found)


def _within_reach(held: int, live: int) -> set[int]:
    """The melds that two held cards and any live ones make, a card at a time."""
    usable = held | live
    melds = {
        trio for trio in CARDS.trios if trio & usable == trio and (trio & held).bit_count() > 1
    }
    newest = set(melds)
    while newest:
        grown = {meld | card for meld in newest for card in each_bit(fitting(meld) & usable)}
        newest = {meld for meld in grown - melds if (meld & live).bit_count() <= LONGEST_WAIT}
        melds |= newest
    return melds


@cache
def fitting(meld: int) -> int:
    """The cards that fit a meld as it is."""
    adds = MELDING.fits(MELDING.read(Written(tuple(CARDS.named(meld)), False))).adds
    return CARDS.mask(piece for piece in adds if piece != JOKER)
