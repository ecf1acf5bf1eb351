"""`{% load ladder %}`. The two that draw need matchmaking/standing.css."""

from typing import Any

from django import template

from accounts.models import Player
from games.tables.models import Result, Seat, Table
from matchmaking import cooldowns, duos, ladder, practice, queues, rating, tiers, verdicts
from matchmaking.models import Unrated
from matchmaking.modes import RANKED

register = template.Library()


@register.simple_tag
def is_queued(user: object) -> bool:
    return isinstance(user, Player) and queues.fresh().filter(player=user).exists()


@register.inclusion_tag("matchmaking/standing.html")
def standing_card(user: object) -> dict[str, Any]:
    player = user if isinstance(user, Player) else None
    card = ladder.card(player)
    if card["placements_left"]:
        placements = ladder.placements(player) if player and card["played"] else None
        return card | {"placements": placements or [None] * rating.PLACEMENTS}
    if above := card["next_tier"]:
        floor = card["tier"].floor
        card |= {"to_go": above.floor - card["points"], "tier_span": above.floor - floor}
        card["into_tier"] = card["points"] - floor
    return card


@register.inclusion_tag("matchmaking/rank_change.html")
def rank_change(table: Table, player: Player) -> dict[str, Any]:
    seat = Seat.objects.filter(table=table, player=player).first()
    shown: dict[str, Any] = {"player": player, "seat": seat}
    if seat is None or table.mode != RANKED.key:
        return shown | {"practice": table.mode == practice.MODE}
    # In this order, a rating that lands between the two queries is still seen.
    shown["unrated"] = Unrated.objects.filter(table=table).exists()
    shown["entry"] = entry = ladder.changes(player, [table.pk]).get(table.pk)
    shown["result"] = Result.objects.filter(table=table).first()
    shown["cooldown"] = seat.left_ms and cooldowns.until(player.pk)
    if entry:
        before, after = tiers.of(entry.points_before), tiers.of(entry.points)
        shown |= {
            "chance": entry.chance and round(100 * entry.chance),
            "just_placed": entry.played == rating.PLACEMENTS,
            "new_tier": after if after != before and not entry.was_placement else None,
            "most_spared": verdicts.SPARED_A_SEASON,
            "again": entry.partner and duos.address(entry.partner.name),
        }
    return shown
