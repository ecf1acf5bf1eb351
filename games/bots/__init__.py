"""Bots. Each decides from one seat's view alone, by the strategy named for its game's layout."""

import importlib

from games.engine.round import View
from games.engine.rules import Rules

REGULAR = "regular"
LEVELS = (REGULAR,)


def decide(rules: Rules, view: View) -> str:
    """The regular bot's move for the seat to act, whose view this is."""
    move: str = importlib.import_module(f"{__name__}.{rules.layout}").regular(rules, view)
    return move
