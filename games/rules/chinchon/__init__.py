"""Chinchón."""

from games.rules.chinchon.rules import Chinchon

VARIANTS = [Chinchon]
