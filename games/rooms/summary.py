"""A room's terms in plain words."""

from collections.abc import Iterator
from urllib.parse import urlencode

import msgspec
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.rules import Rules
from games.rooms.terms import Terms
from games.tables.options import options_of

# An option that sets one of these is told by that sentence.
FIGURES = ("rounds", "opening", "out_at")


def sentences(terms: Terms) -> list[str]:
    game = terms.game
    return [
        _players(game),
        *_figures(game),
        *_house_rules(game),
        _("%(draw)d seconds to draw, %(throw)d to throw.") % terms.clock
        if terms.clock
        else _("No clock: take your time."),
        _("Hints are allowed.") if terms.hints else _("No hints, unless you play bots alone."),
        _("Nothing counts for rank or stats."),
    ]


def has_teams(game: Rules) -> bool:
    return len(set(game.sides)) < game.seats


def rules_url(terms: Terms) -> str:
    query = {"seats": terms.seats, "options": msgspec.json.encode(terms.options)}
    return f"{reverse('rules', args=[terms.rules])}?{urlencode(query)}"


def _players(game: Rules) -> str:
    facts = {"game": _(game.title), "seats": game.seats, "teams": len(set(game.sides))}
    if has_teams(game):
        return _("%(game)s for %(seats)d players, in %(teams)d teams.") % facts
    return _("%(game)s for %(seats)d players.") % facts


def _figures(game: Rules) -> Iterator[str]:
    if game.rounds:
        yield ngettext("%d round.", "%d rounds.", game.rounds) % game.rounds
    if game.out_at and has_teams(game):
        yield _("Knock-out: a team is out at %d points.") % game.out_at
    elif game.out_at:
        yield _("Knock-out: you are out at %d points.") % game.out_at
    if game.opening:
        yield _("Open with melds worth %d.") % game.opening


def _house_rules(game: Rules) -> Iterator[str]:
    """Every choice among values, and each switch that is not as usual."""
    for option in options_of(type(game)):
        value = getattr(game.options, option.name)
        words = {"rule": _(option.title), "meaning": _(option.description)}
        if option.name in FIGURES:
            continue
        if not option.is_switch:
            yield _("%(rule)s: %(value)s.") % {**words, "value": option.label(value)}
        elif value and not option.default:
            yield _("%(rule)s: on. %(meaning)s") % words
        elif option.default and not value:
            yield _("%(rule)s: off.") % words
