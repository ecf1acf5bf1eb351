"""Bots. Each game has a strategy here, named for its layout.

A bot is given one seat's view and what the whole table has seen, and nothing else. It is a pure
function of those, so the same situation always gets the same move.
"""

import importlib
from typing import Protocol, cast

from games.bots.options import Option
from games.engine.distance import Distance
from games.engine.match import Match
from games.engine.round import Past, View
from games.engine.rules import Rules

LEVELS = BEGINNER, REGULAR, EXPERT = "beginner", "regular", "expert"


class Strategy(Protocol):
    def beginner(self, rules: Rules, view: View) -> str: ...

    def regular(self, rules: Rules, view: View) -> str:
        """The fixed baseline, against which the others are measured."""

    def options(self, rules: Rules, view: View, past: Past) -> list[Option]:
        """The moves worth weighing, best first. The expert plays the first."""

    def nearness(self, rules: Rules, view: View) -> Distance:
        """How many pieces the viewer's hand is from going out, in or out of turn."""


def strategy(rules: Rules) -> Strategy:
    return cast(Strategy, importlib.import_module(f"{__name__}.{rules.layout}"))


def decide(rules: Rules, view: View, level: str = REGULAR, past: Past | None = None) -> str:
    """The move of the seat to act, whose view this is."""
    game = strategy(rules)
    if level == EXPERT:
        return game.options(rules, view, past or [])[0].move
    return game.beginner(rules, view) if level == BEGINNER else game.regular(rules, view)


def move_in(match: Match, level: str) -> str:
    round = match.round
    assert round is not None
    return decide(match.rules, match.view(round.turn), level, round.past)
