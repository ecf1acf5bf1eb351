from typing import Any

from django import template

from accounts.models import Player
from social import circle

register = template.Library()


@register.inclusion_tag("social/relation.html", takes_context=True)
def relation_buttons(context: template.RequestContext, other: Player) -> dict[str, Any]:
    """Befriend, mute and block. Nothing for a visitor, or on one's own page."""
    reader = context.request.user.pk
    found = circle.relations(reader, [other]) if reader and reader != other.pk else []
    return {"relation": found[0] if found else None, "request": context.request}
