"""All that is kept of one seat's match."""

from collections.abc import Iterable, Sequence
from math import log
from statistics import median, quantiles

from msgspec import Struct

SHARING, FEEDING, PROGRAM = "sharing", "feeding", "program"
TIMING, THROWING, TRADING = "timing", "throwing", "trading"


class Moment(Struct, omit_defaults=True):
    """A throw worth a look. `entry` counts the log from 1."""

    why: str
    weight: float
    entry: int
    round: int
    seat: int
    hand: str
    thrown: str
    # The hidden hand that it fits, and the piece kept for that hand.
    other: str = ""
    kept: str = ""
    # What the expert would have played.
    better: str = ""
    # The face that an Antique has in this round, in a game that has them.
    antique: str = ""


class Mark(Struct, omit_defaults=True):
    # By round: how far the throws fit the next seat's hand, and how far both partners' throws
    # fit each other's.
    feeding: list[float] = []
    sharing: list[float] = []
    throws: int = 0
    lapses: int = 0
    # Of the hard throws that were put to the expert, how many were its own choice.
    hard: int = 0
    agreed: int = 0
    # Milliseconds from the seat's last move to each throw.
    times: list[int] = []
    # The most telling one of each kind.
    moments: dict[str, Moment] = {}
    won: bool = False
    lost: bool = False
    left: bool = False

    def note(self, kind: str, moment: Moment) -> None:
        if kind not in self.moments or moment.weight > self.moments[kind].weight:
            self.moments[kind] = moment

    @property
    def pace(self) -> float:
        return median(self.times)

    @property
    def spread(self) -> float:
        """The logarithm of how much longer a slow throw takes than a quick one."""
        quick, _, slow = quantiles(self.times)
        return log((1 + slow) / (1 + quick))


class Line(Struct):
    """A match in one player's history. The others are players' ids; a bot has none."""

    table: str
    mark: Mark
    partner: int | None = None
    next: int | None = None
    opponents: list[int] = []


def lines_of(
    table: str, marks: Iterable[Mark], sides: list[int], players: Sequence[int | None]
) -> list[Line]:
    """By seat."""
    lines = []
    for seat, mark in enumerate(marks):
        others = [(sides[n], each) for n, each in enumerate(players) if each and n != seat]
        partner = next((each for side, each in others if side == sides[seat]), None)
        opponents = [each for side, each in others if side != sides[seat]]
        lines.append(Line(table, mark, partner, players[(seat + 1) % len(players)], opponents))
    return lines
