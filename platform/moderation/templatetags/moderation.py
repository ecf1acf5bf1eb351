from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

from moderation import banner

register = template.Library()


@register.simple_tag
def announcements() -> str:
    shown = banner.shown(get_language())
    if shown.draining or shown.announcements:
        return render_to_string("moderation/banner.html", {"banner": shown})
    return ""
