"""The beginner and the expert of the games in which melds are laid during play."""
