"""The match record: all that is needed to replay a match and to check it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

from games.engine.position import convert
from games.engine.refusal import BadInput, Refusal
from games.engine.rules import Rules
from games.engine.shuffle import SECRET_BYTES, Shuffle, commitment
from games.engine.sitting import Entry, Settings, Sitting

type FindRules = Callable[[str, int, Mapping[str, Any]], Rules]

FORMAT = 1


class Record(msgspec.Struct, kw_only=True):
    format: int
    # As they were hashed, so that settings added later leave old commitments whole.
    settings: dict[str, Any]
    commitment: str
    secret: str
    entropy: list[str]
    deals: list[list[str]]
    # The earliest records have none.
    shuffles: list[Shuffle] | None = None
    log: list[Entry]
    sheet: list[dict[str, Any]]
    totals: list[int]
    winners: list[int]


def sit_down(find: FindRules, settings: Mapping[str, Any], secret: bytes) -> Sitting:
    read = convert(settings, Settings, "`settings`")
    rules = find(read.rules, len(read.seats), read.options)
    if not 1 <= read.version <= rules.version:
        raise BadInput(f"Version {read.version} of {rules.key} is unknown to this release.")
    rules.version = read.version
    return Sitting(rules, read, secret)


def write(find: FindRules, settings: dict[str, Any], secret: bytes, log: Iterable[Entry]) -> Record:
    """The record that a whole log comes to."""
    sitting, entries, deals = sit_down(find, settings, secret), list(log), []
    match, rounds = sitting.match, []
    for number, entry in enumerate(entries, 1):
        try:
            if entry.seat is not None and not 0 <= entry.seat < match.rules.seats:
                raise BadInput(f"There is no seat {entry.seat}.")
            sitting.apply(entry)
        except (Refusal, BadInput) as error:
            raise BadInput(f'Log entry {number}, "{entry.text[:80]}": {error}') from None
        if entry.text == "deal" and match.round:
            rounds.append(match.round)
            deals.append([" ".join(hand) for hand in match.round.hands])
    if match.winners is None:
        raise BadInput("The log stops before the match is over.")
    return Record(
        format=FORMAT,
        settings=settings,
        commitment=commitment(secret, settings),
        secret=secret.hex(),
        entropy=sitting.entropy,
        deals=deals,
        shuffles=[shuffle for round in rounds for shuffle in round.shuffles],
        log=entries,
        sheet=match.sheet,
        totals=match.standing.totals,
        winners=match.winners,
    )


def verify(find: FindRules, given: Mapping[str, Any]) -> Record:
    """Raise BadInput with the first thing that is wrong."""
    if given.get("format") != FORMAT:
        raise BadInput(f"This is not a match record of format {FORMAT}.")
    record = convert(given, Record, "the record")
    try:
        secret = bytes.fromhex(record.secret)
    except ValueError:
        raise BadInput("The secret is not hexadecimal.") from None
    if len(secret) != SECRET_BYTES or commitment(secret, record.settings) != record.commitment:
        raise BadInput("The secret and the settings do not give the commitment.")
    replayed = write(find, record.settings, secret, record.log)
    for field in ("entropy", "deals", "shuffles", "sheet", "totals", "winners"):
        if (stated := getattr(record, field)) is not None:
            _compare(field, stated, getattr(replayed, field))
    return record


def _compare(field: str, given: list[Any], replayed: list[Any]) -> None:
    for index, (theirs, ours) in enumerate(zip(given, replayed, strict=False)):
        if theirs != ours:
            raise BadInput(f"`{field}[{index}]` is {theirs}, but the log gives {ours}.")
    if len(given) != len(replayed):
        raise BadInput(f"`{field}` has {len(given)} entries, but the log gives {len(replayed)}.")
