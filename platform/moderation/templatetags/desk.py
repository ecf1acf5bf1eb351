"""What the desk's templates need besides their context."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player, Role
from games.chat import phrases
from games.rules import RULES
from games.tables.models import Seat, Table
from matchmaking.modes import MODES
from moderation import bodies, cases
from moderation.desk import acts, lists
from moderation.models import Case, Kind

HOUR_S = 60 * 60
HOURS, DAYS = (1, 6), (1, 3, 7, 30, 365)
ICONS = {
    "cases": "flag",
    "appeals": "balance",
    "players": "group",
    "tables": "table_restaurant",
    "sanctions": "gavel",
    "announcements": "campaign",
    "log": "history",
}

register = template.Library()


@register.simple_tag
def sections(actor: Player) -> list[dict[str, Any]]:
    """The listings, with how many wait in those that are queues."""
    waiting = lists.waiting(actor)
    return [
        {
            "name": each.name,
            "title": each.title,
            "icon": ICONS[each.name],
            "waiting": waiting.get(each.name),
        }
        for each in lists.LISTINGS
    ]


@register.simple_tag
def choices() -> dict[str, Any]:
    hours = [(n * HOUR_S, ngettext("%(n)d hour", "%(n)d hours", n) % {"n": n}) for n in HOURS]
    days = [(n, ngettext("%(n)d day", "%(n)d days", n) % {"n": n}) for n in DAYS]
    spans = [*hours, *((n * bodies.DAY_S, label) for n, label in days)]
    return {
        "kinds": Kind.choices,
        "roles": Role.choices,
        "day": bodies.DAY_S,
        "days": days,
        "terms": [*spans, ("", _("For good"))],
        "showings": [each for each in spans if each[0] <= bodies.LONGEST_ANNOUNCEMENT_S],
        "languages": [("", _("All")), *settings.LANGUAGES],
        "longest": bodies.LONGEST_TEXT,
        "longest_announcement": bodies.LONGEST_ANNOUNCEMENT,
    }


@lru_cache(maxsize=1024, typed=True)
def _drawn(part: str, **given: str) -> str:
    """Unfold's parts choose among many classes, which is slow to do for every row."""
    return render_to_string(f"unfold/{part}.html", given)


@register.simple_tag
def label(text: str, variant: str = "") -> str:
    return _drawn("helpers/label", text=str(text), variant=variant)


@register.simple_tag
def button(text: str, variant: str = "", **more: str) -> str:
    return _drawn("components/button", children=str(text), variant=variant, **more)


@register.simple_block_tag
def card(content: str, title: str = "", **more: str) -> str:
    given = {"children": content, "title": title, "size": "md", **more}
    return render_to_string("unfold/components/card.html", given)


@register.simple_block_tag(takes_context=True)
def act(context: template.Context, content: str, name: str, *where: object) -> str:
    """A form for the act of this name, which comes back to this page."""
    given = {"address": reverse(f"admin:{name}", args=where), "content": content}
    given |= {"csrf_token": context["csrf_token"], "back": context["request"].path}
    return render_to_string("admin/forms/act.html", given)


@register.filter
def named(player: Player | None) -> str:
    if player:
        return format_html("<bdi>{}</bdi>", player.name)
    return format_html("<i>{}</i>", _("Deleted player"))


@register.filter
def occupant(seat: Seat) -> str:
    return format_html("<i>{}</i>", _("Bot")) if seat.bot else named(seat.player)


@register.filter
def has_won(seat: Seat, table: Table) -> bool:
    return not table.live and table.result.sides[seat.number] in table.result.winners


@register.filter
def case_title(case: Case) -> str:
    return cases.title(case)


@register.filter
def action_title(action: str) -> str:
    return str(acts.ACTIONS.get(action, action))


@register.filter
def target_address(target: str) -> str:
    """The desk's page for what an audit entry is about, if it has one."""
    kind, _colon, key = target.partition(":")
    return reverse(f"admin:{kind}", args=[key]) if kind in ("case", "sanction", "table") else ""


@register.filter
def channel_title(channel: str) -> str:
    kind = channel.partition(":")[0]
    return {"table": _("Table"), "room": _("Private room"), "event": _("Tournament")}.get(
        kind, kind
    )


register.filter("phrase_words", phrases.worded)


@register.filter
def role_title(role: str) -> str:
    return str(Role(role).label)


@register.filter
def table_title(table: Any) -> str:
    return str(MODES[table.mode].title) if table.mode in MODES else _(RULES[table.rules].title)


@register.filter
def from_ms(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
