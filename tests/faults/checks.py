"""What must hold afterwards. Each check yields a sentence for everything that does not."""

import math
from collections import Counter

import msgspec
from django.db.models import Sum

from games.engine import record
from games.engine.refusal import BadInput, Refusal
from games.rules import find
from games.stats.models import Line, Tally
from games.tables import log, records
from games.tables.models import Result, Seat, Table
from games.tables.replica import Replica
from matchmaking import books
from matchmaking.models import LedgerEntry, Standing
from social.models import Notice
from tournaments.models import Stage


def lost_moves(acks):
    """A lost move would be played again, so the log must hold it from before it was answered."""
    logged = {}
    for table, entries in log.read(dict.fromkeys({ack.table for ack in acks}, 0)).items():
        replica = Replica.load(table)
        for entry in entries:
            if entry.actor == "player":
                place = table, entry.seat, replica.sitting.seq(entry.seat), entry.text
                logged[place] = replica.epoch(entry.ms)
            try:
                replica.sitting.apply(entry)
            except Refusal:
                break
    for ack in acks:
        if logged.get((ack.table, ack.seat, ack.seq, ack.move), math.inf) > ack.at_ms:
            yield f"An acknowledged move is lost: {ack}."


def lost_turns(tables):
    """These players never dawdle, so every timeout is our doing."""
    for table, entries in log.read(dict.fromkeys(tables, 0)).items():
        for number, entry in enumerate(entries):
            if entry.actor == "clock":
                yield f"A turn was lost at {table}: {entries[max(0, number - 2) : number + 1]}."


def bad_records(tables):
    results = Result.objects.in_bulk(tables)
    for table in Table.objects.filter(pk__in=tables):
        if table.live or table.pk not in results or table.seats.filter(live=True).exists():
            yield f"Table {table} has not ended."
            continue
        try:
            found = record.verify(find, msgspec.to_builtins(records.record_of(table)))
        except BadInput as error:
            yield f"The record of {table} does not verify: {error}"
            continue
        result = results[table.pk]
        stored = table.commitment, result.totals, result.winners
        if (found.commitment, found.totals, found.winners) != stored:
            yield f"The result of {table} is not that of its record."


def miscounted(tables):
    counted = Seat.objects.filter(table__in=tables, table__result__aborted=False)
    seats = list(counted.values_list("table", "player"))
    ranked = list(counted.filter(table__mode="ranked").values_list("table", "player"))
    for book, rows, due in (("stats", Line, seats), ("ledger", LedgerEntry, ranked)):
        found = Counter(rows.objects.filter(table__in=tables).values_list("table", "player"))
        if found != Counter(due):
            yield f"The {book} has {found - Counter(due)} too, and lacks {Counter(due) - found}."
    for player, matches in Counter(player for _, player in seats).items():
        if (n := Tally.objects.filter(player=player).aggregate(n=Sum("played"))["n"]) != matches:
            yield f"Player {player} has {n} matches in the stats, not {matches}."
    played = Counter(player for _, player in ranked)
    for player, book in books.replay(played).items():
        standing, summed = Standing.objects.filter(player=player).first(), book.standing
        if not standing or (standing.played, standing.points) != (played[player], summed.points):
            yield f"The standing of player {player} is not the sum of their matches."


def bad_bracket(event):
    event.refresh_from_db()
    if event.stage != Stage.FINISHED:
        yield f"Event {event.pk} is still {event.stage}."
        return
    places = dict(event.entries.values_list("place", "pk"))
    if places.keys() != set(range(1, event.sides + 1)):
        yield f"A side is out of event {event.pk}: {list(event.entries.values('status'))}."
    for match in event.matches.exclude(table=None):
        if match.winner != match.seeds[match.table.result.winners[0]]:
            yield f"Match {match} of event {event.pk} went to the side that lost at its table."
    prizes = dict(event.prizes.values_list("place", "winner"))
    if any(places.get(place) != winner for place, winner in prizes.items()):
        yield f"The prizes of event {event.pk} are {prizes}, but its places {places}."
    told = Notice.objects.filter(kind="tournaments.prize", url__contains=event.pk)
    winners = event.members.filter(entry__in=prizes.values())
    if sorted(each.player_id for each in told) != sorted(each.player_id for each in winners):
        yield f"The winners of event {event.pk} were not each told of one prize."
