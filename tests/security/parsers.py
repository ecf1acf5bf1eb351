"""What the fuzzer calls, and the sound inputs that it starts from."""

import json
from contextlib import suppress
from pathlib import Path

import msgspec

from games.engine import record
from games.engine.shuffle import SECRET_BYTES, commitment
from games.engine.sitting import Entry
from games.rules import commands, find

BAD = commands.BAD
RECORDS = sorted((Path(__file__).parents[1] / "games/rules/records").glob("*.json"))
SECRET = bytes(SECRET_BYTES)
NOTES = ["pause", "resume", "quit", "back", "entropy 00", "pool 00,,,,,,,", "tally 1 2"]
ODD = [None, True, -1, 0, 1, 3, 4, 0.5, 1e308, 2**63, 10**30, "", "\x00", "²", "*", [], [[]], {}]


def places(value):
    """Each value in a JSON document, as what holds it and its key there."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def read_notation(data):
    """A position and moves in it, as `chaikhana referee` takes them."""
    msgspec.json.encode(commands.judge(msgspec.json.decode(data, type=commands.RefereeQuestion)))


def read_record(data):
    """With a commitment that fits, or no change to the settings would get past its check."""
    given = msgspec.json.decode(data, type=dict)
    with suppress(KeyError):
        given["commitment"] = commitment(SECRET, given["settings"])
    record.verify(find, given)


def openings():
    """Each stored record's settings, and its sitting and log as each of its moves is due."""
    for path in RECORDS:
        stored = json.loads(path.read_text())
        sitting = record.sit_down(find, stored["settings"], bytes.fromhex(stored["secret"]))
        log = msgspec.convert(stored["log"][:400], list[Entry])
        for number, entry in enumerate(log):
            if entry.actor != "table":
                yield stored["settings"], sitting, log[number:]
            sitting.apply(entry)


def positions():
    """One for each verb of each game."""
    seen = set()
    for settings, sitting, log in openings():
        if (kind := (settings["rules"], log[0].text.split()[0])) not in seen:
            seen.add(kind)
            moves = [entry.text for entry in log[:3]]
            asked = {"rules": settings["rules"], "options": settings.get("options", {})}
            yield asked | {"position": sitting.match.position(), "moves": moves}


def records():
    """Short ones, that start from those positions or hold each of the table's notes."""
    whole = {"format": 1, "secret": SECRET.hex(), "entropy": [], "deals": [], "shuffles": []}
    whole |= {"sheet": [], "totals": [], "winners": []}
    deal, abort = [0, None, "table", "deal"], [9, None, "table", "abort"]
    for number, asked in enumerate(positions()):
        position, note = asked["position"], NOTES[number % len(NOTES)]
        settings = {"rules": asked["rules"], "version": 1, "options": asked["options"]}
        settings |= {"seats": ["player:1"] * len(position["hands"]), "clock": {"draw": 9}}
        settings |= {"duplicate": note[:4] in ("pool", "tall"), "decisive": False}
        noted = [1, 0, "table", note]
        yield whole | {"settings": settings, "log": [noted, deal, noted, abort]}
        move = [1, position["turn"], "player", asked["moves"][0]]
        placed = settings | {"position": position, "duplicate": False}
        yield whole | {"settings": placed, "log": [deal, move, abort]}


TARGETS = {"notation": (read_notation, positions), "record": (read_record, records)}
