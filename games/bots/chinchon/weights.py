"""The expert's numbers, which tests/bench/tune.py tunes. Amounts are in points of the score."""

from typing import NamedTuple


class Weights(NamedTuple):
    # See `Tells`; `sheds` is the rate at which a rival gets rid of costly cards.
    shunned: float = 0.4
    shunned_rank: float = 0.36
    sheds: float = 0.01
    sought: float = 7.0

    # A rival's progress is its turns, and this many more for each discard that it took.
    take_turns: float = 2.4
    # Its chance of closing in a turn grows with progress to a limit, and jumps at a second take.
    danger: float = 0.037
    most_danger: float = 0.22
    two_takes: float = 0.05
    # What a close catches it with: a floor, and an amount that fades with its progress.
    caught_least: float = 7.3
    caught: float = 17.0
    fading: float = 0.1

    # An out's chance in a turn, for each share of the stock, and the turns until it comes.
    arrives: float = 0.7
    wait: float = 2.0
    # The share of its unmatched points that a hand will still hold when a rival closes.
    unmatched: float = 0.74
    # The chance in a turn that plain draws remake a hand, and how far behind they leave it.
    drift: float = 0.017
    drift_unmelded: float = 5.5
    drift_melded: float = 2.1

    # The hand after an out: with four or six cards melded, the share of a close that it is worth;
    four: float = 0.24
    six: float = 0.78
    # each point left, the chance of a second meld, a card low enough to close with;
    left: float = 0.32
    pairs: float = 24.0
    low: float = 1.3
    # and the share of a chinchón for its chance of a seventh card in a row.
    long_run: float = 0.86

    # The hand as it is: its chance of a meld, its costliest lone card, its points if no meld.
    pairing: float = 0.3
    trim: float = 0.04
    unmelded: float = 0.08
    two_melds: float = 3.0

    # What an unknown card adds, and the share of what its outs would.
    draw: float = 1.43
    draw_outs: float = 0.41

    # A throw that the next seat melds: more for each of its takes, and for each point it costs.
    feeding: float = 4.7
    feeding_late: float = 7.0
    feeding_cost: float = 0.13
    # One that fits a meld that it has.
    feeding_meld: float = 3.2

    # What a close must be ahead of playing on.
    patience: float = 1.6
    # At level scores; more when behind.
    chinchon: float = 37.0
    # Putting a rival over the limit, and going over it.
    knockout: float = 10.0
    knocked_out: float = 10.0


WEIGHTS = Weights()
