"""Where the parts of an evidence chart go. Places are text, which no locale will reformat."""

from math import ceil, floor
from typing import NamedTuple

from fairplay.scoring.evidence import Evidence

# The plot, within the view box of fairplay/chart.html.
LEFT, RIGHT, TOP, BOTTOM = 40, 292, 10, 126
# Keeps the first and last dots off the plot's edges.
INSET = 8


class Dot(NamedTuple):
    x: str
    y: str
    stands_out: bool
    number: int


class Chart:
    def __init__(self, evidence: Evidence) -> None:
        points, honest = evidence.points, evidence.honest
        edges = [edge for edge in honest or (0, 1) if edge is not None]
        values = [*edges, *(point.value for point in points)]
        self.low, self.high = floor(min(values)), ceil(max(values))
        if honest and honest[1] is None:
            self.high = max(self.high, 2 * ceil(honest[0]))
        step = (RIGHT - LEFT - 2 * INSET) / max(1, len(points) - 1)
        self.dots = [
            Dot(
                f"{LEFT + INSET + n * step:.1f}",
                f"{self._y(each.value):.1f}",
                each.stands_out,
                n + 1,
            )
            for n, each in enumerate(points)
        ]
        self.path = " ".join(f"{dot.x},{dot.y}" for dot in self.dots)
        self.ticks = [(value, f"{self._y(value):.1f}") for value in self._ticks(edges)]
        self.band = None
        if honest:
            top = self._y(self.high if honest[1] is None else honest[1])
            self.band = f"{top:.1f}", f"{self._y(honest[0]) - top:.1f}"

    def _y(self, value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (value - self.low) / (self.high - self.low)

    def _ticks(self, edges: list[float]) -> list[float]:
        """The band's edges, and the ends of the scale where there is room for them."""
        room = (self.high - self.low) / 9
        ends = [end for end in (self.low, self.high) if all(abs(end - e) > room for e in edges)]
        return [*edges, *ends]
