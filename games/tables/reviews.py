"""Computing reviews, in slices so short that the bots, whose worker they share, are not held up."""

import logging
import time
import zlib

import msgspec
import psutil
from django.db import DatabaseError, connection
from django.utils.translation import gettext

from games.bots.review import SeatReview, SeatRound, review_round, summed
from games.tables import log
from games.tables.models import Review, now_ms
from games.tables.replica import Replica

# A slice ends with the first round to finish after this long.
SLICE_S = 0.1
# Of all cores, since the last sweep. Work at a low priority, such as reviewing, is left out.
BUSY_SHARE = 1 / 3
# Written out, because every sweep asks.
NEXT = "SELECT asked_ms FROM tables_review WHERE NOT done ORDER BY asked_ms LIMIT 1"

logger = logging.getLogger(__name__)


def any_due() -> bool:
    """Even at a low priority reviews delay moves, so a busy machine does only those asked for."""
    with connection.cursor() as cursor:
        cursor.execute(NEXT)
        due = cursor.fetchone()
    shares = psutil.cpu_times_percent()
    # Over less than a second of CPU time, they add up to less than 100.
    has_time = shares.user + shares.system <= BUSY_SHARE * sum(shares)
    return due is not None and (has_time or due[0] is not None)


def ask_for(table_id: str) -> Review:
    """On a busy server matches end faster than they can be reviewed, so asking moves one up."""
    review = Review.objects.get(table=table_id)
    if not (review.done or review.asked_ms):
        Review.objects.filter(pk=review.pk).update(asked_ms=now_ms())
    return review


def advance() -> None:
    """Review some rounds of the match that was asked for first, or else the last to end."""
    review = Review.objects.filter(done=False).order_by("asked_ms", "-id").first()
    if review is None:
        return
    unchanged = Review.objects.filter(pk=review.pk, entries=review.entries)
    try:
        unchanged.update(**_next_slice(review))
    except DatabaseError:
        raise
    except Exception:
        logger.exception("Table %s cannot be reviewed; the others go on.", review.table_id)
        unchanged.update(done=True)


def of_seats(review: Review, seats: int) -> list[SeatReview]:
    found = summed(_rounds(review), seats)
    for slip in (slip for seat in found for slip in seat.slips):
        slip.why, slip.details = gettext(slip.why).format(**slip.details), {}
    return found


def _next_slice(review: Review) -> dict[str, object]:
    until, sitting = time.monotonic() + SLICE_S, Replica.load(review.table_id).sitting
    entries, rounds = log.whole(review.table_id), _rounds(review)
    for entry in entries[: review.entries]:
        sitting.apply(entry)
    while True:
        deals = len(sitting.match.sheet) + 1
        seats = review_round(sitting, entries[sitting.length :])
        if any(seat.nearness for seat in seats) or len(sitting.match.sheet) == deals:
            rounds.append(seats)
        if sitting.over or time.monotonic() > until:
            packed = zlib.compress(msgspec.json.encode(rounds))
            return {"rounds": packed, "entries": sitting.length, "done": sitting.over}


def _rounds(review: Review) -> list[list[SeatRound]]:
    stored = zlib.decompress(review.rounds) if review.rounds else b"[]"
    return msgspec.json.decode(stored, type=list[list[SeatRound]])
