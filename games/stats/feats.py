"""What each seat did in a match: a pure fold over its log, the same for every game."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from games.engine.round import Round
from games.engine.sitting import Entry, Sitting

# The notation's verb for taking a joker from a meld.
STEAL = "swap"


@dataclass
class Feats:
    # The rounds that the seat ended, by the kind of ending.
    finishes: Counter[str] = field(default_factory=Counter)
    steals: int = 0
    openings: list[int] = field(default_factory=list)


def fold(sitting: Sitting, log: Iterable[Entry]) -> list[Feats]:
    """By seat, from a sitting at its start. What a bot plays for a seat is to nobody's credit."""
    feats = [Feats() for _ in sitting.status]
    in_person = [False] * len(feats)
    # For each seat that has opened in a round: whether it did so in person.
    openers: dict[Round, dict[int, bool]] = {}
    for entry in log:
        round = sitting.match.playing
        sitting.apply(entry)
        if round is None or entry.seat is None or entry.actor == "table":
            continue
        seat, opened = entry.seat, openers.setdefault(round, {})
        in_person[seat] = entry.actor != "bot"
        feats[seat].steals += in_person[seat] and entry.text.startswith(STEAL)
        if seat not in opened and _opening(round, seat) is not None:
            opened[seat] = in_person[seat]
        if (ending := round.ending) and ending.finisher is not None and in_person[ending.finisher]:
            feats[ending.finisher].finishes[ending.kind] += 1
    # An opening grows until its turn is over, so it is read last.
    for round, opened in openers.items():
        for seat in filter(opened.get, opened):
            feats[seat].openings.append(_opening(round, seat) or 0)
    return feats


def _opening(round: Round, seat: int) -> int | None:
    """A game that has openings shows them to the whole table."""
    seats = round.public().get("seats")
    return seats[seat].get("opened") if seats else None
