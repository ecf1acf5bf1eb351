"""Events, sides and matches as the API answers them and the pages draw them."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts import staff
from accounts.models import Role
from tournaments import attendance, formats
from tournaments.formats.bouts import FINAL, LOWER, THIRD
from tournaments.models import RUNNING, Entry, Event, Match, Member, Stage, Status

type Data = dict[str, Any]

PAGE_SIZE, LAST_PAGE = 50, 100_000
MOST_INVITATIONS = 20


def page_of(number: int) -> slice:
    """With one row more, which shows whether there is a next page."""
    return slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE + 1)


def paged(rows: Iterable[Any], number: int) -> Data:
    found = list(rows)
    following = number + 1 if len(found) > PAGE_SIZE else None
    return {"results": found[:PAGE_SIZE], "page": number, "next": following}


def listed(user: Any, *, past: bool) -> QuerySet[Event]:
    """An event that is by link is listed for its players and for organisers."""
    events = Event.objects.prefetch_related("prizes")
    if not staff.acts_as(user, Role.ORGANISER):
        own = Member.objects.filter(player=user.pk or 0).values("event")
        events = events.filter(Q(public=True) | Q(pk__in=own))
    if past:
        return events.filter(stage=Stage.FINISHED).order_by("-starts_at", "pk")
    return events.filter(stage__in=RUNNING).order_by("starts_at", "pk")


def sides(entries: QuerySet[Entry]) -> list[Data]:
    found: dict[int, Data] = {
        entry["id"]: {**entry, "players": []}
        for entry in entries.values("id", "name", "seed", "status", "place")
    }
    if not found:
        return []
    members = Member.objects.filter(entry__in=found)
    for entry, name, accepted, checked_in in members.values_list(
        "entry", "player__name", "accepted", "checked_in"
    ):
        found[entry]["players"].append(
            {"name": name, "accepted": accepted, "checked_in": checked_in}
        )
    for side in found.values():
        names = [player["name"] or _("Anonymous") for player in side["players"]]
        side["label"] = side["name"] or " & ".join(names)
        side["standing"] = Status(side["status"]).label
    return list(found.values())


def _sides_among(event: Event, field: str, values: Collection[int]) -> list[Data]:
    """A query for none is never sent, but takes as long to build as any other."""
    return sides(event.entries.filter(**{f"{field}__in": values})) if values else []


def by_seed(event: Event, seeds: Collection[int]) -> dict[int, Data]:
    return {side["seed"]: side for side in _sides_among(event, "seed", seeds)}


def entrants(event: Event) -> QuerySet[Entry]:
    """Nobody is listed before they have accepted."""
    turn = [Status.IN, Status.WAITING, Status.SEEKING]
    rank = Case(*(When(status=each, then=n) for n, each in enumerate(turn)), default=len(turn))
    return event.entries.exclude(status=Status.INVITED).order_by("seed", rank, "since", "pk")


def matches(event: Event, rows: QuerySet[Match]) -> list[Data]:
    found = list(rows.select_related("table").defer("table__record", "table__settings"))
    known = by_seed(event, {seed for match in found for seed in match.seeds})
    return [
        {
            "key": str(match),
            "part": match.part,
            "round": match.round,
            "title": round_title(event, match.part, match.round),
            "state": _state(event, match),
            "seeds": [match.first, match.second],
            "sides": [known.get(seed or 0) for seed in (match.first, match.second)],
            "winner": match.winner,
            "how": match.how or None,
            "score": match.score or (match.sheet[-1] if match.sheet and not match.how else None),
            "sheet": match.sheet,
            "tables": attendance.tables_of(match),
        }
        for match in found
    ]


def of_seed(event: Event, seed: int) -> QuerySet[Match]:
    """In the order in which the side plays them."""
    part = Case(When(part=LOWER, then=1), When(part__in=[THIRD, FINAL], then=2), default=0)
    return event.matches.filter(Q(first=seed) | Q(second=seed)).order_by(part, "round")


def _state(event: Event, match: Match) -> str:
    if match.winner is not None:
        return "done"
    if len(match.seeds) < 2 or event.stage != Stage.LIVE:
        return "waiting"
    return "playing" if match.table_id else "ready"


def round_title(event: Event, part: str, round: int) -> str:
    number = {"round": round}
    if part == THIRD:
        return pgettext("match", "Third place")
    if part == FINAL:
        return _("Grand final") if round == 1 else _("Grand final, second match")
    if part == LOWER:
        return _("Losers' round %(round)d") % number
    if event.format == formats.DOUBLE:
        return _("Winners' round %(round)d") % number
    last = [pgettext("round", "Final"), _("Semi-finals"), _("Quarter-finals")]
    to_go = (event.sides - 1).bit_length() - round
    if event.format == formats.SINGLE and to_go < len(last):
        return last[to_go]
    return pgettext("bracket", "Round %(round)d") % number


def prizes(event: Event) -> list[Data]:
    found = list(event.prizes.all())
    won = [prize.winner_id for prize in found if prize.winner_id]
    winners = {side["id"]: side for side in _sides_among(event, "pk", won)}
    return [
        {
            "place": prize.place,
            "amount": prize.amount,
            "item": prize.item,
            "label": str(prize),
            "winner": winners.get(prize.winner_id),
            "handed_at": prize.handed_at,
        }
        for prize in found
    ]


def part_of(event: Event, player_id: int | None) -> Data:
    """A viewer's own side, turn on the waiting list, table and invitations."""
    own = event.members.filter(player=player_id or 0).select_related("entry")
    members = list(own.order_by("-accepted", "-pk")[:MOST_INVITATIONS])
    found = _sides_among(event, "pk", [member.entry_id for member in members])
    you: Data = dict.fromkeys(["side", "waiting", "table"]) | {"checked_in": False}
    if not (members and members[0].accepted):
        return you | {"invitations": found}
    entry = members[0].entry
    if entry.status == Status.WAITING:
        ahead = Q(since__lt=entry.since) | Q(since=entry.since, pk__lt=entry.pk)
        you["waiting"] = 1 + event.entries.filter(ahead, status=Status.WAITING).count()
    if entry.seed and (match := of_seed(event, entry.seed).filter(table__live=True).first()):
        you["table"] = attendance.table_of(match, player_id or 0)
    return you | {"side": found[0], "checked_in": members[0].checked_in, "invitations": []}
