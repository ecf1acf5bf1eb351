"""Keeping the standings true as time passes, a short transaction at a time."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import batched

from django.db import transaction
from django.db.models import Count, Model, Q
from django.utils import timezone

from accounts.models import Player
from matchmaking import books, ledger, seasons
from matchmaking.models import Place, Season, Standing, Tally, Wait

MOST_AT_ONCE = 5000
REBUILT_AT_ONCE = 200
WAITS_KEPT = timedelta(days=30)


@transaction.atomic
def tidy() -> None:
    ledger.lock()
    seasons.open_due()
    for season in Season.objects.order_by("-number")[:2]:
        listed = Place.objects.filter(season=season.number, listed=True)
        idle = listed.filter(played_at__lt=seasons.active_since(season)).order_by("played_at")
        Place.objects.filter(pk__in=idle.values("pk")[:MOST_AT_ONCE]).update(listed=False)
    old = Wait.objects.filter(at__lt=timezone.now() - WAITS_KEPT).order_by("at")
    Wait.objects.filter(pk__in=old.values("pk")[:MOST_AT_ONCE]).delete()


@transaction.atomic
def unlist(player: int) -> None:
    """Off this season's leaderboards, until they play again."""
    ledger.lock()
    places = Place.objects.filter(Q(player=player) | Q(partner=player), listed=True)
    places.filter(season=seasons.current().number).update(listed=False)


def rebuild(*, write: bool = True) -> Iterator[int]:
    """Fold every ledger again, while matches go on. Yields the players whose figures differed."""
    everyone = Player.objects.filter(is_guest=False).order_by("pk").values_list("pk", flat=True)
    for players in batched(everyone.iterator(), REBUILT_AT_ONCE):
        yield from _rebuild(players, write)
    if write:
        _recount()


@transaction.atomic
def _rebuild(players: Sequence[int], write: bool) -> list[int]:
    ledger.lock()
    stored = {player: books.Book(Standing(player_id=player)) for player in players}
    for standing in Standing.objects.filter(player__in=players):
        stored[standing.pk].standing = standing
    for place in Place.objects.filter(player__in=players):
        stored[place.player_id].places[place.season, place.partner_id] = place
    folded = books.replay(players)
    wrong = [each for each in players if _figures(stored[each]) != _figures(folded[each])]
    if write:
        Standing.objects.filter(player__in=wrong).delete()
        Place.objects.filter(player__in=wrong).delete()
        books.save([book for book in folded.values() if book.places])
    return wrong


@transaction.atomic
def _recount() -> None:
    ledger.lock()
    Tally.objects.all().delete()
    for duos in (False, True):
        listed = Place.objects.filter(listed=True, partner__isnull=not duos)
        counts = listed.values("season", "points").annotate(count=Count("*"))
        Tally.objects.bulk_create(Tally(duos=duos, **row) for row in counts)


def _figures(book: books.Book) -> object:
    """Being listed depends on the day and on sanctions too, so it is no figure of the ledger's."""

    def values(row: Model, names: Sequence[str]) -> list[object]:
        return [getattr(row, name) for name in names if name != "listed"]

    places = {key: values(place, books.LINE) for key, place in book.places.items()}
    return values(book.standing, books.SUMS), places
