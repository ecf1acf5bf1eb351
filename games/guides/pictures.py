"""Pieces in the notation, as the table draws and names them."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.cards import FRENCH
from games.engine.pieces import JOKER, Piece
from games.guides.numbers import CAP
from games.rules.tiles import tiles

COLOURS = {
    "R": gettext_lazy("red"),
    "K": gettext_lazy("black"),
    "B": gettext_lazy("blue"),
    "Y": gettext_lazy("yellow"),
}
SUITS = {
    "S": gettext_lazy("spades"),
    "H": gettext_lazy("hearts"),
    "D": gettext_lazy("diamonds"),
    "C": gettext_lazy("clubs"),
    "o": gettext_lazy("oros"),
    "c": gettext_lazy("copas"),
    "e": gettext_lazy("espadas"),
    "b": gettext_lazy("bastos"),
}
FRENCH_RANKS = {
    "A": gettext_lazy("ace"),
    "J": gettext_lazy("jack"),
    "Q": gettext_lazy("queen"),
    "K": gettext_lazy("king"),
}
SPANISH_RANKS = {
    "10": gettext_lazy("sota"),
    "11": gettext_lazy("caballo"),
    "12": gettext_lazy("rey"),
}


class Tile(NamedTuple):
    name: str
    kind: str = ""
    colour: str = ""
    number: str = ""


class Card(NamedTuple):
    name: str
    sprite: str
    symbol: str


def tile(piece: Piece) -> Tile:
    if piece == JOKER:
        return Tile(_("Joker"), "joker")
    if piece == tiles.ANTIQUE:
        face = tile(tiles.joker_face(CAP))
        return face._replace(name=_("Antique (%s)") % face.name, kind="antique")
    colour, number = piece[0], piece[1:]
    name = _("%(colour)s %(number)s") % {"colour": COLOURS[colour], "number": number}
    return Tile(name, "", colour, number)


def card(piece: Piece) -> Card:
    if piece == JOKER:
        return Card(_("joker"), "tables/art/french.svg", "joker")
    deck, ranks = ("french", FRENCH_RANKS) if piece in FRENCH.faces else ("spanish", SPANISH_RANKS)
    rank, suit = piece[:-1], piece[-1]
    name = _("%(rank)s of %(suit)s") % {"rank": ranks.get(rank, rank), "suit": SUITS[suit]}
    return Card(name, f"tables/art/{deck}.svg", f"c{piece}")
