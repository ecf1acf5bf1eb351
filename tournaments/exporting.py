"""Standings and prizes as sheets. Their headings and words are for programs too, so never vary."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.http import HttpResponse

from tournaments import reading, sheets, standings
from tournaments.models import Event


def download(event: Event, what: str) -> HttpResponse:
    disposition = f'attachment; filename="{what}-{event.id}.csv"'
    data = sheets.write(SHEETS[what](event))
    return HttpResponse(
        data, "text/csv; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def _standings(event: Event) -> Iterator[Sequence[object]]:
    figures = ["seed", "status", "wins", "losses", "buchholz", "sonneborn_berger", "margin"]
    yield ["place", *sheets.usual_headings(event.side_size), *figures]
    for row in standings.table(event):
        facts = row["side"] | row
        yield [row["position"], *_names(event, row["side"]), *(facts[each] for each in figures)]


def _prizes(event: Event) -> Iterator[Sequence[object]]:
    yield [
        "place",
        "amount",
        "unit",
        "item",
        *sheets.usual_headings(event.side_size),
        "handed over",
    ]
    for prize in reading.prizes(event):
        handed = prize["handed_at"] and prize["handed_at"].replace(tzinfo=None, microsecond=0)
        terms = prize["place"], prize["amount"], event.prize_unit, prize["item"]
        yield [*terms, *_names(event, prize["winner"]), handed]


def _names(event: Event, side: dict[str, Any] | None) -> list[str]:
    if side is None:
        return [""] * len(sheets.usual_headings(event.side_size))
    players = [player["name"] or "" for player in side["players"]]
    return [side["name"], *players] if event.side_size > 1 else players


SHEETS = {"standings": _standings, "prizes": _prizes}
