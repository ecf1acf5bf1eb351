"""The table of an event that has started: as it stands, and at the end as it was awarded."""

from collections import Counter
from typing import Any

from tournaments import bracket, reading
from tournaments.formats.bouts import margins, wins
from tournaments.formats.swiss import Swiss
from tournaments.models import Event


def table(event: Event, rows: slice = slice(None)) -> list[dict[str, Any]]:
    """Sides that are out come last, with no position."""
    if not (bouts := bracket.load(event)):
        return []
    scheme, out = event.scheme, bracket.out_of(event)
    places = scheme.places(bouts, out)
    seeds = [*places, *sorted(out)][rows]
    sides = reading.by_seed(event, seeds)
    won, net = wins(bouts.values()), margins(bouts.values())
    lost = Counter(bout.loser for bout in bouts.values())
    records = scheme.records(bouts) if isinstance(scheme, Swiss) else None
    return [
        {
            "position": places.get(seed),
            "side": sides[seed],
            "wins": won[seed],
            "losses": lost[seed],
            "buchholz": records[seed].buchholz if records else None,
            "sonneborn_berger": records[seed].sonneborn_berger if records else None,
            "margin": net[seed],
        }
        for seed in seeds
    ]
