"""What each player has done in each mode, and their achievements."""
