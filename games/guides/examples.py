"""A page's examples, played by the referee and held to what they say they expect."""

from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from games.engine.notation import Move, read_melds
from games.engine.pieces import words
from games.engine.refusal import BadInput, Refusal
from games.engine.rules import Rules
from games.guides.numbers import CAP
from games.rules import RULES
from games.rules.commands import RefereeQuestion, judge


class Disagreement(Exception):
    """The engine does not do what a page says that it does."""


class Played(NamedTuple):
    """The reader is seat 0."""

    given: dict[str, Any]
    moves: list[Move]
    after: dict[str, Any]
    sides: list[int]
    verdict: dict[str, Any]
    refusal: Refusal | None


class Reading(NamedTuple):
    pieces: str
    value: int | None = None
    refusal: Refusal | None = None


@lru_cache(maxsize=1024)
def checked(key: str, source: bytes) -> Played:
    """`source` is a referee's position in JSON, with `moves`, `expect` and any `options`."""
    expected, played = msgspec.json.decode(source)["expect"], _play(key, source, {})
    if not expected:
        raise Disagreement(f"An example must expect something: {source.decode()}")
    if differences := _differences(expected, played):
        raise Disagreement(f"{key}: the engine gives {differences} in {source.decode()}")
    return played


@lru_cache(maxsize=4096)
def holds_with(key: str, source: bytes, options: bytes) -> bool:
    """Whether a table's own options leave the example as it is."""
    try:
        played = _play(key, source, msgspec.json.decode(options))
    except BadInput:
        return False
    return not _differences(msgspec.json.decode(source)["expect"], played)


def read_meld(rules: Rules, pieces: str, expect: int | str) -> Reading:
    """`expect` is the meld's value, or the code of its refusal."""
    terms = rules.melding(CAP)
    (written,) = read_melds(words(pieces), terms.deck)
    found: int | str
    try:
        meld = terms.read(written)
        found = terms.value(meld)
        reading = Reading(" ".join(meld.pieces), value=found)
    except Refusal as refusal:
        found, reading = refusal.code, Reading(" ".join(written.pieces), refusal=refusal)
    if found != expect:
        raise Disagreement(f"{rules.key}: the engine gives {found}, not {expect}, for {pieces}")
    return reading


def _play(key: str, source: bytes, options: dict[str, Any]) -> Played:
    variant, given = RULES[key], msgspec.json.decode(source)
    moves, options = given.pop("moves"), options | given.pop("options", {})
    del given["expect"]
    given["cap"] = CAP
    question = RefereeQuestion(rules=key, options=options, position=given, moves=moves)
    answer = judge(question, show=lambda refusal: refusal)
    after, refusal = answer["position"], answer["refusal"]
    verdict = {
        **(after["seats"][0] if "seats" in after else {}),
        **{field: answer[field] for field in ("points", "totals", "next", "winners")},
        "ending": (after["ending"] or {}).get("kind"),
        "table": " / ".join(meld["pieces"] for meld in after["melds"]),
        "turn": after["turn"],
        "refused": refusal and refusal.code,
        "unplayed": len(moves) - answer["played"] - bool(refusal),
    }
    sides = variant(len(given["hands"]), options).sides
    parsed = list(map(variant.grammar.parse, moves))
    return Played(given, parsed, after, sides, verdict, refusal)


def _differences(expected: dict[str, Any], played: Played) -> dict[str, Any]:
    expected = {"refused": None, "unplayed": 0, "points": None} | expected
    found = played.verdict
    return {field: found[field] for field, value in expected.items() if found[field] != value}
