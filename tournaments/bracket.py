"""Keeping the stored matches in step with what the event's format makes of the results."""

from collections import defaultdict
from statistics import fmean

from django.db.models import Q

from matchmaking import ladder
from tournaments import attendance, awards
from tournaments.formats.bouts import Bout, Key
from tournaments.models import ON, Entry, Event, How, Match, Stage, Status
from tournaments.telling import tell


def seed(event: Event) -> None:
    """By the mean rating of a side's players, then by who entered first."""
    members = event.members.filter(entry__status=Status.IN)
    rows = list(members.order_by("entry__since", "entry").values_list("entry", "player"))
    skills, sides = ladder.skills([player for _, player in rows]), defaultdict(list)
    for entry, player in rows:
        sides[entry].append(skills[player])
    ranked = sorted(sides, key=lambda entry: -fmean(sides[entry]))
    Entry.objects.bulk_create(
        [Entry(pk=entry, event=event, seed=seed) for seed, entry in enumerate(ranked, 1)],
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=["seed"],
    )
    redraw(event)


def load(event: Event) -> dict[Key, Bout]:
    rows = event.matches.values_list(*Key._fields, *Bout._fields)
    return {Key(*row[:3]): Bout(*row[3:]) for row in rows}


def out_of(event: Event) -> set[int]:
    out = event.entries.exclude(status=Status.IN)
    return set(filter(None, out.values_list("seed", flat=True)))


def has_more(event: Event, entry: Entry) -> bool:
    return entry.status == Status.IN and event.scheme.has_more(entry.seed or 0, load(event))


def drop(event: Event, entry: Entry, status: Status) -> None:
    """Put a seeded side out of the event, and stop its match. Call `redraw` afterwards."""
    event.entries.filter(pk=entry.pk).update(status=status, place=None)
    for match in event.matches.filter(ON, Q(first=entry.seed) | Q(second=entry.seed)):
        attendance.stop(match)
    tell(event, entry.members.all(), "out", status=status)


def redraw(event: Event) -> None:
    """Store all that follows from the results so far, and finish the event if that is all."""
    scheme, stored, out = event.scheme, load(event), out_of(event)
    drawn = scheme.draw(stored, out)
    changed = [
        Match(event=event, **key._asdict(), **bout._asdict(), how=_how_unplayed(bout))
        for key, bout in drawn.items()
        if bout != stored.get(key)
    ]
    Match.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["event", *Key._fields],
        update_fields=["first", "second", "winner", "how"],
    )
    walked = [match.winner for match in changed if match.how == How.FORFEIT]
    tell(event, event.members.filter(entry__seed__in=walked), "walkover")
    if event.paused or any(bout.winner is None for bout in drawn.values()):
        return
    if event.stage == Stage.LIVE:
        tell(event, event.members.filter(entry__status=Status.IN), "finished")
    event.stage, event.due_at = Stage.FINISHED, None
    event.save(update_fields=["stage", "due_at"])
    awards.award(event, scheme.places(drawn, out))


def _how_unplayed(bout: Bout) -> str:
    if bout.winner is None:
        return ""
    return How.FORFEIT if all(bout.sides) else How.BYE
