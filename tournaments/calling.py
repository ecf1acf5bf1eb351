"""Starting the tables of the matches that are ready."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.utils import timezone

from accounts.models import Player
from games.tables import duplicate, seating
from games.tables.models import Seat
from matchmaking import practice, queues
from matchmaking.models import Ticket
from tournaments import attendance, bracket, scores, verdicts
from tournaments.models import MODE, ON, Event, Match, Member, Status
from tournaments.telling import summon, tell

# The event stays locked meanwhile, and no player sees their table until the batch commits.
MOST_AT_ONCE = 64
# The deal waits for everybody, so no clock runs against a latecomer or before a forfeit.
DEAL_AFTER_GRACE_MS = 2000

# By seed.
type Sides = Mapping[int, list[Member]]


def call(event: Event) -> bool:
    """Returns whether anything changed."""
    waiting = event.matches.filter(ON, table=None)
    if event.paused or not (ready := list(waiting.order_by("round", "id"))):
        return False
    try:
        seating.check_open()
    except seating.Draining:
        waiting.exclude(called_at=None).update(called_at=None)
        return False
    seeds = [seed for match in ready for seed in match.seeds]
    members = event.members.filter(entry__seed__in=seeds)
    busy = _busy_seeds(members.values_list("player", "entry__seed"))
    cutoff, changed, forfeits = attendance.cutoff(event), False, False
    for match in ready:
        if not (held := busy.intersection(match.seeds)):
            continue
        if match.called_at is None:
            _hold(event, match)
            changed = True
        elif attendance.is_overdue(match, cutoff):
            verdicts.forfeit(event, match, dict.fromkeys(held, Status.ABSENT))
            forfeits = True
    free = [each for each in ready if busy.isdisjoint(each.seeds)][:MOST_AT_ONCE]
    sides = _sides(event, [seed for match in free for seed in match.seeds])
    if unfit := _drop_unfit(event, sides):
        forfeits = True
    if fit := [match for match in free if unfit.isdisjoint(match.seeds)]:
        changed |= _start(event, fit, sides)
    if forfeits:
        bracket.redraw(event)
    return changed or forfeits


def _busy_seeds(members: Collection[tuple[int | None, int | None]]) -> set[int]:
    """Only a real match holds a player: a queue and its practice table give way."""
    seeds = {player: seed for player, seed in members if player and seed}
    # First, since it takes the tables in the order that a batch of moves does.
    practice.give_way(seeds)
    for player in Ticket.objects.filter(player__in=seeds).values_list("player", flat=True):
        queues.evict(player)
    seated = Seat.objects.filter(player__in=seeds, live=True).values_list("player", flat=True)
    return {seeds[player] for player in seated}


def _hold(event: Event, match: Match) -> None:
    match.called_at = timezone.now()
    match.save(update_fields=["called_at"])
    tell(event, event.members.filter(entry__seed__in=match.seeds), "held")


def _sides(event: Event, seeds: Collection[int]) -> Sides:
    """Those who entered as a pair are next to each other, and so partners."""
    members = event.members.filter(entry__seed__in=seeds).select_related("player", "entry")
    parties, sides = defaultdict[int, list[Member]](list), defaultdict[int, list[Member]](list)
    for member in members:
        parties[member.party].append(member)
    for party in sorted(parties.values(), key=lambda party: (len(party) % 2, -len(party))):
        for member in party:
            sides[member.entry.seed or 0].append(member)
    return sides


def _drop_unfit(event: Event, sides: Sides) -> set[int]:
    unfit = {
        seed: (member.entry, Status.DISQUALIFIED if member.player else Status.WITHDRAWN)
        for seed, side in sides.items()
        for member in side
        if member.player is None or member.player.is_unranked
    }
    for entry, status in unfit.values():
        bracket.drop(event, entry, status)
    return set(unfit)


def _start(event: Event, matches: Sequence[Match], sides: Sides) -> bool:
    """False if a player has just sat down elsewhere, or draining has just begun."""
    by_match = [_lay(event, [sides[seed] for seed in match.seeds]) for match in matches]
    laid = [each for tables in by_match for each in tables]
    try:
        seating.start_all(laid)
    except (seating.AlreadySeated, seating.Draining):
        return False
    now = timezone.now()
    for match, (first, *_) in zip(matches, by_match, strict=True):
        match.table, match.called_at = first.table, now
        # A duplicate's scores would tell one table about the other's deals.
        match.peek_at = None if event.duplicate else now + scores.EVERY
    Match.objects.bulk_create(
        matches,
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=["table", "called_at", "peek_at"],
    )
    for table, seats in laid:
        summon(event, [seat.player_id for seat in seats if seat.player_id], table.id)
    return True


def _lay(event: Event, sides: list[list[Member]]) -> list[seating.Laid]:
    ours, theirs = ([each.player for each in side if each.player] for side in sides)
    here = _alternate(ours[:2], theirs[:2])
    settings: dict[str, Any] = {
        "mode": MODE,
        "rules": event.rules,
        "options": event.options,
        "clock": event.clock,
        "stakes": True,
        "decisive": True,
        "gather_ms": 1000 * event.grace_seconds + DEAL_AFTER_GRACE_MS,
    }
    if event.duplicate:
        return duplicate.lay(players=[here, _alternate(theirs[2:], ours[2:])], **settings)
    return [seating.lay(players=here, **settings)]


def _alternate(even: list[Player], odd: list[Player]) -> list[Player]:
    return [player for pair in zip(even, odd, strict=True) for player in pair]
