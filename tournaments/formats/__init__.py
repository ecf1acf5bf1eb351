"""The formats: pure functions from seeds and results to pairings and places."""

from tournaments.formats.bouts import Format
from tournaments.formats.elimination import DoubleElimination, SingleElimination
from tournaments.formats.swiss import Swiss

SINGLE, DOUBLE, SWISS = "single", "double", "swiss"


def format_for(name: str, sides: int, rounds: int | None = None) -> Format:
    if name == SWISS:
        return Swiss(sides, rounds)
    return {SINGLE: SingleElimination, DOUBLE: DoubleElimination}[name](sides)
