"""A finding as a moderator gets it: a point for each match, some figures, the telling moments."""

from math import exp
from statistics import median
from typing import NamedTuple

from msgspec import Struct

from fairplay.scoring import detectors
from fairplay.scoring.detectors import Finding, History
from fairplay.scoring.marks import FEEDING, PROGRAM, SHARING, THROWING, TIMING, TRADING, Moment

MOMENTS_SHOWN = 4
# Nineteen honest scores in twenty are within this of zero.
HONEST_SCORE = 2
# A bad day brings up to about this many times a player's usual lapses.
BAD_DAY = 3


class Point(Struct):
    table: str
    value: float
    stands_out: bool


class Shown(Struct):
    table: str
    moment: Moment


class Evidence(Struct):
    kind: str
    points: list[Point]
    # Where honest play lies: from, and up to. None is without end.
    honest: tuple[float, float | None] | None
    figures: dict[str, float]
    moments: list[Shown]


class Series(NamedTuple):
    # For each match: its value, and whether that stands out.
    points: list[tuple[float, bool]]
    honest: tuple[float, float | None] | None
    figures: dict[str, float]


def evidence_of(kind: str, finding: Finding, history: History) -> Evidence:
    lines = finding.lines
    found, honest, figures = _SERIES[kind](kind, lines, detectors.usual_lapses(history))
    points = [Point(x.table, round(v, 2), out) for x, (v, out) in zip(lines, found, strict=True)]
    shows = THROWING if kind == TRADING else kind
    moments = [
        Shown(line.table, line.mark.moments[shows])
        for line, point in zip(lines, points, strict=True)
        if shows in line.mark.moments and (point.stands_out or shows != THROWING)
    ]
    moments.sort(key=lambda shown: -shown.moment.weight)
    figures = {name: round(value, 1) for name, value in figures.items()}
    return Evidence(kind, points, honest, figures, moments[:MOMENTS_SHOWN])


def _fit(kind: str, lines: History, usual: float) -> Series:
    scores = [detectors.fit_score(kind, lines[: count + 1]) for count in range(len(lines))]
    points = [(score, score > HONEST_SCORE) for score in scores]
    figures = {"score": scores[-1], "throws": sum(line.mark.throws for line in lines)}
    return Series(points, (-HONEST_SCORE, HONEST_SCORE), figures)


def _agreement(kind: str, lines: History, usual: float) -> Series:
    most = 100 * detectors.PERSON_AGREES
    shares = [100 * line.mark.agreed / line.mark.hard for line in lines]
    return Series([(share, share > most) for share in shares], (0, most), _like_a_program(lines))


def _evenness(kind: str, lines: History, usual: float) -> Series:
    points = [(exp(line.mark.spread), detectors.is_mechanical(line.mark)) for line in lines]
    return Series(points, (round(exp(detectors.EVEN), 2), None), _like_a_program(lines))


def _like_a_program(lines: History) -> dict[str, float]:
    times = [each for line in lines for each in line.mark.times]
    return {
        "hard": sum(line.mark.hard for line in lines),
        "agreed": sum(line.mark.agreed for line in lines),
        "seconds": median(times or [0]) / 1000,
    }


def _lapses(kind: str, lines: History, usual: float) -> Series:
    points = [
        (100 * mark.lapses / max(1, mark.throws), detectors.looks_thrown(mark, usual))
        for mark in (line.mark for line in lines)
    ]
    figures = {"thrown": sum(out for _, out in points), "usual": 100 * usual}
    return Series(points, (0, round(100 * BAD_DAY * usual, 1)), figures)


def _meetings(kind: str, lines: History, usual: float) -> Series:
    marks = [line.mark for line in lines]
    points = [(float(mark.won), detectors.is_given_up(mark, usual)) for mark in marks]
    figures: dict[str, float] = {
        "lost": sum(mark.lost for mark in marks),
        "given": sum(out for _, out in points),
    }
    return Series(points, None, figures)


_SERIES = {
    SHARING: _fit,
    FEEDING: _fit,
    PROGRAM: _agreement,
    TIMING: _evenness,
    THROWING: _lapses,
    TRADING: _meetings,
}
