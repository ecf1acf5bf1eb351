"""One person on several accounts, told by a shared browser and never by an address alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import chain

from accounts.models import Player, Visit
from accounts.visits import FRESH_S
from fairplay.models import Scored
from fairplay.scoring.marks import Line
from games.tables.models import Table
from moderation import cases
from moderation.models import Case

ONE_PERSON = "accounts"
# Strongest first.
REASONS = SEATS, EVADES, MEETS, SEVERAL = "seats", "evades", "meets", "several"

# A device with more accounts than this is a café's, unless it travels with them.
HOUSEHOLD = 3
# Matches together, for two accounts that shared a device only at other times.
OFTEN = 3
# Accounts that play for stakes, and that the device has followed from one address to another.
MANY = 3
MOST_DEVICES, MOST_VISITS = 20, 500


def judge(player_id: int, line: Line, table: Table) -> None:
    mine = Visit.objects.filter(player=player_id).exclude(device="").order_by("-seen_at")
    shared = Visit.objects.filter(device__in=mine.values("device")[:MOST_DEVICES])
    by_device = defaultdict(list)
    for visit in shared.select_related("player").order_by("-seen_at")[:MOST_VISITS]:
        by_device[visit.device].append(visit)
    links: dict[int, str] = {}
    for visits in by_device.values():
        for other, why in _Device(visits).links(player_id, line, table):
            links[other] = min(why, links.get(other, why), key=REASONS.index)
    if not links:
        return
    judged = _judged_with(player_id, links)
    if new := {other: why for other, why in links.items() if other not in judged}:
        still_open = Case.objects.filter(subject=player_id, kind=ONE_PERSON, closed_at=None)
        found = {link["player"]: link for case in still_open for link in case.evidence["links"]}
        for other, why in new.items():
            if found.get(other, {}).get("why") != SEATS:
                found[other] = {"player": other, "why": why, "table": table.id}
        cases.suspect(
            player_id,
            ONE_PERSON,
            others=new,
            tables=[table.id],
            template="fairplay/accounts.html",
            evidence={"links": list(found.values())},
        )


def _judged_with(player_id: int, others: Iterable[int]) -> set[int]:
    """Staff may know that two accounts are a family's, and are not asked about those again."""
    closed = Case.objects.filter(kind=ONE_PERSON).exclude(closed_at=None)
    own = closed.filter(subject=player_id).values_list("others", flat=True)
    theirs = closed.filter(subject__in=others, others__contains=[player_id])
    return set(chain(*own, theirs.values_list("subject", flat=True)))


class _Device:
    def __init__(self, visits: list[Visit]) -> None:
        """The visits are newest first."""
        self.players: dict[int, Player] = {visit.player_id: visit.player for visit in visits}
        self.last_seen = {visit.player_id: visit.seen_at for visit in reversed(visits)}
        self.addresses: dict[int, set[str]] = defaultdict(set)
        for visit in visits:
            self.addresses[visit.player_id].add(visit.address)

    def links(self, me: int, line: Line, table: Table) -> Iterator[tuple[int, str]]:
        others = sorted(self.players.keys() - {me})
        if not others or me not in self.players:
            return
        seated = [other for other in others if other in (line.partner, *line.opponents)]
        # A visit is written again only this often, so it may date from before the match.
        since = datetime.fromtimestamp(table.began_ms / 1000, UTC) - timedelta(seconds=FRESH_S)
        for other in seated:
            if min(self.last_seen[me], self.last_seen[other]) >= since:
                yield other, SEATS
        travelled = [each for each in self.players if len(self.addresses[each]) > 1]
        is_private = len(self.players) <= HOUSEHOLD
        close = others if is_private else [o for o in others if {me, o}.issubset(travelled)]
        yield from ((other, EVADES) for other in close if self.players[other].is_unranked)
        mine = Scored.objects.filter(player=me).values("table")
        for other in set(close).intersection(seated):
            if Scored.objects.filter(player=other, table__in=mine).count() >= OFTEN:
                yield other, MEETS
        if len(travelled) >= MANY and me in travelled:
            playing = set(
                Scored.objects.filter(player__in=travelled).values_list("player", flat=True)
            )
            if len(playing) >= MANY:
                yield from ((other, SEVERAL) for other in sorted(playing - {me}))
