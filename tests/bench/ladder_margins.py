"""How much a match's margin says about skill, from real matches between bots.

Writes ladder_margins.json, from which the ladder's simulation draws its luck.
"""

import json
import sys
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from games.bots import arena, move_in
from games.rules import find

FILE = Path(__file__).with_suffix(".json")
SEED = 7201
MATCHES = {"expert,regular": 120, "regular,beginner": 240}


def margin(levels, number):
    """By how much the first of two levels came out ahead."""
    bots = [partial(move_in, level=level) for level in levels.split(",")]
    # Only even numbers: the odd ones play the same deals again.
    match, _ = arena.play(find("erbil"), bots, SEED, 2 * number)
    ours, theirs = match.standing.totals
    return ours - theirs


if __name__ == "__main__":
    found = {levels: [margin(levels, n) for n in range(count)] for levels, count in MATCHES.items()}
    FILE.write_text(json.dumps(found) + "\n")
