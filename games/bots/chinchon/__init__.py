"""Chinchón."""

from games.bots.chinchon.closing import nearness
from games.bots.chinchon.expert import options
from games.bots.chinchon.habits import beginner, regular
from games.bots.chinchon.weights import WEIGHTS, Weights

__all__ = ["WEIGHTS", "Weights", "beginner", "nearness", "options", "regular"]
