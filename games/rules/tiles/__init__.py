"""Tile KonKan."""

from games.rules.tiles.rules import Erbil, Quick, Sulaymaniyah, Turbo

VARIANTS = [Erbil, Quick, Turbo, Sulaymaniyah]
