"""A finished match as one viewer's first view and events, so that a client needs no rules."""

from games.engine.round import View
from games.tables import log
from games.tables.feed import Feed
from games.tables.replica import Replica


def replay(replica: Replica, seat: int | None, open_hands: bool) -> View:
    """`replica` is as it was loaded. Each event names its `entry` of the log, counted from 1."""
    sitting, events = replica.sitting, []
    first = replica.view(seat) | {"hints": False, "ms": None}
    feed = Feed(sitting, [] if seat is None else [seat])
    shown: View = {"status": first["status"], "hands": None}
    for entry in log.whole(replica.id):
        event = feed.events(entry, sitting.apply(entry), None).get(seat)
        if event is None:
            continue
        round, now = sitting.match.round, shown | {"status": list(sitting.status)}
        if open_hands and round:
            now["hands"] = [" ".join(round.melding.in_order(hand)) for hand in round.hands]
        changed = {field: value for field, value in now.items() if value != shown[field]}
        events.append(event | changed | {"entry": sitting.length})
        shown = now
    return {"view": first, "events": events}
