"""Talk at tables, in rooms and in tournaments."""
