"""A player as everyone sees them."""
