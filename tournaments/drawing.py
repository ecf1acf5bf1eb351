"""Cutting a bracket into sections that a phone can show, and laying one out in columns."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from tournaments import formats, reading
from tournaments.formats.bouts import FINAL, LOWER, MAIN, THIRD, Key
from tournaments.models import Event

# The most matches in a column: of a bracket, and of a Swiss round, which has no lines to draw.
TALLEST, LONGEST = 16, 48

type Column = tuple[str, int]


class Section(NamedTuple):
    id: str
    title: str
    slots: dict[Column, range]

    def holds(self, key: Key) -> bool:
        return key.slot in self.slots.get((key.part, key.round), ())


def draw(event: Event, asked: str | None, path: Sequence[Key]) -> dict[str, Any]:
    """The section asked for, or else the one that has the end of the viewer's path."""
    counted = event.matches.values_list("part", "round").annotate(size=Count("*")).order_by("round")
    sizes = {(part, round): size for part, round, size in counted}
    if not sizes:
        return {}
    sections = list(
        _rounds(event, sizes) if event.format == formats.SWISS else _trees(event, sizes)
    )
    chosen = [each for each in sections if each.id == asked]
    chosen += [each for each in sections if path and each.holds(path[-1])]
    section = [*chosen, *sections][0]
    within = Q()
    for (part, round), slots in section.slots.items():
        within |= Q(part=part, round=round, slot__range=(slots[0], slots[-1]))
    found = reading.matches(event, event.matches.filter(within).order_by("slot"))
    rounds: dict[Column, list[reading.Data]] = {column: [] for column in section.slots}
    for match in map(with_rows, found):
        rounds[match["part"], match["round"]].append(match)
    third = next(iter(rounds.pop((THIRD, 1), [])), None)
    columns: list[dict[str, Any]] = [{"matches": each} for each in rounds.values()]
    for before, column in pairwise(columns):
        before["feeds"] = len(before["matches"]) > len(column["matches"])
        column["joins"] = "fork" if before["feeds"] else "line"
    return {"sections": sections, "section": section, "columns": columns, "third": third}


def with_rows(match: reading.Data) -> reading.Data:
    """Each side beside its own score, which a template cannot arrange."""
    rows = zip(match["seeds"], match["sides"], match["score"] or (None, None), strict=True)
    return match | {
        "rows": [
            {"seed": seed, "side": side, "score": score, "won": side and seed == match["winner"]}
            for seed, side, score in rows
        ]
    }


def _trees(event: Event, sizes: Mapping[Column, int]) -> Iterator[Section]:
    """The last rounds of each tree, and then its early rounds a branch at a time."""
    main = _("Winners' bracket") if event.format == formats.DOUBLE else _("Bracket")
    for part, title in ((MAIN, main), (LOWER, _("Losers' bracket"))):
        tree = {column: size for column, size in sizes.items() if column[0] == part}
        if not tree:
            continue
        last = {column: range(size) for column, size in tree.items() if size <= TALLEST}
        if part == MAIN:
            last |= {column: range(1) for column in sizes if column[0] in (THIRD, FINAL)}
        branches = max(tree.values()) // TALLEST
        if branches < 2:
            yield Section(part, title, last)
            continue
        yield Section(part, _("%(title)s: last rounds") % {"title": title}, last)
        for n in range(branches):
            shares = {column: size // branches for column, size in tree.items()}
            slots = {
                each: range(n * share, (n + 1) * share) for each, share in shares.items() if share
            }
            yield Section(f"{part}-{n + 1}", _numbered(title, n), slots)


def _rounds(event: Event, sizes: Mapping[Column, int]) -> Iterator[Section]:
    """The latest first."""
    for (part, round), size in reversed(list(sizes.items())):
        title = reading.round_title(event, part, round)
        for n, first in enumerate(range(0, size, LONGEST)):
            slots = {(part, round): range(first, min(first + LONGEST, size))}
            yield Section(
                f"{round}-{n + 1}", _numbered(title, n) if size > LONGEST else title, slots
            )


def _numbered(title: str, index: int) -> str:
    return _("%(title)s: part %(number)d") % {"title": title, "number": index + 1}
