"""Scoring finished matches for signs of cheating."""
