"""What a case's evidence is drawn with."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django import template

from accounts.models import Player
from fairplay.chart import Chart
from fairplay.scoring.evidence import Evidence
from games.guides import pictures
from games.rules.tiles.tiles import ANTIQUE

register = template.Library()


@register.simple_tag
def chart_of(evidence: Mapping[str, Any]) -> Chart:
    return Chart(msgspec.convert(evidence, Evidence))


@register.inclusion_tag("guides/parts/pieces.html")
def held(written: str, moment: Mapping[str, Any]) -> dict[str, Any]:
    if not (face := moment.get("antique")):
        cards = list(map(pictures.card, written.split()))
        return {"cards": cards, "names": [card.name for card in cards]}
    antique = pictures.tile(face)._replace(kind="antique")
    tiles = [antique if piece == ANTIQUE else pictures.tile(piece) for piece in written.split()]
    return {"tiles": tiles, "names": [tile.name for tile in tiles]}


@register.simple_tag
def with_players(links: list[dict[str, Any]]) -> list[dict[str, Any]]:
    players = Player.objects.in_bulk([link["player"] for link in links])
    return [link | {"who": players.get(link["player"])} for link in links]
