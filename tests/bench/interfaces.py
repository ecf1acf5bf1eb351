"""Starting, idling, and the time that each page, call and command takes, one at a time."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import httpx

from tests.bench.running import cpu_seconds, report, rss_mib, served
from tests.support.server import COMMAND, Server, eventually

TIMES, IDLE_S = 100, 10
POSITION = {"hands": [None] * 4, "cap": "Y5"}
QUESTIONS = {
    "referee": {"rules": "erbil", "position": POSITION, "moves": ["draw", "timeout"]},
    "solve": {"rules": "erbil", "cap": "Y5", "hand": "R9 K9 Y9 B2 B3 * K1 K2 K3 Y7 Y8 R8 R7 @"},
}


def ms(job, times=TIMES):
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        job()
        taken.append(1000 * (time.perf_counter() - began))
        # Within the rate limit.
        time.sleep(0.005)
    return {"p50_ms": round(median(taken), 1), "p95_ms": round(quantiles(taken, n=20)[-1], 1)}


def serving():
    with Server() as server:
        starts = []
        for _ in range(3):
            server.stop()
            began = time.perf_counter()
            server.start()
            starts.append(time.perf_counter() - began)
        time.sleep(IDLE_S)
        pid, before = server.process.pid, cpu_seconds(server.process.pid)
        time.sleep(IDLE_S)
        cores = (cpu_seconds(pid) - before) / IDLE_S
        figures = {"warm_start_s": median(starts), "idle_mib": rss_mib(pid), "idle_cores": cores}
        return {name: round(figure, 2) for name, figure in figures.items()}


def run(*arguments, given=""):
    subprocess.run([*COMMAND, *arguments], input=given, text=True, check=True, capture_output=True)


def calls(server):
    from games.tables import log, records
    from games.tables.models import Table
    from tests.support.players import bots_move, play_until, seat

    (me,) = seat(server, 1, 3, rules="erbil", bot_ms=0, pause_ms=0)
    play_until([me], lambda view: view["turn"] == 0, moving=False)
    for call in ("", "arrangement", "hint"):
        yield f"GET tables/ID/{call}", ms(lambda call=call: me.get(call).raise_for_status())
    for call in ("me", "leaderboard"):
        yield f"GET {call}", ms(lambda call=call: me.http.get(call).raise_for_status())

    play_until([me])
    ended = time.perf_counter()
    eventually(lambda: me.get("review").json()["ready"])
    record = records.record_of(Table.objects.get(id=me.table))
    yield (
        "a ranked-length match",
        {
            "entries": len(record.log),
            "stored_bytes": len(log.pack(record)),
            "review_ready_s": round(time.perf_counter() - ended, 1),
        },
    )
    for call in ("record", "replay?open=true", "review"):
        yield f"GET tables/ID/{call}", ms(lambda call=call: me.get(call).raise_for_status(), 20)
    with tempfile.NamedTemporaryFile() as file:
        file.write(me.get("record").content)
        file.flush()
        yield "verify", ms(lambda: run("verify", file.name), 10)

    players, taken = seat(server, rules="erbil"), []
    while len(taken) < TIMES and (turn := players[0].view()["turn"]) is not None:
        view = players[turn].view()
        taken.append(players[turn].move(bots_move(view), view["seq"]).elapsed.total_seconds())
    yield "POST tables/ID/moves", {"p50_ms": round(1000 * median(taken), 1)}

    with httpx.Client(base_url=server.url) as browser:
        for page in ("/", "/leaderboard", "/rules/erbil", "/rooms/new"):
            yield page, ms(lambda page=page: browser.get(page).raise_for_status())
        browser.get("/")
        form = {"bots": "true", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        table = browser.post("/play/quick", data=form).headers["location"]
        yield "/t/ID", ms(lambda: browser.get(table).raise_for_status())


def main():
    report({"serve": serving()}, as_json=False)
    for command, question in QUESTIONS.items():
        line, began = json.dumps(question) + "\n", time.perf_counter()
        run(command, given=line * 10_000)
        speed = {"lines_per_s": round(10_000 / (time.perf_counter() - began))}
        one_line = ms(lambda command=command, line=line: run(command, given=line), 10)
        report({command: one_line | speed}, as_json=False)
    with served() as server:
        for name, row in calls(server):
            report({name: row}, as_json=False)


if __name__ == "__main__":
    main()
