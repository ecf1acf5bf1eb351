"""`chaikhana referee`, `solve` and `verify`."""

import codecs
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from games.engine import record
from games.engine.match import Match
from games.engine.melds import Melding
from games.engine.pieces import Piece
from games.engine.position import Strict, check_supply
from games.engine.refusal import BadInput, Refusal
from games.engine.solver import arrange
from games.rules import find

LONGEST_LINE = 1 << 20
LARGEST_RECORD = 1 << 24
LARGEST_HAND = 30
BAD = (BadInput, Refusal, msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class Question(Strict, kw_only=True):
    rules: str
    options: dict[str, Any] | None = None


class RefereeQuestion(Question, kw_only=True):
    position: dict[str, Any]
    moves: list[str] = []


class SolveQuestion(Question, kw_only=True):
    hand: str
    cap: str | None = None


def judge(
    question: RefereeQuestion, show: Callable[[Refusal], object] = Refusal.shown
) -> dict[str, Any]:
    hands = question.position.get("hands")
    rules = find(question.rules, len(hands) if isinstance(hands, list) else None, question.options)
    match = Match.from_position(rules, question.position)
    played, refusal = 0, None
    try:
        while match.playing and played < len(question.moves):
            match.play(rules.grammar.parse(question.moves[played]))
            played += 1
    except Refusal as refused:
        refusal = show(refused)
    line = match.sheet[0] if match.sheet else {}
    return {
        "played": played,
        "refusal": refusal,
        "position": match.position(),
        **{key: line.get(key) for key in ("points", "totals", "next")},
        "winners": match.winners,
    }


def solve_hand(question: SolveQuestion) -> dict[str, Any]:
    terms, supply = _setting(question.rules, msgspec.json.encode(question.options), question.cap)
    hand = terms.deck.parse(question.hand)
    if len(hand) > LARGEST_HAND:
        raise BadInput(f"A hand to solve holds at most {LARGEST_HAND} pieces, not {len(hand)}.")
    check_supply(terms.deck, hand, supply)
    melds, rest, value = arrange(terms, hand)
    return {
        "melds": list(map(str, melds)),
        "rest": " ".join(rest),
        "melded": value,
        "deadwood": terms.cost(rest),
    }


@lru_cache(maxsize=256)
def _setting(key: str, options: bytes, cap: str | None) -> tuple[Melding, Counter[Piece]]:
    rules = find(key, None, msgspec.json.decode(options))
    return rules.melding(cap), Counter(rules.supply(cap))


def referee(lines: BinaryIO, out: BinaryIO) -> int:
    return _answer_each(lines, out, RefereeQuestion, judge)


def solve(lines: BinaryIO, out: BinaryIO) -> int:
    return _answer_each(lines, out, SolveQuestion, solve_hand)


def verify(path: Path) -> int:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_RECORD + 1)
        if len(data) > LARGEST_RECORD:
            raise BadInput(f"A record is at most {LARGEST_RECORD >> 20} MiB.")
        checked = record.verify(find, _decode(data, dict[str, Any]))
    except (OSError, *BAD) as error:
        print(f"{path}: {_explain(error)}", file=sys.stderr)
        return 1
    print(f"{path}: the commitment, {len(checked.deals)} deals, every move and the scores hold.")
    return 0


def _answer_each[Q](
    lines: BinaryIO, out: BinaryIO, shape: type[Q], answer: Callable[[Q], object]
) -> int:
    for line in _bounded(lines):
        try:
            if line is None:
                raise BadInput(f"A line is at most {LONGEST_LINE >> 20} MiB long.")
            reply = answer(_decode(line, shape))
        except BAD as error:
            reply = {"error": _explain(error)}
        out.write(msgspec.json.encode(reply) + b"\n")
        out.flush()
    return 0


def _bounded(lines: BinaryIO) -> Iterator[bytes | None]:
    """The lines that are not blank, with None for each that is too long to hold."""
    while line := lines.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE:
            while line and not line.endswith(b"\n"):
                line = lines.readline(LONGEST_LINE)
            yield None
        elif line.strip():
            yield line


def _decode[T](data: bytes, shape: type[T]) -> T:
    return msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8).decode(), type=shape)


def _explain(error: Exception) -> str:
    match error:
        case RecursionError():
            return "The JSON is nested too deeply."
        case UnicodeDecodeError():
            return "The text is not UTF-8."
        case OSError():
            return error.strerror or str(error)
    return str(error)
