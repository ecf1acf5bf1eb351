"""How one player stands to others, as they are shown it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Q

from accounts.models import Player
from social import friends, presence
from social.models import Barrier

PLAYING, ONLINE, OFFLINE = "playing", "online", "offline"
# Those who can be invited come first.
PRESENCES = (ONLINE, PLAYING, OFFLINE)
PAGE = 50


class Relation(NamedTuple):
    player: Player
    state: str | None
    blocked: bool
    muted: bool

    def shown(self) -> dict[str, Any]:
        facts = {"state": self.state, "blocked": self.blocked, "muted": self.muted}
        return {"name": self.player.name, **facts}


def relations(player_id: int, others: Sequence[Player]) -> list[Relation]:
    ties = friends.seen_by(player_id).filter(Q(asker__in=others) | Q(asked__in=others))
    states = {
        each.asker_id + each.asked_id - player_id: friends.state(each, player_id) for each in ties
    }
    own = Barrier.objects.filter(player=player_id, other__in=others)
    barriers = set(own.values_list("other", "kind"))
    return [
        Relation(
            each,
            states.get(each.pk),
            blocked=(each.pk, Barrier.Kind.BLOCK) in barriers,
            muted=(each.pk, Barrier.Kind.MUTE) in barriers,
        )
        for each in others
        if each.pk != player_id
    ]


def of(player_id: int) -> dict[str, list[dict[str, Any]]]:
    """Friends, with their presence, and requests both ways."""
    requests = friends.seen_by(player_id).filter(accepted=False).order_by("-id")
    asking = requests.filter(asked=player_id).values_list("asker__name", flat=True)
    asked = requests.filter(asker=player_id).values_list("asked__name", flat=True)
    return {
        "friends": _friends(player_id),
        "asking": [{"name": name} for name in asking[:PAGE]],
        "asked": [{"name": name} for name in asked],
    }


def live_table_of(player_id: int) -> str | None:
    seated = Player.objects.filter(pk=player_id, seats__live=True)
    return seated.values_list("seats__table", flat=True).first()


def _friends(player_id: int) -> list[dict[str, Any]]:
    ids = list(friends.friends_of(player_id))
    everyone = Player.objects.filter(pk__in=ids)
    playing = everyone.filter(seats__live=True).values_list("pk", flat=True)
    known = dict.fromkeys(presence.online(ids), ONLINE) | dict.fromkeys(playing, PLAYING)
    shown = [
        {"name": name, "guest": is_guest, "presence": known.get(pk, OFFLINE)}
        for pk, name, is_guest in everyone.order_by("key").values_list("pk", "name", "is_guest")
    ]
    return sorted(shown, key=lambda each: PRESENCES.index(str(each["presence"])))


def behind_barriers(player_id: int, kind: str, before: int | None) -> dict[str, Any]:
    """A page of those whom the player has blocked, or muted; the latest first."""
    own = Barrier.objects.filter(player=player_id, kind=kind).select_related("other")
    rows = list((own.filter(pk__lt=before) if before else own).order_by("-id")[: PAGE + 1])
    found = relations(player_id, [each.other for each in rows[:PAGE]])
    return {
        "players": [each.shown() for each in found],
        "next": rows[PAGE - 1].pk if len(rows) > PAGE else None,
    }
