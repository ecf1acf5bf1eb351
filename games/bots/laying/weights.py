"""The expert's numbers. Each game has its own, and tests/bench/tune.py can tune them."""

from typing import NamedTuple


class Weights(NamedTuple):
    """A worth is in pieces: 1 is about one piece nearer to going out."""

    # The chance of getting one unseen piece in time; and how that is scaled for a piece that
    # goes on the table, for a meld that lacks two, and for a joker.
    luck: float
    adding: float
    far: float
    wild: float
    # Short of the bar: the pull of each point in a meld, and the worth of an opening next turn.
    high: float
    opening_outs: float
    # What a blind draw is worth.
    draw: float

    # The worth of a point, and how fast that falls with each point that a finisher earns.
    point: float
    prize: float
    # The chance that an opponent goes out before the next turn: with one piece, as a multiple of
    # the share of pieces that fit the table; with a meld's worth; with any other count.
    danger_last: float
    danger_meld: float
    danger_else: float
    # The share of a kept piece's cost that is expected to be paid in some later turn.
    shed: float

    # A throw that the next seat can meld: when it is open, and by the point when it is not; one
    # that it can add; and the factor on the chance that it holds a neighbour of its own throw.
    feed: float
    feed_opening: float
    feed_table: float
    read: float

    # Being open; the partner's lower bar; each point on the opponents' bar.
    opening: float
    partner_bar: float
    rival_bar: float
    # For each piece, and each joker, that stays free to change its meld.
    hold: float
    hold_joker: float
    # Giving the others a place for every unseen piece; more for one who holds a last piece;
    # and how much more a piece counts that would steal a joker.
    expose: float
    expose_last: float
    expose_joker: float
    # The share of the bonus for going out in one turn that an opening is thought to give up.
    bonus: float
    # How much it counts against a lay that the pieces which it leaves have worse prospects.
    stranding: float

    # Cards: a throw that the next seat can meld with all that it holds, but one.
    feed_last: float = 0
    # Tiles: the head start that a KonKan has over an ordinary finish; and the same when only a
    # KonKan can save the match.
    konkan: float = 0
    konkan_behind: float = 0
