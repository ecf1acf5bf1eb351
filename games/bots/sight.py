"""What one seat's view comes to, in a game where melds are laid."""

from games.bots.regular import on_table
from games.engine.distance import Distance, to_finish
from games.engine.melds import Melding
from games.engine.pieces import JOKER, Piece
from games.engine.round import View


def whole_hand(view: View) -> list[Piece]:
    """The rack, and the provisional melds that can still come back to it."""
    short = (laid["pieces"] for laid in view["melds"] if laid.get("provisional"))
    return " ".join([view["hand"], *short]).split()


def to_going_out(terms: Melding, view: View, is_open: bool) -> Distance:
    hand = whole_hand(view)
    has_drawn = view["turn"] == view["me"] and view["phase"] == "play"
    addable = {
        piece
        for laid in (view["melds"] if is_open else ())
        for piece, ends in terms.fits(on_table(terms, laid)).adds.items()
        if piece != JOKER and not set(ends).issubset(laid.get("closed", ()))
    }
    return to_finish(terms, hand, len(hand) - has_drawn, addable=addable)
