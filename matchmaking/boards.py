"""The leaderboards. Those level on points share a position.

Positions and pages come from the tallies, of which there is one for each number of points, so
neither counts nor skips the players above.
"""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from django.db.models import Q, Subquery, Sum
from django.db.models.functions import Collate

from accounts import names
from accounts.models import Player
from matchmaking import seasons, tiers
from matchmaking.models import Place, Season, Standing, Tally
from social import friends

PAGE_SIZE = 50
LAST_PAGE, LAST_PAGE_OF_A_SEARCH = 100_000, 10
GLOBAL, FRIENDS, DUOS = BOARDS = "global", "friends", "duos"
ORDER = "-points", "player_id", "partner_id"
COLUMNS = "player__name", "partner__name", "points", "streak", "played"


class Row(NamedTuple):
    position: int
    name: str
    partner: str | None
    points: int
    streak: int
    played: int

    @property
    def tier(self) -> tiers.Tier:
        return tiers.of(self.points)


class Page(NamedTuple):
    players: list[Row]
    page: int
    next: int | None
    board: str
    season: Season
    total: int


class Board:
    """One leaderboard of one season. `viewer` is whose friends are meant."""

    def __init__(self, name: str, season: Season, viewer: Player | None = None) -> None:
        self.name, self.season = name, season
        listed = Place.objects.filter(season=season.number, listed=True)
        self.places = listed.filter(partner__isnull=name != DUOS)
        self.order = ORDER if name == DUOS else ORDER[:2]
        counts: Iterable[tuple[int, int]]
        if name == FRIENDS:
            assert viewer
            self.places = self.places.filter(player__in=[viewer.pk, *friends.friends_of(viewer.pk)])
            counts = self.places.values_list("points").annotate(count=Sum(1)).order_by("-points")
        else:
            tallies = Tally.objects.filter(season=season.number, duos=name == DUOS, count__gt=0)
            counts = tallies.order_by("-points").values_list("points", "count")
        counts = dict(counts).items()
        above = list(accumulate((count for _, count in counts), initial=0))
        # From the top: how many have more than each number of points.
        self.above = dict(zip((points for points, _ in counts), above, strict=False))
        self.total = above[-1]

    def page(self, number: int, size: int = PAGE_SIZE) -> Page:
        skipped = (number - 1) * size
        if skipped >= self.total:
            return self._page([], number, size)
        top = min(points for points, above in self.above.items() if above <= skipped)
        start = skipped - self.above[top]
        # The page is cut from the index first, so that the skipped rows are joined to nothing.
        cut = self.places.filter(points__lte=top).order_by(*self.order)[start : start + size + 1]
        chosen = Place.objects.filter(pk__in=cut.values("pk")).order_by(*self.order)
        return self._page(chosen.values_list(*COLUMNS), number, size)

    def search(self, typed: str, number: int) -> Page:
        """Those whose name starts so, or a look-alike of it, by name."""
        end = number * PAGE_SIZE + 1
        found: dict[int, tuple[str, int, list[Any]]] = {}
        for side in ("player", "partner") if self.name == DUOS else ("player",):
            keyed = self.places.annotate(key=Collate(f"{side}__key", "C"))
            matching = keyed.filter(key__startswith=names.fold(typed)).order_by("key", "pk")
            for key, pk, *row in matching.values_list("key", "pk", *COLUMNS)[:end]:
                found[pk] = min((key, pk, row), found.get(pk, (key, pk, row)))
        rows = [row for *_, row in sorted(found.values())][end - PAGE_SIZE - 1 : end]
        page = self._page(rows, number, PAGE_SIZE)
        return page._replace(next=None) if number == LAST_PAGE_OF_A_SEARCH else page

    def page_of(self, player: Player) -> int | None:
        """The number of the page that has them or, among duos, their best pair."""
        theirs = Q(player=player) | Q(partner=player) if self.name == DUOS else Q(player=player)
        # Sorted here, or PostgreSQL may look for them by walking down the whole board.
        found = self.places.filter(theirs).values_list("points", "player", "partner")
        if (best := max(found, key=lambda row: row[0], default=None)) is None:
            return None
        points, first, second = best
        before = Q(player__lt=first)
        if second:
            before |= Q(player=first, partner__lt=second)
        level = self.places.filter(before, points=points).count()
        return (self.above.get(points, 0) + level) // PAGE_SIZE + 1

    def _page(self, found: Iterable[Any], number: int, size: int) -> Page:
        rows = [Row(self._position(row[2]), *row) for row in found]
        following = number + 1 if len(rows) > size else None
        return Page(rows[:size], number, following, self.name, self.season, self.total)

    def _position(self, points: int) -> int:
        if points in self.above:
            return 1 + self.above[points]
        # A match was rated between the two queries.
        return 1 + next((n for level, n in self.above.items() if level < points), self.total)


def page(number: int = 1, size: int = PAGE_SIZE) -> Page:
    return Board(GLOBAL, seasons.current()).page(number, size)


def position(standing: Standing) -> int | None:
    """In this season, or None while they are not listed."""
    ahead = Tally.objects.filter(season=standing.season, duos=False, points__gt=standing.points)
    total = ahead.values("season").annotate(total=Sum("count")).values("total")
    own = Place.objects.filter(player=standing.pk, season=standing.season, partner=None)
    found = own.filter(listed=True).values_list(Subquery(total))
    return next((1 + (above or 0) for (above,) in found), None)
