"""The expert's numbers, which tests/bench/tune.py can tune. Amounts are in points of the score."""

from typing import NamedTuple


class Weights(NamedTuple):
    # See `Tells`; `sheds` is the rate at which a rival gets rid of costly cards.
    shunned: float = 0.33
    shunned_rank: float = 0.36
    sheds: float = 0.012
    sought: float = 4.8

    # A rival's progress is its turns, and this many more for each discard that it took.
    take_turns: float = 1.6
    # Its chance of closing in a turn grows with progress to a limit, and jumps at a second take.
    danger: float = 0.042
    most_danger: float = 0.14
    two_takes: float = 0.04
    # What a close catches it with: a floor, and an amount that fades with its progress.
    caught_least: float = 10.6
    caught: float = 14.7
    fading: float = 0.1

    # An out's chance in a turn, for each share of the stock, and the turns until it comes.
    arrives: float = 0.65
    wait: float = 2.5
    # The share of its unmatched points that a hand will still hold when a rival closes.
    unmatched: float = 0.71

    # The hand after an out: with four or six cards melded, the share of a close that it is worth;
    four: float = 0.25
    six: float = 0.74
    # each point left, the chance of a second meld, a card low enough to close with;
    left: float = 0.18
    pairs: float = 19.0
    low: float = 1.4
    # and the share of a chinchón for its chance of a seventh card in a row.
    long_run: float = 1.0

    # The hand as it is: each point if it has no meld, and having two.
    unmelded: float = 0.06
    two_melds: float = 1.2

    # What an unknown card adds to a hand with no meld, one and two; the share of its outs' gain.
    first_draw: float = 2.5
    draw: float = 0.9
    last_draw: float = 0.55
    draw_outs: float = 0.3
    last_draw_outs: float = 0.72

    # A throw that the next seat melds: more for each of its takes, and for each point it costs.
    feeding: float = 5.9
    feeding_late: float = 6.8
    feeding_cost: float = 0.1
    # One that fits a meld that it has.
    feeding_meld: float = 4.1

    # What a close must be ahead of playing on.
    patience: float = 1.4
    # At level scores; more when behind.
    chinchon: float = 33.0
    # Putting a rival over the limit, and going over it.
    knockout: float = 10.0
    knocked_out: float = 30.0


WEIGHTS = Weights()
