"""Players, guests and tokens, and what every API call and socket goes through."""
