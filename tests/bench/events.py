"""An event played to its end by API clients, and the seeding and the page of a large bracket."""

import argparse
import asyncio
import json
import sys
import time
from collections import defaultdict
from datetime import timedelta
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import httpx
from websockets.asyncio.client import connect

from tests.bench.interfaces import ms
from tests.bench.running import cpu_seconds, report, served
from tests.support.views import patched

# One round a match, and clocks that a crowded machine does not run down.
SHORT = {"rules": "quick", "options": {"rounds": 1}, "clock": {"draw": 300, "throw": 300}}
LONGEST_S = 3600
CALLS_AT_ONCE = 16


class Client:
    """It hears of its match on the news socket, sits down, and plays as the regular bot does."""

    def __init__(self, http, calls, event, name, token):
        self.http, self.calls, self.event, self.name = http, calls, f"events/{event}", name
        self.headers = {"Authorization": f"Bearer {token}"}
        # By table, when this client first knew of it.
        self.heard = {}

    async def call(self, method, path, **body):
        async with self.calls:
            answer = await self.http.request(method, path, json=body or None, headers=self.headers)
        return answer.raise_for_status().json() if answer.status_code != 204 else None

    def socket(self, path):
        address = self.http.base_url.copy_with(scheme="ws", path=f"/ws/{path}")
        return connect(str(address), additional_headers=self.headers, open_timeout=60)

    async def enter_with(self, partner):
        entered = await self.call("POST", f"{self.event}/enter", partners=[partner.name])
        await partner.call("POST", f"{self.event}/accept", entry=entered["you"]["side"]["id"])

    async def take_part(self, listening, pace):
        async with self.socket("news") as news:
            await news.send(json.dumps({"listen": ["notices"]}))
            await listening.wait()
            async for message in news:
                if "poked" not in json.loads(message):
                    continue
                for notice in (await self.call("GET", "notices?fresh=true"))["notices"]:
                    table = notice["url"].removeprefix("/t/")
                    if notice["go"] and table not in self.heard:
                        self.heard[table] = time.time()
                        await self.play(table, pace)

    async def play(self, table, pace):
        from tests.support.players import bots_move

        await self.call("POST", f"tables/{table}/entropy", entropy="00")
        async with self.socket(f"tables/{table}") as socket:
            view, answered = None, None
            async for text in socket:
                message = json.loads(text)
                if "type" not in message:
                    view = patched(view, message)
                elif message["type"] == "view":
                    view = message
                if view["over"]:
                    return
                if view["turn"] == view["seat"] and view["seq"] != answered:
                    answered = view["seq"]
                    await asyncio.sleep(pace)
                    await socket.send(json.dumps({"seq": answered, "move": bots_move(view)}))


async def play(url, event, accounts, pace, start):
    async with httpx.AsyncClient(base_url=f"{url}/api/v1/", timeout=60) as http:
        calls = asyncio.Semaphore(CALLS_AT_ONCE)
        clients = [Client(http, calls, event, *account) for account in accounts]
        await asyncio.gather(*map(Client.enter_with, clients[::2], clients[1::2]))
        listening = asyncio.Barrier(len(clients) + 1)
        async with asyncio.timeout(LONGEST_S), asyncio.TaskGroup() as group:
            tasks = [group.create_task(each.take_part(listening, pace)) for each in clients]
            await listening.wait()
            await asyncio.to_thread(start)
            while (await http.get(f"events/{event}")).json()["stage"] != "finished":  # noqa: ASYNC110
                await asyncio.sleep(1)
            for task in tasks:
                task.cancel()
    return clients


def whole_event(server, teams, format, pace):
    from accounts import tokens
    from tests.tournaments.events import announced, many_players, places, shift, statuses

    event = announced(**SHORT, format=format, max_sides=max(teams, 3), grace_seconds=600)
    accounts = [(player.name, tokens.issue(player)) for player in many_players(2 * teams)]
    began, cpu = time.time(), cpu_seconds(server.pid_of("chores"))
    start = lambda: shift(event, timedelta(hours=1))  # noqa: E731
    clients = asyncio.run(play(server.url, event.pk, accounts, pace, start))
    assert (len(places(event)), statuses(event)) == (teams, {})

    told = defaultdict(float)
    for client in clients:
        for table, at in client.heard.items():
            told[table] = max(told[table], at)
    played = event.matches.exclude(table=None).select_related("table__result")
    free, round_over, waits = {}, defaultdict(float), []
    for match in played.order_by("table__began_ms"):
        # In Swiss, nobody has a next match until the whole round is over.
        since = max(round_over[match.round - 1], *(free.get(seed, 0) for seed in match.seeds))
        if since:
            waits.append((match.table.began_ms / 1000 - since, told[match.table_id] - since))
        ended = match.table.result.ended_at.timestamp()
        free |= dict.fromkeys(match.seeds, ended)
        if format == "swiss":
            round_over[match.round] = max(round_over[match.round], ended)
    seated, all_told = zip(*waits, strict=True)
    return {
        "matches": len(played),
        "took_s": round(time.time() - began),
        "worker_cpu_s": round(cpu_seconds(server.pid_of("chores")) - cpu, 1),
        "next_table_p50_s": round(median(seated), 2),
        "next_table_worst_s": round(max(seated), 2),
        "all_told_p50_s": round(median(all_told), 2),
        "all_told_worst_s": round(max(all_told), 2),
    }


def large_bracket(server, teams, format):
    """Seeding is the whole step that starts the event. The page is that of one of its players."""
    from django.db import transaction
    from django.test import Client, override_settings

    from games.tables import seating
    from tests.tournaments.events import announced, fill, shift
    from tournaments import running

    event = announced(**SHORT, format=format, max_sides=teams)
    player = fill(event, teams)[-1][0]
    seating.set_draining(True)
    with transaction.atomic():
        shift(event, timedelta(hours=1))
        began, cpu = time.perf_counter(), time.process_time()
        running.step(event.pk)
    seeding = {"seeding_s": time.perf_counter() - began, "its_cpu_s": time.process_time() - cpu}
    figures = {name: round(figure, 2) for name, figure in seeding.items()}
    assert event.entries.exclude(seed=None).count() == teams
    browser = Client()
    with override_settings(SECRET_KEY=server.folder.secret_key()):
        browser.force_login(player)
    session = {"sessionid": browser.cookies["sessionid"].value}
    with httpx.Client(base_url=server.url, cookies=session) as http:
        for tab in ("bracket", "standings"):
            address = f"/events/{event.pk}?tab={tab}"
            taken = ms(lambda address=address: http.get(address).raise_for_status(), 20)
            figures |= {f"{tab}_{name}": figure for name, figure in taken.items()}
    running.call_off(event, "cancelled")
    seating.set_draining(False)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, default=256, help="that play an event, from 3")
    parser.add_argument("--format", default="single", choices=["single", "double", "swiss"])
    parser.add_argument("--pace", type=float, default=0.5, help="seconds before each move")
    parser.add_argument("--bracket", type=int, default=1024, help="teams in the large bracket")
    parser.add_argument("--json", action="store_true")
    asked = parser.parse_args()
    with served() as server:
        figures = {
            f"{asked.bracket} teams, {format}": large_bracket(server, asked.bracket, format)
            for format in ("single", "double", "swiss")
        }
        figures[f"{asked.teams} teams play"] = whole_event(
            server, asked.teams, asked.format, asked.pace
        )
    report(figures, asked.json)


if __name__ == "__main__":
    main()
