"""Before the start: making whole sides of the entries, and giving them places in turn."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from itertools import combinations

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from social import friends
from tournaments.models import Entry, Event, Member, Status
from tournaments.telling import tell

# How many of those who have waited longest are tried as partners.
MOST_TRIED = 12


def remove(event: Event, members: QuerySet[Member]) -> None:
    """What is left of their sides looks for new partners. Call `settle` afterwards."""
    members = members.exclude(entry__status=Status.DISQUALIFIED)
    broken = event.entries.filter(pk__in=list(members.values_list("entry", flat=True)))
    members.delete()
    broken.filter(members=None).delete()
    broken.update(status=Status.INVITED)
    tell(event, event.members.filter(entry__in=broken, accepted=True), "broken")


def settle(event: Event) -> None:
    answered = event.entries.filter(status=Status.INVITED).exclude(members__accepted=False)
    counted = answered.annotate(size=Count("members")).values_list("pk", "size")
    whole = [entry for entry, size in counted if size == event.side_size]
    event.entries.filter(pk__in=whole).update(status=Status.WAITING, since=timezone.now())
    answered.update(status=Status.SEEKING)
    _find_partners(event)

    placed = event.entries.filter(status=Status.IN).count()
    waiting = event.entries.filter(status=Status.WAITING).order_by("since", "pk")
    admitted = list(waiting.values_list("pk", flat=True)[: event.max_sides - placed])
    event.entries.filter(pk__in=admitted).update(status=Status.IN)
    # A lone player who has just pressed the button needs no notice of it.
    news = [each for each in admitted if event.side_size > 1 or each not in whole]
    tell(event, event.members.filter(entry__in=news), "entered")
    event.sides = placed + len(admitted)
    event.save(update_fields=["sides"])


def close(event: Event) -> None:
    """At the start, only whole sides with a place stay."""
    now = timezone.now()
    unfit = Q(accepted=False) | Q(player__unranked_until__gt=now) | Q(player__banned_until__gt=now)
    if event.check_in_minutes:
        unfit |= Q(checked_in=False)
    gone = event.members.filter(unfit)
    tell(event, gone.filter(accepted=True), "left_out")
    remove(event, gone)
    settle(event)
    spare = event.entries.filter(status__in=[Status.SEEKING, Status.WAITING])
    tell(event, event.members.filter(entry__in=spare), "left_out")
    spare.delete()


def _find_partners(event: Event) -> None:
    seeking = event.members.filter(entry__status=Status.SEEKING).order_by("entry__since", "entry")
    parties = defaultdict[int, list[int]](list)
    for entry, player in seeking.values_list("entry", "player"):
        parties[entry].append(player)
    if len(parties) < 2:
        return
    blocked = friends.blocked_pairs([player for party in parties.values() for player in party])
    for first, *others in gather(parties, event.side_size, blocked):
        event.members.filter(entry__in=others).update(entry=first)
        Entry.objects.filter(pk__in=others).delete()
        Entry.objects.filter(pk=first).update(status=Status.WAITING, since=timezone.now(), name="")


def gather(
    parties: Mapping[int, list[int]], size: int, blocked: Set[tuple[int, int]]
) -> Iterator[tuple[int, ...]]:
    """Groups of parties that make a side exactly, the longest waiting first."""

    def fits(group: tuple[int, ...]) -> bool:
        players = sorted(player for party in group for player in parties[party])
        return len(players) == size and blocked.isdisjoint(combinations(players, 2))

    waiting: list[int] = []
    for party in parties:
        able = [each for each in waiting if len(parties[each]) + len(parties[party]) <= size]
        groups = (
            (*others, party)
            for n in range(1, size)
            for others in combinations(able[:MOST_TRIED], n)
        )
        if group := next(filter(fits, groups), None):
            waiting = [each for each in waiting if each not in group]
            yield group
        else:
            waiting.append(party)
