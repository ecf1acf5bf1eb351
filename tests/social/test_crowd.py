import asyncio
from collections import Counter

from social import news, presence


def test_a_beat_reaches_each_socket_once_with_one_write_of_presence_a_tick(monkeypatch):
    writes, frames = [], Counter()
    monkeypatch.setattr(presence, "see", lambda *players: writes.append(players))

    async def send(message):
        frames[message["text"]] += 1

    async def beat():
        crowd = news.Crowd()
        # The test keeps time instead.
        crowd._ticking = asyncio.get_running_loop().create_future()
        for player in range(1, 20_001):
            crowd.enter(news.Listener(player, send))
        for _ in range(news.TICKS_A_BEAT):
            await crowd.tick()

    asyncio.run(beat())
    assert frames == {"{}": 20_000}
    assert [len(staying) for staying, _ in writes] == [1000] * news.TICKS_A_BEAT
    assert len({each for staying, _ in writes for each in staying}) == 20_000
    assert [len(arrived) for _, arrived in writes[:2]] == [20_000, 0]
