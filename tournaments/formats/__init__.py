"""The formats: pure functions from seeds and results to pairings and places."""

from functools import lru_cache

from tournaments.formats.bouts import Format
from tournaments.formats.elimination import DoubleElimination, SingleElimination
from tournaments.formats.swiss import Swiss

SINGLE, DOUBLE, SWISS = "single", "double", "swiss"


@lru_cache(maxsize=32)
def format_for(name: str, sides: int, rounds: int | None = None) -> Format:
    """Kept, since a format never changes and a large bracket's plan is slow to lay out."""
    if name == SWISS:
        return Swiss(sides, rounds)
    return {SINGLE: SingleElimination, DOUBLE: DoubleElimination}[name](sides)
