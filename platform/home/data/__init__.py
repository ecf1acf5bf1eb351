"""Everything that is held of a player: taking a copy, and deleting it."""
