"""Dealing the tiles and turning the Cap."""

from games.engine.pieces import Piece
from games.rules.tiles import tiles
from games.rules.tiles.state import TileState


def deal_out(round: TileState, shuffle: str) -> None:
    pile = round.shuffled(tiles.BOX, shuffle)
    round.deal_from(pile, round.hand_sizes(len(round.seats), tiles.HAND, round.captain))
    _turn_cap(round, round.hands, round.stock[::-1], unlike=tiles.ANTIQUE)


def change_cap(round: TileState) -> None:
    """Hands stay as printed, so the old Jokers become plain tiles and two others turn wild."""
    old = round.cap
    pile = round.shuffled(tiles.uncapped([*reversed(round.stock), old], old), "joker")
    _turn_cap(round, [tiles.uncapped(hand, old) for hand in round.hands], pile, unlike=old)


def _turn_cap(round: TileState, hands: list[list[Piece]], pile: list[Piece], unlike: Piece) -> None:
    cap = next(tile for tile in pile if tile not in (tiles.ANTIQUE, unlike))
    pile.remove(cap)
    round.cap, round.melding = cap, tiles.melding(cap)
    round.hands = [tiles.capped(hand, cap) for hand in hands]
    round.stock = tiles.capped(reversed(pile), cap)
