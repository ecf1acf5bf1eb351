"""What a table's mode is called."""

from django.utils.translation import gettext as _

from games.rules import RULES
from games.tables.models import ROOM
from matchmaking import practice
from matchmaking.modes import MODES

TOURNAMENT = "tournament"


def title(mode: str, rules: str) -> str:
    """A queue plays one game. Every other mode is named with its game."""
    if mode in MODES:
        return str(MODES[mode].title)
    kinds = {ROOM: _("Private Room"), TOURNAMENT: _("Tournament"), practice.MODE: _("Practice")}
    game = _(RULES[rules].title)
    return f"{kinds[mode]} · {game}" if mode in kinds else game
