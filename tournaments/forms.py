"""The organiser's form. It only gathers: `EventTermsSerializer` does the checking.

The game's house rules are a room's panels, whose fields are named `KEY.options.NAME`.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from rest_framework.fields import empty

from games.rooms import forms as rooms
from games.rules import RULES
from games.tables.options import options_of
from tournaments import schedule, terms
from tournaments.models import Event, Formats, Repeat

# An amount, with or without its thousands marked, and then perhaps `+ a thing`.
PRIZE = re.compile(r"(\d{1,3}(?:[,.\s٬']\d{3})+|\d+)\s*(?:\+(.*))?")
FIGURES = re.compile(r"[\d\W]+")
CLOCKS = ("draw", "throw")


class Zones(forms.Widget):
    """Django's own menu would render two templates for each of some five hundred options."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        zones = ((zone, " selected" * (zone == value)) for zone in terms.zones().values())
        options = format_html_join("", '<option value="{0}"{1}>{0}</option>', zones)
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options)


def _text(label: Any, hint: Any = "", widget: Any = None, **attrs: Any) -> forms.CharField:
    widget = widget or forms.TextInput({"dir": "auto", **attrs})
    return forms.CharField(label=label, help_text=hint, required=False, widget=widget)


def _number(label: Any, hint: Any = "") -> forms.CharField:
    return _text(label, hint, forms.TextInput({"inputmode": "numeric"}))


def _time(label: Any, hint: Any = "") -> forms.CharField:
    return _text(label, hint, forms.TextInput({"type": "datetime-local"}))


def _lines(label: Any, hint: Any = "") -> forms.CharField:
    return _text(label, hint, forms.Textarea({"rows": 3, "dir": "auto"}))


def _switch(label: Any, hint: Any) -> forms.BooleanField:
    widget = forms.CheckboxInput({"role": "switch"})
    return forms.BooleanField(label=label, help_text=hint, required=False, widget=widget)


def _menu(label: Any, choices: Any) -> forms.CharField:
    return _text(label, widget=forms.Select(choices=choices))


class EventForm(forms.Form):
    name = _text(_("Name"))
    about = _lines(_("About"))
    public = _switch(_("Public"), _("Or else only those who have the link can find it."))
    rules = _menu(_("Game"), [])
    draw = _number(_("Seconds to draw"), _("Empty: the game's own."))
    throw = _number(_("Seconds to throw"), _("Empty: the game's own."))
    format = _menu(_("Format"), Formats.choices)
    swiss_rounds = _number(_("Swiss rounds"), _("Empty: enough to leave one side unbeaten."))
    duplicate = _switch(
        _("Duplicate"), _("Sides of four play the same deals at two tables, so luck cancels out.")
    )
    zone = _text(_("Time zone"), widget=Zones())
    starts_at = _time(_("Starts"))
    opens_at = _time(_("Entry opens"), _("Empty: now."))
    closes_at = _time(_("Entry closes"), _("Empty: at the start."))
    repeat = _menu(_("Repeats"), Repeat.choices)
    check_in_minutes = _number(_("Minutes of check-in"), _("0 for none."))
    grace_seconds = _number(_("Seconds to come to a match"))
    min_sides = _number(_("Fewest sides"))
    max_sides = _number(_("Most sides"))
    min_points = _number(_("Lowest rank points"))
    max_points = _number(_("Highest rank points"))
    prizes = _lines(_("Prizes"), _("A line for each place: an amount, a thing, or 100 + a thing."))
    prize_unit = _text(_("Currency or unit"))
    reason = _text(_("Reason"))

    def __init__(self, sent: QueryDict | None, event: Event | None) -> None:
        super().__init__(sent, initial=_initial(event))
        games = rooms.layout(self.initial if sent is None else sent.dict())["games"]
        self.panels = [panel for game in games for panel in game["variants"]]
        keys = [panel["key"] for panel in self.panels]
        self.fields["rules"].widget.choices = [(key, _(RULES[key].title)) for key in keys]

    def terms(self) -> dict[str, Any]:
        """The body that the API would be sent. What was left empty is left out."""
        self.full_clean()
        given = {name: value for name, value in self.cleaned_data.items() if value != ""}
        given["clock"] = {name: given.pop(name) for name in CLOCKS if name in given}
        lines = filter(None, map(str.strip, given.get("prizes", "").splitlines()))
        given["prizes"] = list(map(_prize, lines))
        usual = rooms.usual_terms(given.get("rules"))
        # How many play is not asked, since it follows from the rules.
        seats = {f"{given.get('rules')}.seats": usual.seats}
        return given | {"options": rooms.read(dict(self.data.items()) | seats).options}

    def complain(self, errors: Mapping[str, Any]) -> None:
        for name, found in errors.items():
            if name == "clock":
                self.complain(found)
            else:
                self.add_error(name if name in self.fields else None, sentences(found))


def _initial(event: Event | None) -> dict[str, Any]:
    """An event's terms as the form shows them, or else the defaults."""
    fields = dict(terms.EventTermsSerializer().fields.items())
    given: dict[str, Any]
    if event is None:
        given = {name: each.get_default() for name, each in fields.items() if each.default != empty}
    else:
        given = {name: getattr(event, name) for name in fields}
        given |= event.clock if event.clock != event.game.clock else {}
        for name in schedule.TIMES:
            given[name] = f"{schedule.wall_clock(given[name], event.zone):%Y-%m-%dT%H:%M}"
    prizes = event.prizes.values_list("amount", "item") if event else []
    given["prizes"] = "\n".join(" + ".join(map(str, filter(None, prize))) for prize in prizes)
    for option in options_of(RULES[given["rules"]]):
        value = given["options"].get(option.name, option.default)
        given[f"{given['rules']}.options.{option.name}"] = json.dumps(value)
    return given


def _prize(line: str) -> dict[str, str]:
    if found := PRIZE.fullmatch(line):
        return {"amount": re.sub(r"\D", "", found[1]), "item": found[2] or ""}
    # Such as 12.50, which is refused as an amount rather than kept as a thing.
    return {"amount": f"{line}?"} if FIGURES.fullmatch(line) else {"item": line}


def sentences(errors: Any) -> list[Any]:
    if isinstance(errors, str):
        return [errors]
    inner = errors.values() if isinstance(errors, dict) else errors
    return [sentence for each in inner for sentence in sentences(each)]
