"""Events and their matches, without waiting or playing."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.api import valid
from accounts.models import Player, Role
from games.tables import results, services
from games.tables.models import Pulse, Seat, Table, now_ms
from social.models import Notice
from tests.accounts.callers import new_name, staff
from tournaments import attendance, organising, running
from tournaments.models import ON, Entry, Event, Member, Status
from tournaments.terms import EventTermsSerializer

PRIZES = [{"amount": 500}, {"amount": 300}, {"amount": 100, "item": "A tea set"}]
DAY_MS = 24 * 3600 * 1000


def terms(**more):
    starts = (timezone.now() + timedelta(hours=1)).isoformat()
    return {"name": "Newroz Cup", "starts_at": starts, "check_in_minutes": 0} | more


def announced(organiser=None, **more):
    given = valid(EventTermsSerializer(data=terms(**{"prizes": PRIZES} | more)))
    return organising.announce(organiser or staff(Role.ORGANISER), **given)


def many_players(count):
    players = [Player() for _ in range(count)]
    for player in players:
        player.set_name(new_name())
    return Player.objects.bulk_create(players)


def fill(event, count):
    """Whole sides, with their places. Level in rating, they are seeded in this order."""
    size, players = event.side_size, many_players(count * event.side_size)
    sides = [players[n * size : (n + 1) * size] for n in range(count)]
    entries = Entry.objects.bulk_create(Entry(event=event, status=Status.IN) for _ in sides)
    Member.objects.bulk_create(
        Member(event=event, entry=entry, party=entry.pk, player=player, accepted=True)
        for entry, side in zip(entries, sides, strict=True)
        for player in side
    )
    Event.objects.filter(pk=event.pk).update(sides=F("sides") + count)
    return sides


def shift(event, by):
    """As if that much time had passed."""
    moved = {field: F(field) - by for field in ("opens_at", "closes_at", "starts_at", "due_at")}
    Event.objects.filter(pk=event.pk).update(**moved)
    event.refresh_from_db()


def tick(event):
    while running.step(event.pk):
        pass
    event.refresh_from_db()
    return event


def begin(event):
    shift(event, timedelta(hours=1))
    return tick(event)


def started(count, organiser=None, **more):
    """The event, and its sides by seed."""
    event = announced(organiser, **{"max_sides": max(count, 3)} | more)
    sides = dict(enumerate(fill(event, count), 1))
    return begin(event), sides


def on(event):
    return list(event.matches.filter(ON).order_by("id"))


def match_of(event, seed):
    return next(match for match in on(event) if seed in match.seeds)


def come(*players):
    """As opening the table's page does."""
    for seat in Seat.objects.filter(player__in=players, live=True):

        def giving(replica, number=seat.number):
            return (
                None
                if replica.sitting.entropy[number]
                else replica.entry(number, "table", "entropy 00")
            )

        services.submit(seat.table_id, giving)


def everyone_comes(match):
    come(*Player.objects.filter(seats__table__in=attendance.tables_of(match)))


@transaction.atomic
def end(match, winner, by=100):
    """End its tables with this seed ahead; None is a match that never broke its tie."""
    for swapped, table in enumerate(attendance.tables_of(match)):
        side = winner and (match.seeds.index(winner) + swapped) % 2
        Seat.objects.filter(table=table).update(live=False)
        Table.objects.filter(pk=table).update(live=False)
        totals = [50 + by * (each == side) for each in (0, 1)]
        results.write(table_id=table, totals=totals, winners=[side] if winner else [], sides=[0, 1])


def win(event, *seeds):
    for seed in seeds:
        match = match_of(event, seed)
        everyone_comes(match)
        end(match, seed)
    return tick(event)


def play_out(event, choose=min):
    while matches := on(event):
        win(event, *(choose(match.seeds) for match in matches))
    return event


def grace_passes(event, reachable_for_ms=DAY_MS):
    times = {"since_ms": now_ms() - reachable_for_ms, "until_ms": now_ms() + 1000}
    Pulse.objects.update_or_create(pk=1, defaults=times)
    event.matches.update(called_at=F("called_at") - event.grace)
    return tick(event)


def places(event):
    return list(event.entries.exclude(place=None).order_by("place").values_list("seed", flat=True))


def prize_winners(event):
    return list(event.prizes.values_list("winner__seed", flat=True))


def statuses(event):
    return dict(event.entries.exclude(status=Status.IN).values_list("seed", "status"))


def drawn(event):
    return {str(m): (m.first, m.second, m.winner) for m in event.matches.all()}


def told(player):
    kinds = Notice.objects.filter(player=player).order_by("id").values_list("kind", flat=True)
    return [kind.removeprefix("tournaments.") for kind in kinds]
