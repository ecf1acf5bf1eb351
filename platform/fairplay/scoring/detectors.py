"""What a player's recent matches come to. A history is oldest first, and is never empty."""

from collections.abc import Callable, Iterator, Sequence
from math import log
from statistics import median
from typing import NamedTuple

from fairplay.scoring import odds
from fairplay.scoring.marks import (
    FEEDING,
    PROGRAM,
    SHARING,
    THROWING,
    TIMING,
    TRADING,
    Line,
    Mark,
)

type History = Sequence[Line]

# How many of a player's matches are kept; and a shorter look, for one who has only just begun.
WINDOW, LATELY = 40, 10
# The bars are for a look after every match: chance passes the first on about one look in 3,000,
# and ever passes the second for at most one player in 1,000.
SCORE_BAR, ODDS_BAR = 3.4, log(1000)

# The share of hard throws on which the best person is assumed to agree, and a program's user.
PERSON_AGREES, USER_AGREES = 0.75, 0.92
# The share of a user's matches in which they use it.
USED_SHARE = 0.8
# No one match opens a case.
MOST_A_MATCH = log(30)

# A match is mechanical if its throws are this quick, or this even, and there are enough to tell.
INSTANT_MS, EVEN, TIMED_THROWS = 450, log(1.35), 15
PERSON_MECHANICAL, PROGRAM_MECHANICAL = 0.1, 0.9

# Lapses a throw: what is assumed until a player's wins show their own, the fewest that anyone is
# held to, and what throwing a match adds.
NOVICE_LAPSES, FEWEST_LAPSES, ADDED_LAPSES = 0.06, 0.015, 0.1
# The share of a thrower's losses that are thrown, and the odds from which one looks it.
THROWN_SHARE, LOOKS_THROWN = 0.5, log(5)

# Beta priors for the share of losses that are given up: by anyone, and to an accomplice.
ANYONE_GIVES, TRADER_GIVES = (1, 6), (9, 1)
TRADERS_SWITCH = 0.9


class Finding(NamedTuple):
    """The matches that were tested together, and the other player whom they have in common."""

    strength: float
    lines: History
    other: int | None = None


class Detector(NamedTuple):
    test: Callable[[History], Iterator[Finding]]
    bar: float

    def strongest(self, history: History) -> Finding:
        found = self.test(history[-WINDOW:])
        return max(found, key=lambda each: each.strength, default=Finding(0, ()))


def fit_score(kind: str, lines: History) -> float:
    return odds.standard_score([each for line in lines for each in getattr(line.mark, kind)])


def is_mechanical(mark: Mark) -> bool:
    return mark.pace < INSTANT_MS or mark.spread < EVEN


def usual_lapses(lines: History) -> float:
    """As in the player's own wins, so that being weak, or differing from the expert, is no sign."""
    won = [
        line.mark.lapses / line.mark.throws for line in lines if line.mark.won and line.mark.throws
    ]
    return max(FEWEST_LAPSES, median([NOVICE_LAPSES, *won]))


def thrown_log_odds(mark: Mark, usual: float) -> float:
    if not (mark.lost and mark.throws):
        return 0
    means = usual * mark.throws, (usual + ADDED_LAPSES) * mark.throws
    return min(MOST_A_MATCH, odds.count_log_odds(mark.lapses, *means))


def looks_thrown(mark: Mark, usual: float) -> bool:
    return thrown_log_odds(mark, usual) >= LOOKS_THROWN


def is_given_up(mark: Mark, usual: float) -> bool:
    return (mark.lost and mark.left) or looks_thrown(mark, usual)


def _and_lately(lines: History) -> list[History]:
    return [lines, lines[-LATELY:]] if len(lines) > LATELY else [lines]


def _sharing(history: History) -> Iterator[Finding]:
    if partner := history[-1].partner:
        for lines in _and_lately([line for line in history if line.partner == partner]):
            yield Finding(fit_score(SHARING, lines), lines, partner)


def _feeding(history: History) -> Iterator[Finding]:
    if fed := history[-1].next:
        lines = [line for line in history if line.next == fed]
        yield Finding(fit_score(FEEDING, lines), lines, fed)
    yield from (Finding(fit_score(FEEDING, each), each) for each in _and_lately(history))


def _program(history: History) -> Iterator[Finding]:
    def of_match(mark: Mark) -> float:
        found = odds.binomial_log_odds(mark.agreed, mark.hard, PERSON_AGREES, USER_AGREES)
        return odds.perhaps(min(MOST_A_MATCH, found), USED_SHARE)

    for lines in _and_lately([line for line in history if line.mark.hard]):
        yield Finding(sum(of_match(line.mark) for line in lines), lines)


def _timing(history: History) -> Iterator[Finding]:
    for lines in _and_lately([line for line in history if len(line.mark.times) >= TIMED_THROWS]):
        hits = sum(is_mechanical(line.mark) for line in lines)
        rates = PERSON_MECHANICAL, PROGRAM_MECHANICAL
        yield Finding(odds.binomial_log_odds(hits, len(lines), *rates), lines)


def _throwing(history: History) -> Iterator[Finding]:
    usual = usual_lapses(history)
    each = (odds.perhaps(thrown_log_odds(line.mark, usual), THROWN_SHARE) for line in history)
    yield Finding(sum(each), history)


def _trading(history: History) -> Iterator[Finding]:
    """Meeting often is no evidence, nor is always losing: a thin queue and skill do both."""
    usual = usual_lapses(history)
    losses = [(line, is_given_up(line.mark, usual)) for line in history if line.mark.lost]
    as_one = odds.log_chance([given for _, given in losses], ANYONE_GIVES)
    for other in history[-1].opponents:
        theirs = [given for line, given in losses if other in line.opponents]
        rest = [given for line, given in losses if other not in line.opponents]
        apart = odds.log_chance(theirs, TRADER_GIVES) + odds.log_chance(rest, ANYONE_GIVES)
        met = [x for x in history if other in x.opponents and (x.mark.won or x.mark.lost)]
        turns = odds.turn_taking_log_odds([line.mark.won for line in met], TRADERS_SWITCH)
        yield Finding(odds.perhaps(apart - as_one, 0.5) + odds.perhaps(turns, 0.5), met, other)


DETECTORS = {
    SHARING: Detector(_sharing, SCORE_BAR),
    FEEDING: Detector(_feeding, SCORE_BAR),
    PROGRAM: Detector(_program, ODDS_BAR),
    TIMING: Detector(_timing, ODDS_BAR),
    THROWING: Detector(_throwing, ODDS_BAR),
    TRADING: Detector(_trading, ODDS_BAR),
}
