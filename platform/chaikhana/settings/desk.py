"""The moderators' desk."""

DESK_APPS: list[str] = []
DESK_MIDDLEWARE: list[str] = []
