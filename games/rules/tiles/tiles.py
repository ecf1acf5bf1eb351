"""The 106 tiles, and what the Cap makes of them."""

from collections.abc import Iterable
from functools import cache

from games.engine.melds import Melding
from games.engine.pieces import JOKER, Deck, Face, Piece, without
from games.engine.refusal import Reason

ANTIQUE: Piece = "@"
HAND = 14
TEN_RUN = 10
VALUES = (10, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 10)
JOKER_COST = 25

DECK = Deck(
    "tiles",
    [[f"{colour}{number}" for number in range(1, 14)] for colour in "RKBY"],
    specials=(JOKER, ANTIQUE),
    suit_names=("reds", "blacks", "blues", "yellows"),
    terms={"noun": "tile", "set": "group", "suit": "colour", "rank": "number", "ace": "1"},
    absent=Reason(
        "joker_face", "{piece} is this round's Joker face: write * for a Joker or @ for an Antique."
    ),
)
# The tiles as they are printed, before a Cap makes Jokers of two of them.
BOX = [*DECK.faces, *DECK.faces, ANTIQUE, ANTIQUE]


@cache
def joker_face(cap: Piece) -> Piece:
    suit, rank = DECK.faces[cap]
    return DECK.spelling[suit][rank - 2]


def capped(printed: Iterable[Piece], cap: Piece) -> list[Piece]:
    face = joker_face(cap)
    return [JOKER if tile == face else tile for tile in printed]


def uncapped(tiles: Iterable[Piece], cap: Piece) -> list[Piece]:
    return [joker_face(cap) if tile == JOKER else tile for tile in tiles]


def in_play(cap: Piece) -> list[Piece]:
    return capped(without(BOX, [cap]), cap)


@cache
def melding(cap: Piece) -> Melding:
    faces: dict[Piece, Face] = dict(DECK.faces)
    faces[ANTIQUE] = faces.pop(joker_face(cap))
    return Melding(DECK, faces, VALUES, longest=5, joker_cost=JOKER_COST, loose_sets=((3, 1),))
