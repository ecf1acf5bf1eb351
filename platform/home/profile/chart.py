"""The points chart's geometry, a step for each match."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT = 300, 100
# The scale ends on round numbers, which also keeps a few points from looking like a cliff.
ROUNDED_TO = 50


class Chart(NamedTuple):
    line: str
    top: int
    middle: int
    bottom: int
    lowest: int
    highest: int


def draw(points: Sequence[int]) -> Chart | None:
    """None until there are two points to join."""
    if len(points) < 2:
        return None
    lowest, highest = min(points), max(points)
    bottom = lowest // ROUNDED_TO * ROUNDED_TO
    top = (highest // ROUNDED_TO + 1) * ROUNDED_TO
    across, up = WIDTH / (len(points) - 1), HEIGHT / (top - bottom)
    line = " ".join(f"{n * across:.1f},{(top - each) * up:.1f}" for n, each in enumerate(points))
    return Chart(line, top, (top + bottom) // 2, bottom, lowest, highest)
