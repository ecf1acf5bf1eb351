"""Queues, pairing, rating and the leaderboard."""
