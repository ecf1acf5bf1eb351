"""A bot for tile KonKan, card Konkan and Hand: python bot.py URL TOKEN ROOM_CODE"""

import json
import sys
import time
from urllib.request import Request, urlopen

url, token, code = sys.argv[1:]


def call(path, body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{url}/api/v1/{path}", data, headers)) as answer:
        return json.load(answer)


def choose(view):
    if "choose" in view["can"]:
        return "choose none"
    if "draw" in view["can"]:
        return "draw"
    best = call(f"tables/{table}/arrangement")
    rest = best["rest"].split()
    if best["melds"] and rest and "meld" in view["can"]:
        weighed = call(f"tables/{table}/rack", {"groups": best["melds"]})["groups"]
        if sum(group["value"] for group in weighed) >= (view["bar"] or 0):
            return "meld " + " / ".join(best["melds"])
    if view["fits"] and view["seats"][view["seat"]]["opened"]:
        return view["fits"][0]
    return "discard " + (rest or view["hand"].split())[0]


call(f"rooms/{code}/join", {})
while not (table := call(f"rooms/{code}")["table"]):
    time.sleep(0.5)
while not (view := call(f"tables/{table}"))["over"]:
    if view["turn"] == view["seat"]:
        call(f"tables/{table}/moves", {"seq": view["seq"], "move": choose(view)})
    else:
        time.sleep(0.2)
print("Totals:", view["totals"])
