"""What the community holds of one player."""

from typing import Any

from accounts.models import Player
from social import friends, notices, people
from social.models import Barrier, Notice


def export(player: Player) -> dict[str, Any]:
    """Who has blocked or muted them is other players' data."""
    return {
        "friends": [
            {
                "name": (each.asked if each.asker_id == player.pk else each.asker).name,
                "state": friends.state(each, player.pk),
                "since": each.since.isoformat(),
            }
            for each in friends.seen_by(player.pk).select_related("asker", "asked").order_by("id")
        ],
        "barriers": [
            {"name": each.other.name, "kind": each.kind, "since": each.since.isoformat()}
            for each in Barrier.objects.filter(player=player).select_related("other").order_by("id")
        ],
        "notices": [
            {
                "kind": each.kind,
                "who": each.who and each.who.name,
                "details": each.details,
                "url": each.url,
                "sent_at": each.sent_at.isoformat(),
            }
            for each in notices.of(player.pk)
        ],
    }


def erase(player: Player) -> None:
    """Their own rows go with the player. Other apps' notices that name them lose the name."""
    people.changed(*friends.friends_of(player.pk))
    ours = [friends.REQUEST_NOTICE, friends.ACCEPTED_NOTICE]
    Notice.objects.filter(who=player, kind__in=ours).delete()
