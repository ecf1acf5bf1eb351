"""Working the desk from a test."""

from datetime import timedelta

from django.db.models import F
from django.test import Client

from accounts.models import AuditEntry, Player
from moderation import sanctions
from moderation.models import Report, Sanction
from social.models import Notice
from tests.accounts.callers import call, new_players

HOUR = 3600


def act(who, path, **body):
    return call("POST", f"desk/{path}", who, **body)


def look(who, path):
    answer = call("GET", f"desk/{path}", who)
    assert answer.status_code == 200, answer.content
    return answer.json()


def browsing(player):
    client = Client()
    client.force_login(player)
    return client


def give(who, player, kind, seconds=HOUR, reason="Insults in the chat", **more):
    return act(
        who, f"players/{player.pk}/sanctions", kind=kind, reason=reason, seconds=seconds, **more
    )


def given(who, player, kind, seconds=HOUR, **more):
    """The new sanction's id. `player` is brought up to date."""
    answer = give(who, player, kind, seconds, **more)
    assert answer.status_code == 200, answer.content
    player.refresh_from_db()
    return answer.json()["id"]


def reported(subject, by=None, reason="abuse", **more):
    """The case that a new report joins."""
    by = by or new_players(1)[0]
    answer = call("POST", "reports", by, player=subject.name, reason=reason, **more)
    assert answer.status_code == 201, answer.content
    return Report.objects.get(pk=answer.json()["id"]).case


def time_passes(seconds, *players, sweep=True):
    def earlier(*fields):
        return {field: F(field) - timedelta(seconds=seconds) for field in fields}

    Sanction.objects.update(**earlier("given_at", "ends_at", "due_at"))
    Player.objects.update(**earlier(*sanctions.STANDING.values()))
    if sweep:
        sanctions.sweep()
    for player in players:
        player.refresh_from_db()


def audited():
    return list(AuditEntry.objects.order_by("id").values_list("action", flat=True))


def told(player):
    notices = Notice.objects.filter(player=player, kind__startswith="moderation.").order_by("id")
    return [(each.kind.removeprefix("moderation."), each.details) for each in notices]
