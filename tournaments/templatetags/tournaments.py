from typing import Any

from django import template

from accounts.models import Player
from tournaments import showcase

register = template.Library()


@register.inclusion_tag("tournaments/trophies.html")
def trophy_shelf(player: Player) -> dict[str, Any]:
    return {"trophies": showcase.trophies(player)}
