"""The host's form, built from what each rule set says about itself.

It has a panel for every rule set, whose fields are named `KEY.seats` and `KEY.options.NAME` and
hold JSON. Only the chosen panel is read.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.api import Problem
from games.engine.rules import Rules
from games.rooms.terms import LONGEST_CLOCK_S, SHORTEST_CLOCK_S, Terms, TermsSerializer, settle
from games.rules import RULES
from games.tables.options import options_of

FIRST_CHOICE = "erbil"
# A longer list of values is a menu instead of a row of buttons.
MOST_BUTTONS = 5


def usual_terms(key: str | None) -> Terms:
    variant = RULES.get((key or "").lower())
    if variant is None or not variant.in_rooms:
        variant = RULES[FIRST_CHOICE]
    return Terms(variant.key, variant.seat_counts[0], {}, variant.clock, hints=True)


def fields(terms: Terms) -> dict[str, str]:
    """What the form would send for these terms."""
    own = RULES[terms.rules].clock
    options = {option.name: option.default for option in options_of(RULES[terms.rules])}
    return {
        "rules": terms.rules,
        f"{terms.rules}.seats": str(terms.seats),
        **{
            f"{terms.rules}.options.{name}": json.dumps(value)
            for name, value in {**options, **terms.options}.items()
        },
        "clock": "usual" if terms.clock == own else "custom" if terms.clock else "none",
        **{name: str(seconds) for name, seconds in (terms.clock or own).items()},
        "hints": json.dumps(terms.hints),
    }


def read(sent: Mapping[str, Any]) -> Terms:
    """A switch that is off sends nothing."""
    key = sent.get("rules", "")
    given = {"rules": key, "seats": sent.get(f"{key}.seats"), "hints": sent.get("hints", False)}
    given["options"] = options = {}
    for option in options_of(RULES[key]) if key in RULES else ():
        text = sent.get(f"{key}.options.{option.name}", "false" if option.is_switch else None)
        if text is not None and (value := _decoded(text)) != option.default:
            options[option.name] = value
    if sent.get("clock") == "none":
        given["clock"] = None
    elif sent.get("clock") == "custom":
        given["clock"] = {name: sent.get(name) for name in ("draw", "throw")}
    checked = TermsSerializer(data=given)
    if checked.is_valid():
        return settle(checked.validated_data)
    if "clock" in checked.errors:
        message = _("A clock is a whole number of seconds, from %(least)d to %(most)d.")
        raise Problem(
            400, "invalid", message % {"least": SHORTEST_CLOCK_S, "most": LONGEST_CLOCK_S}
        )
    raise Problem(400, "invalid", _("Choose a game and its number of players."))


def layout(sent: Mapping[str, Any]) -> dict[str, Any]:
    """What the template draws, filled in with what was sent."""
    chosen = sent["rules"] if sent.get("rules") in RULES else FIRST_CHOICE
    families: defaultdict[str, list[type[Rules]]] = defaultdict(list)
    for variant in RULES.values():
        if variant.in_rooms or variant.key == chosen:
            families[variant.layout].append(variant)
    games = [
        {
            "title": _(first.title),
            "first": first.key,
            "chosen": first.layout == RULES[chosen].layout,
            "others": [_(each.title) for each in others],
            "variants": [
                _panel(each, _("Standard") if each is first else _(each.title), chosen, sent)
                for each in (first, *others)
            ],
        }
        for first, *others in families.values()
    ]
    games.sort(key=lambda game: (game["first"] != FIRST_CHOICE, str(game["title"])))
    return {"games": games, "sent": sent, "shortest": SHORTEST_CLOCK_S, "longest": LONGEST_CLOCK_S}


def _panel(
    variant: type[Rules], label: str, chosen: str, sent: Mapping[str, Any]
) -> dict[str, Any]:
    if variant.key != chosen:
        sent = fields(usual_terms(variant.key))

    def control(name: str, title: str, values: Iterable[tuple[Any, str]]) -> dict[str, Any]:
        choices = [(json.dumps(value), words) for value, words in values]
        return {
            "field": name,
            "name": f"{variant.key}.{name}",
            "title": title,
            "value": sent.get(f"{variant.key}.{name}"),
            "choices": choices,
            "is_menu": len(choices) > MOST_BUTTONS,
        }

    seats = control("seats", _("Players"), ((n, str(n)) for n in sorted(variant.seat_counts)))
    options = [
        control(f"options.{each.name}", _(each.title), ((v, each.label(v)) for v in each.values))
        | {"description": _(each.description), "is_switch": each.is_switch}
        for each in options_of(variant)
    ]
    return {
        "key": variant.key,
        "label": label,
        "chosen": variant.key == chosen,
        "clock": variant.clock,
        "controls": [seats, *options],
    }


def _decoded(text: str) -> Any:
    """What is not JSON stays text, for the game to refuse by name."""
    try:
        return msgspec.json.decode(text, type=bool | int | str | None)
    except msgspec.DecodeError:
        return text
