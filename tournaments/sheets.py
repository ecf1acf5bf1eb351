"""CSV, as spreadsheets save it and as they open it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import charset_normalizer
from django.utils.translation import gettext as _

from accounts import names
from accounts.api import Problem
from accounts.text import plain

# What spreadsheets write for English, Spanish, Arabic and Kurdish.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1256"]
DELIMITERS = ",;\t|"
MOST_TITLE_ROWS = 20
TEAM = "team|team name|side|equipo|nombre del equipo|فريق|الفريق|اسم الفريق|تیم|ناوی تیم"
PLAYER = "player|player name|username|partner|jugador|jugadora|compañero|لاعب|اللاعب|شريك|یاریزان"
# The team's, if there are enough columns of players besides.
EITHER = "name|nombre|اسم|الاسم|ناو"
# What a spreadsheet would take for a formula, a number, a date or a truth value.
NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*?\W*\d", re.I
)
# Where a spreadsheet that expects another delimiter would begin a cell with a formula.
INNER_FORMULA = re.compile(r"([,;])(?=[\s\"]*[=+\-@])")


class Row(NamedTuple):
    # As the spreadsheet numbers it.
    number: int
    team: str
    players: list[str]
    # Cells under no heading, which suggest that the row has slipped.
    is_ragged: bool


def read(data: bytes, side_size: int) -> list[Row]:
    """The rows under the headings. Titles, empty rows and other columns are passed over."""
    decoded = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best()
    if decoded is None:
        raise _not_csv()
    text = str(decoded)
    try:
        delimiter, top, headings = max(
            (
                (delimiter, number, list(map(_heading, row)))
                for delimiter in DELIMITERS
                for number, row in enumerate(islice(_rows(text, delimiter), MOST_TITLE_ROWS))
            ),
            key=lambda found: (
                len(_columns(found[2], PLAYER, EITHER, TEAM)),
                -found[1],
                len(found[2]),
            ),
            default=(",", 0, []),
        )
        rows = [list(map(_cell, row)) for row in _rows(text, delimiter)]
    except csv.Error:
        raise _not_csv() from None
    players, teams = _columns(headings, PLAYER), _columns(headings, TEAM, EITHER)
    if len(players) < side_size:
        players, teams = _columns(headings, PLAYER, EITHER), _columns(headings, TEAM)
    if not players:
        message = _("The sheet needs a row of headings, such as: %(headings)s")
        raise unreadable(message % {"headings": ", ".join(usual_headings(side_size))})
    # In a side of four, players 1 and 2 are partners wherever their columns are.
    numbers = {column: re.sub(r"\D", "", rows[top][column]) for column in players}
    if all(numbers.values()):
        players.sort(key=numbers.__getitem__)
    return [
        Row(
            number,
            next(iter(_filled(row, teams)), ""),
            _filled(row, players),
            is_ragged=any(row[len(headings) :]),
        )
        for number, row in enumerate(rows[top + 1 :], top + 2)
        if any(row)
    ]


def usual_headings(side_size: int) -> list[str]:
    players = [f"player {number}" for number in range(1, side_size + 1)]
    return ["team", *players] if side_size > 1 else ["player"]


def write(rows: Iterable[Sequence[object]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    out = io.StringIO()
    texts = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(out).writerows(texts)
    return out.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    cell = INNER_FORMULA.sub(r"\1'", cell)
    return f"'{cell}" if NOT_TEXT.match(cell) else cell


def _rows(text: str, delimiter: str) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _cell(raw: str) -> str:
    """Without the marks that keep a cell text, ours or Excel's."""
    cell = plain(raw)
    if cell.startswith("'") and as_text(cell[1:]) == cell:
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _heading(cell: str) -> str:
    """Its letters alone, so that `Player_1` is `player`."""
    return "".join(filter(str.isalpha, names.fold(cell)))


def _columns(headings: list[str], *kinds: str) -> list[int]:
    known = {_heading(word) for kind in kinds for word in kind.split("|")}
    return [column for column, heading in enumerate(headings) if heading in known]


def _filled(row: list[str], columns: list[int]) -> list[str]:
    return [row[column] for column in columns if column < len(row) and row[column]]


def _not_csv() -> Problem:
    return unreadable(_("That is not a CSV file. Save the sheet as CSV UTF-8."))


def unreadable(message: str) -> Problem:
    return Problem(400, "unreadable", message)
