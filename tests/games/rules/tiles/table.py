"""Positions of tile KonKan. The Cap is Y5, so the Jokers and the Antiques show Y4."""

from tests.support import referee

OPEN = {"opened": 81}
KONKAN = {"konkan": True}
GHOST = {"eliminated": True}
OPENING = "R9 K9 Y9 / B10 B11 B12 / K7 K8 K9"
OPENING_TILES = OPENING.replace(" /", "")
TEN = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10"


def play(hand, *moves, me=None, seats=None, table=(), rules="erbil", options=None, **position):
    """Seat 0 holds `hand` and has drawn, unless `phase` says otherwise."""
    position = {
        "hands": [hand, None, None, None],
        "cap": "Y5",
        "phase": "play",
        "seats": seats or [me or {}, {}, {}, {}],
        "melds": [{"seat": 1, "pieces": m} if isinstance(m, str) else m for m in table],
    } | position
    return referee.play(rules, position, *moves, options=options)


def seat(answer, number=0):
    return referee.accepted(answer)["seats"][number]
