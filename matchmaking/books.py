"""A player's standing and places, as a fold over their ledger."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model

from accounts.models import Player
from matchmaking import rating, seasons
from matchmaking.models import Kind, LedgerEntry, Place, Season, Standing

SUMS = ["season", "skill", "doubt", "points", "played", "streak", "best_streak", "spared"]
LINE = ["points", "played", "streak", "played_at", "listed"]


@dataclass
class Book:
    standing: Standing
    # By season and partner. A duo's place is in the book of its lower id.
    places: dict[tuple[int, int | None], Place] = field(default_factory=dict)
    # The matches that a later row voids, by table. They move points until then, and nothing else.
    voided: dict[str | None, LedgerEntry] = field(default_factory=dict)

    def write(self, step: rating.Step, **fields: Any) -> LedgerEntry:
        """A new row, added to this book but not yet saved."""
        entry = LedgerEntry(
            player_id=self.standing.pk,
            skill_change=step.skill,
            doubt_change=step.doubt,
            points_change=step.points,
            **fields,
        )
        self.add(entry)
        entry.played, entry.points = self.standing.played, self.standing.points
        return entry

    def enter(self, season: Season) -> list[LedgerEntry]:
        """The row that resets a standing from an earlier season, if it is from one."""
        passed = season.number - self.standing.season
        if passed <= 0 or self.standing.form == rating.Form():
            return []
        step = rating.reset(self.standing.form, passed)
        return [self.write(step, kind=Kind.SEASON, season=season.number, at=season.starts_at)]

    def add(self, entry: LedgerEntry) -> None:
        standing = self.standing
        if entry.season != standing.season:
            standing.season, standing.spared = entry.season, 0
        standing.skill += entry.skill_change
        standing.doubt += entry.doubt_change
        standing.points += entry.points_change
        if entry.kind == Kind.MATCH:
            self._add_match(entry)
        elif entry.kind == Kind.VOID:
            self._take_back(self.voided[entry.table_id], entry.season)

    def _add_match(self, entry: LedgerEntry) -> None:
        standing, counts = self.standing, entry.table_id not in self.voided
        if counts:
            standing.played += 1
            standing.spared += entry.spared
            standing.streak = _streak(standing.streak, "draw" if entry.spared else entry.outcome)
            standing.best_streak = max(standing.best_streak, standing.streak)
        own = self._place(entry, None)
        own.points, own.streak, own.played = standing.points, standing.streak, own.played + counts
        own.listed = own.played > 0 and not standing.placements_left
        if entry.partner_id and entry.partner_id > standing.pk:
            duo = self._place(entry, entry.partner_id)
            duo.points = max(0, duo.points + entry.duo_change)
            if counts:
                duo.played += 1
                duo.streak = _streak(duo.streak, "loss" if entry.duo_change < 0 else entry.outcome)
            duo.listed = duo.played >= rating.PLACEMENTS

    def _take_back(self, match: LedgerEntry, season: int) -> None:
        if match.season != season:
            archived = self.places[match.season, None]
            archived.points = max(0, archived.points - match.points_change)
        if own := self.places.get((season, None)):
            own.points = self.standing.points
        if match.partner_id and (duo := self.places.get((match.season, match.partner_id))):
            duo.points = max(0, duo.points - match.duo_change)

    def _place(self, entry: LedgerEntry, partner: int | None) -> Place:
        key = entry.season, partner
        if key not in self.places:
            self.places[key] = Place(
                season=entry.season, player_id=entry.player_id, partner_id=partner
            )
        self.places[key].played_at = entry.at
        return self.places[key]


def load(players: Sequence[int], season: int) -> dict[int, Book]:
    """As stored, with the places that a match between these players can change."""
    known = Standing.objects.in_bulk(players)
    books = {player: Book(known.get(player) or Standing(player_id=player)) for player in players}
    places = Place.objects.filter(player__in=players, season=season)
    for place in places.filter(partner=None) | places.filter(partner__in=players):
        books[place.player_id].places[season, place.partner_id] = place
    return books


def entries_of(players: Collection[int]) -> list[LedgerEntry]:
    return list(LedgerEntry.objects.filter(player__in=players).order_by("id"))


def fold(players: Collection[int], entries: Sequence[LedgerEntry]) -> dict[int, Book]:
    books = {player: Book(Standing(player_id=player)) for player in players}
    void = {entry.table_id for entry in entries if entry.kind == Kind.VOID}
    for entry in entries:
        if entry.kind == Kind.MATCH and entry.table_id in void:
            books[entry.player_id].voided[entry.table_id] = entry
        books[entry.player_id].add(entry)
    return books


def replay(
    players: Collection[int], entries: Sequence[LedgerEntry] | None = None
) -> dict[int, Book]:
    """From the ledger alone, whose `entries` of these players the caller may have read."""
    books = fold(players, entries_of(players) if entries is None else entries)
    since = {season.number: seasons.active_since(season) for season in Season.objects.all()}
    for place in _places(books.values()):
        place.listed = place.listed and place.played_at >= since[place.season]
    return books


def save(books: Collection[Book]) -> None:
    """Whoever is barred from Ranked stays off this season's leaderboard."""
    places, season = _places(books), seasons.current().number
    named = {each for place in places for each in (place.player_id, place.partner_id) if each}
    barred = {player.pk for player in Player.objects.filter(pk__in=named) if player.is_unranked}
    for place in places:
        if place.season == season and barred & {place.player_id, place.partner_id}:
            place.listed = False
        place.pk = None
    _upsert(Standing, [book.standing for book in books], ["player"], SUMS)
    _upsert(Place, places, ["player", "season", "partner"], LINE)


def _upsert[M: Model](model: type[M], rows: list[M], key: list[str], fields: list[str]) -> None:
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=key, update_fields=fields
    )


def _places(books: Iterable[Book]) -> list[Place]:
    return [place for book in books for place in book.places.values()]


def _streak(streak: int, outcome: str) -> int:
    return {"win": streak + 1, "draw": streak, "loss": 0}[outcome]
