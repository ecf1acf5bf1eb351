"""The numbers that a page may quote, under the names that the engine gives them."""

import sys
from functools import cache
from typing import Any

from games.engine import match, melds, sitting
from games.engine import round as rounds
from games.engine.rules import Rules

# Every picture of tiles shares one Cap, so that the Joker and the Antique keep one face.
CAP = "Y5"


def numbers(rules: Rules) -> dict[str, Any]:
    """The game's constants, and the attributes of its rule set and of its terms for melds."""
    terms = rules.melding(CAP)
    attributes = {
        name: value
        for holder in (terms, rules)
        for name in dir(holder)
        if not name.startswith("_") and isinstance(value := getattr(holder, name), int)
    }
    return {
        "most_reshuffles": rounds.Round.most_reshuffles,
        **_constants(type(rules).__module__.rpartition(".")[0]),
        **attributes,
        "terms": terms,
        "CAP": CAP,
        "seat_choices": sorted(rules.seat_counts),
        "pieces_in_play": len(rules.supply(CAP)),
        "draw_seconds": rules.clock["draw"],
        "throw_seconds": rules.clock["throw"],
    }


@cache
def _constants(package: str) -> dict[str, Any]:
    own = [sys.modules[name] for name in list(sys.modules) if name.startswith(f"{package}.")]
    return {
        name: value
        for module in (match, melds, rounds, sitting, *own)
        for name, value in vars(module).items()
        if name.isupper() and isinstance(value, int | list | dict)
    }
