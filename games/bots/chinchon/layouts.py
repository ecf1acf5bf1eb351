"""Hands in their best melds. The solver is asked only about the cards that can meld at all."""

from functools import lru_cache
from typing import NamedTuple

from games.bots.spanish import Cards
from games.engine.masks import each_bit
from games.engine.solver import arrange


class Layout(NamedTuple):
    melded: int
    unmatched: int
    points: int
    # What the costliest unmatched card costs.
    costliest: int
    # The size of the longest meld.
    longest: int


def layout(cards: Cards, hand: int) -> Layout:
    return around(cards, hand, meldable(cards, hand))


def around(cards: Cards, hand: int, core: int) -> Layout:
    """The layout of a hand, given which of its cards are in any meld."""
    melded, longest = _solved(cards, core)
    return Layout(melded, hand ^ melded, *_costs(cards, hand ^ melded), longest)


@lru_cache(maxsize=4096)
def meldable(cards: Cards, hand: int) -> int:
    core = 0
    for trio in cards.trios:
        if trio & hand == trio:
            core |= trio
    return core


@lru_cache(maxsize=16384)
def _solved(cards: Cards, core: int) -> tuple[int, int]:
    melds, rest, _ = arrange(cards.terms, cards.named(core))
    return core ^ cards.mask(rest), max((len(meld.pieces) for meld in melds), default=0)


@lru_cache(maxsize=32768)
def _costs(cards: Cards, unmatched: int) -> tuple[int, int]:
    costs = [cards.costs[card] for card in each_bit(unmatched)]
    return sum(costs), max(costs, default=0)
