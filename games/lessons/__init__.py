"""Lessons, played on the real table from set positions."""
