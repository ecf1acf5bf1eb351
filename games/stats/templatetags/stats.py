from django import template
from django.utils.translation import pgettext

from games.stats.achievements import ACHIEVEMENTS

register = template.Library()


@register.filter
def achievement_title(key: str) -> str:
    return str(ACHIEVEMENTS[key].title) if key in ACHIEVEMENTS else key


@register.filter
def finish_title(kind: str) -> str:
    """A kind that a new game brings is shown by its key until it is named here."""
    return {
        "normal": pgettext("finish", "Ordinary"),
        "sneaky": pgettext("finish", "Sneaky"),
        "konkan": pgettext("finish", "KonKan"),
        "konkan-10": pgettext("finish", "KonKan-10"),
        "hand": pgettext("finish", "Hand"),
        "close": pgettext("finish", "Closed"),
        "chinchon": pgettext("finish", "Chinchón"),
    }.get(kind, kind)
