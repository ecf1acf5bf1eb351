"""Conquian."""

from games.rules.conquian.rules import Conquian

VARIANTS = [Conquian]
