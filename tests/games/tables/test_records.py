import random
from itertools import accumulate

from msgspec.structs import replace

from games.engine.record import write
from games.rules import find
from games.tables import log
from tests.support.playouts import play_out, secret, sitting


def test_a_ranked_match_at_peoples_pace_is_stored_whole_in_under_10_kb():
    at, pace = sitting(), random.Random(0)
    entries = play_out(at, 0, wildness=0)
    times = accumulate(pace.randrange(500, 8000) for _ in entries)
    timed = [replace(entry, ms=ms) for entry, ms in zip(entries, times, strict=True)]
    record = write(find, at.settings, secret(0), timed)
    assert len(at.match.sheet) == 7
    assert len(log.pack(record)) < 10_000
    assert log.unpack(log.pack(record)).log == timed
