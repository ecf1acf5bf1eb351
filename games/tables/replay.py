"""A finished match as one viewer's first view and events, so that a client needs no rules."""

from functools import cache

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
    # A move changes one hand at most.
    written = cache(lambda melding, hand: " ".join(melding.in_order(hand)))
    for entry in log.whole(replica.id):
        event = feed.events(entry, sitting.apply(entry), None).get(seat)
        if event is None:
            continue
        if sitting.status != shown["status"]:
            event["status"] = shown["status"] = list(sitting.status)
        if open_hands and (round := sitting.match.round):
            hands = [written(round.melding, tuple(hand)) for hand in round.hands]
            if hands != shown["hands"]:
                event["hands"] = shown["hands"] = hands
        event["entry"] = sitting.length
        events.append(event)
    return {"view": first, "events": events}
