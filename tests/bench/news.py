"""What open news sockets cost the web process while nothing happens: heartbeats and presence."""

import argparse
import asyncio
import resource
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from websockets.asyncio.client import connect

from tests.bench.running import cpu_seconds, report, rss_mib, served

AT_ONCE = 50
# Two rounds of heartbeats.
WATCHED_S = 40


async def watched(pid):
    before, began = cpu_seconds(pid), time.monotonic()
    await asyncio.sleep(WATCHED_S)
    return 100 * (cpu_seconds(pid) - before) / (time.monotonic() - began), rss_mib(pid)


async def measure(server, tokens):
    from social import presence

    address, pid = f"{server.url.replace('http', 'ws', 1)}/ws/news", server.pid_of("web")
    idle_cpu, idle_mib = await watched(pid)
    async with AsyncExitStack() as sockets:

        async def enter(token):
            headers = {"Authorization": f"Bearer {token}"}
            opening = connect(
                address, additional_headers=headers, ping_interval=None, open_timeout=60
            )
            socket = await sockets.enter_async_context(opening)
            await socket.send('{"listen": ["notices"]}')
            await socket.recv()

        for first in range(0, len(tokens), AT_ONCE):
            await asyncio.gather(*map(enter, tokens[first : first + AT_ONCE]))
        cpu, mib = await watched(pid)
        return {
            "sockets": len(tokens),
            "online": presence.online_count(),
            "added_percent_of_a_core": round(cpu - idle_cpu, 1),
            "kib_a_socket": round(1024 * (mib - idle_mib) / len(tokens), 1),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=2000)
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * given.sockets + 1024), most))
    with served() as server:
        from accounts import tokens
        from accounts.models import Player

        names = (f"listener{number}" for number in range(given.sockets))
        players = Player.objects.bulk_create(Player(name=name, key=name) for name in names)
        figures = asyncio.run(measure(server, [tokens.issue(each) for each in players]))
    report({"news": figures}, given.json)


if __name__ == "__main__":
    main()
