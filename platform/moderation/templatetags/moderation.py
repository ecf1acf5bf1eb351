from django import template
from django.template.loader import render_to_string

from moderation import banner

register = template.Library()


@register.simple_tag
def announcements() -> str:
    shown = banner.shown()
    if shown.draining or shown.announcements:
        return render_to_string("moderation/banner.html", {"banner": shown})
    return ""
