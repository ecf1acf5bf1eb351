"""After a match: how near each hand came, how lucky it was, and which decisions cost most.

Luck is in pieces: 1 is one piece nearer to going out than was to be expected. Each part is a result
less its own expectation, so it averages zero however well or badly a seat plays.
"""

from collections.abc import Iterable, Sequence
from math import exp
from statistics import fmean

from msgspec import Struct, field

from games.bots import strategy
from games.bots.options import Option
from games.engine.match import Match
from games.engine.pieces import JOKER, Piece
from games.engine.round import Round, View
from games.engine.sitting import Entry, Sitting

OTHER_DEALS = 12
WORST_SHOWN = 3
# A smaller loss is within what the expert's own reckoning may be off by.
LEAST_LOSS = 0.25


class Luck(Struct):
    deal: float = 0
    jokers: float = 0
    draws: float = 0


class Slip(Struct, omit_defaults=True):
    """A decision, judged only on what the seat could know. `entry` counts the log from 1."""

    entry: int
    round: int
    hand: str
    played: str
    better: str
    why: str
    loss: float
    # What fills the braces in `why`, which is stored unfilled so that it can be translated.
    details: dict[str, str] = {}


class SeatRound(Struct):
    # Pieces missing for a finish: as each of the seat's turns began, and 0 if it went out.
    nearness: list[int] = []
    luck: Luck = field(default_factory=Luck)
    losses: list[float] = []
    slips: list[Slip] = []


class SeatReview(Struct):
    nearness: list[list[int]]
    luck: Luck
    decisions: int
    # From 0 to 100: how closely the decisions came to the expert's. None if there were none.
    score: float | None
    slips: list[Slip]


def review_round(sitting: Sitting, entries: Iterable[Entry]) -> list[SeatRound]:
    """Play the entries, which go on from the sitting, through the next deal to its round's end."""
    match, seats = sitting.match, [SeatRound() for _ in sitting.status]
    has_begun = False
    for entry in entries:
        if entry.actor == "table":
            sitting.apply(entry)
            if entry.text == "deal" and match.round:
                has_begun = True
                _deal_luck(match, match.round, seats)
        else:
            _move(sitting, entry, seats)
        if has_begun and not match.playing:
            break
    if has_begun and match.round and (ending := match.round.ending) and ending.finisher is not None:
        seats[ending.finisher].nearness.append(0)
    return seats


def summed(rounds: Sequence[Sequence[SeatRound]], seats: int) -> list[SeatReview]:
    return [_sum([each[seat] for each in rounds]) for seat in range(seats)]


def _sum(rounds: Sequence[SeatRound]) -> SeatReview:
    losses = [loss for each in rounds for loss in each.losses]
    slips = sorted((slip for each in rounds for slip in each.slips), key=lambda slip: -slip.loss)
    parts = Luck.__struct_fields__
    return SeatReview(
        nearness=[each.nearness for each in rounds],
        luck=Luck(*(round(sum(getattr(r.luck, part) for r in rounds), 2) for part in parts)),
        decisions=len(losses),
        score=round(100 * fmean(exp(-loss) for loss in losses), 1) if losses else None,
        slips=slips[:WORST_SHOWN],
    )


def _deal_luck(match: Match, round: Round, seats: list[SeatRound]) -> None:
    supply = match.rules.supply(match.view(None).get("cap"))
    others = [round.shuffler.shuffled(supply, f"review {n}") for n in range(OTHER_DEALS)]
    for seat, hand in enumerate(round.hands):
        view = match.view(seat)
        if hand:
            usual = fmean(_real_missing(match, view, other[: len(hand)]) for other in others)
            seats[seat].luck.deal = usual - _real_missing(match, view, hand)
            seats[seat].luck.jokers = hand.count(JOKER) - len(hand) * _share(supply, {JOKER})


def _real_missing(match: Match, view: View, hand: Sequence[Piece]) -> int:
    """What the hand would lack if its jokers were of no use: those are counted by themselves."""
    near = strategy(match.rules).nearness(match.rules, view | {"hand": " ".join(hand)})
    return near.missing + hand.count(JOKER)


def _share(pile: Sequence[Piece], wanted: Iterable[Piece]) -> float:
    return sum(map(pile.count, wanted)) / len(pile)


def _move(sitting: Sitting, entry: Entry, seats: list[SeatRound]) -> None:
    match, round = sitting.match, sitting.match.playing
    assert round is not None
    seat, rules, bot = round.turn, match.rules, strategy(match.rules)
    view, stock, line = match.view(seat), list(round.stock), seats[round.turn]
    # What the clock or a stand-in played was not this seat's decision.
    if entry.actor == "player" or sitting.bots[seat]:
        _judge(line, bot.options(rules, view, round.past), entry.text, view, sitting.length + 1)
    near = bot.nearness(rules, view) if round.phase == "draw" else None
    seen = sitting.apply(entry).seen
    if near is None:
        return
    line.nearness.append(near.missing)
    # The order of the stock is chance, so its top is any of its pieces alike.
    if stock and any(by == seat and did.startswith(("draw", "turn")) for by, did in seen):
        line.luck.jokers += (stock[-1] == JOKER) - _share(stock, {JOKER})
        line.luck.draws += (stock[-1] in near.outs) - _share(stock, near.outs)


def _judge(line: SeatRound, options: list[Option], played: str, view: View, entry: int) -> None:
    chosen = next((option for option in options if option.move == played), None)
    if chosen is None or len(options) < 2:
        return
    best = options[0]
    loss = round(max(0.0, best.worth - chosen.worth), 3)
    line.losses.append(loss)
    if loss >= LEAST_LOSS:
        why = best.reason.phrase(best.details)
        details = {name: str(value) for name, value in best.details.items() if f"{{{name}}}" in why}
        line.slips.append(
            Slip(entry, view["round"], view["hand"], played, best.move, why, loss, details)
        )
        line.slips = sorted(line.slips, key=lambda slip: -slip.loss)[:WORST_SHOWN]
