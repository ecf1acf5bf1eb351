"""Conquian."""

from games.bots.conquian.expert import WEIGHTS, Weights, options
from games.bots.conquian.habits import beginner, regular
from games.bots.conquian.plans import nearness

__all__ = ["WEIGHTS", "Weights", "beginner", "nearness", "options", "regular"]
