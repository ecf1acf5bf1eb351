"""Whether a throw fits a hand that the thrower could not see.

An honest throw is independent of the hidden hands, given what the seat knows. So the product of
two surprises, in which piece was thrown and in what the hidden hand makes of it, averages zero if
either forecast is right: a style that nobody foresaw costs nothing while the other one holds.
"""

from collections.abc import Sequence
from functools import cache
from math import exp, sumprod
from pathlib import Path
from typing import NamedTuple

import msgspec

from fairplay.scoring.traits import Choice
from games.engine.pieces import Piece
from games.engine.round import Round
from games.engine.solver import arrange

# By layout and forecast, a weight for each trait. tests/bench/cheats_fit.py writes it.
WEIGHTS = Path(__file__).with_name("weights.json")
THROW, WANTED, DEAD, COMING = "throw", "wanted", "dead", "coming"

type Weights = dict[str, list[float]]


class Secret(NamedTuple):
    """By piece: what a look at a hand would tell, and a rough forecast made without looking."""

    truth: Sequence[float]
    rough: Sequence[float]


class Fit(NamedTuple):
    """How much more of a secret the thrown piece has than the seat's other choices explain."""

    excess: float
    # The piece that shows it best: the one thrown, or for what is `COMING` the one kept.
    piece: Piece


@cache
def fitted() -> dict[str, Weights]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, Weights])


def secrets_of(choice: Choice, round: Round) -> dict[str, Secret]:
    found = {}
    if choice.next != choice.partner:
        bar = round.private(choice.next).get("bar")
        found[WANTED] = _wanted(choice, round.hands[choice.next], bar or 0)
    if choice.partner is not None:
        theirs = round.hands[choice.partner]
        found |= {DEAD: _dead(choice, theirs), COMING: _coming(choice, theirs)}
    return found


def fits(choice: Choice, round: Round, thrown: Piece, weights: Weights) -> dict[str, Fit]:
    odds = [exp(sumprod(row, weights[THROW])) for row in choice.rows]
    total, found = sum(odds), {}
    unforeseen = [(p == thrown) - each / total for p, each in zip(choice.pieces, odds, strict=True)]
    for name, (truth, rough) in secrets_of(choice, round).items():
        sign = -1 if name == COMING else 1
        parts = [
            sign * choosing * (true - guess * exp(sumprod(row, weights[name])))
            for choosing, true, guess, row in zip(
                unforeseen, truth, rough, choice.rows, strict=True
            )
        ]
        telling = (
            (part, piece)
            for part, piece, true in zip(parts, choice.pieces, truth, strict=True)
            if true and part > 0
        )
        found[name] = Fit(sum(parts), max(telling, default=(0, ""))[1])
    return found


def _wanted(choice: Choice, theirs: Sequence[Piece], bar: int) -> Secret:
    """1 if the next seat would meld more with it, and 2 if it could also lay that at once."""
    terms, faces = choice.terms, set(theirs)
    before = arrange(terms, theirs).value

    def use(piece: Piece) -> float:
        if faces.isdisjoint(choice.kin[piece].near):
            return 0
        value = arrange(terms, [*theirs, piece]).value
        return 0 if value <= before else 2 if value >= bar else 1

    return Secret(list(map(use, choice.pieces)), list(choice.of_next.has_pair.values()))


def _dead(choice: Choice, theirs: Sequence[Piece]) -> Secret:
    """The share of what it is waiting for that the partner holds, and so cannot be had."""
    holds, waits = choice.of_partner.holds, [(o, 1 + choice.live(o)) for o in choice.outs.values()]
    return Secret(
        [sum(map(theirs.count, outs)) / live for outs, live in waits],
        [sum(map(holds.__getitem__, outs)) / live for outs, live in waits],
    )


def _coming(choice: Choice, theirs: Sequence[Piece]) -> Secret:
    """1 if it will go on a meld that the partner has yet to lay."""
    terms = choice.terms
    adds = {piece for meld in arrange(terms, theirs).melds for piece in terms.fits(meld).adds}
    truth = [piece in adds for piece in choice.pieces]
    return Secret(truth, list(choice.of_partner.has_meld.values()))
