import io
import json
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from games.engine import record
from games.rules import RULES, commands, find
from tests.support import playouts

POSITION = {"hands": ["K10 R3 R4", None, None, None], "cap": "Y5"}
STORED = sorted(Path(__file__).with_name("records").glob("*.json"))


def answers(command, *lines):
    given = b"".join((x if isinstance(x, bytes) else json.dumps(x).encode()) + b"\n" for x in lines)
    out = io.BytesIO()
    assert command(io.BytesIO(given), out) == 0
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_the_referee_plays_from_a_position():
    position = POSITION | {
        "stock": "B1",
        "discards": "R12",
        "melds": [{"seat": 1, "pieces": "K7 * K9"}],
        "seats": [{"opened": 81}, {"opened": 84}, {}, {}],
    }
    moves = ["draw", "add 1 K10", "discard B1", "discard B1", "draw"]
    (answer,) = answers(commands.referee, {"rules": "Erbil", "position": position, "moves": moves})
    assert (answer["played"], answer["refusal"]["code"]) == (3, "draw_first")
    assert [answer[key] for key in ("points", "totals", "next", "winners")] == [None] * 4
    assert answer["position"]["hands"][0] == "R3 R4"
    assert answer["position"]["melds"] == [{"seat": 1, "pieces": "K7 * K9 K10"}]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cap": "*"}, "`cap`"),
        ({"hands": ["R1 R1 R1", None]}, "R1 is written 3 times"),
        ({"hands": ["Y5 Y5", None]}, "Y5 is written 2 times"),
        ({"hands": ["Y4", None]}, "Joker face"),
        ({"hands": [None] * 3}, "2 or 4, not 3"),
        ({"hands": ["Q1", None]}, 'no tile "q1"'),
        ({"turn": 4}, "`turn`"),
        ({"phase": "wait"}, "`phase`"),
        ({"seats": [{}]}, "`seats`"),
        ({"totals": [0]}, "`totals`"),
        ({"stok": ""}, "stok"),
        ({"melds": [{"seat": 0, "pieces": "R1 K2 B3"}]}, "one colour"),
        ({"melds": [{"seat": 0, "pieces": ""}]}, "`melds`"),
        ({"progress": {"taken": "B9"}}, "taken piece"),
        ({"hands": ["", None], "phase": "play"}, "at least one piece"),
    ],
)
def test_an_impossible_position_is_named(change, message):
    (answer,) = answers(commands.referee, {"rules": "erbil", "position": POSITION | change})
    assert message in answer["error"]


@pytest.mark.parametrize(
    "bad",
    [
        b"{",
        b"[]",
        b"\xff\xfe",
        b'{"rules": "erbil", "hand": "", "options": {"a":' + b"[" * 100_000,
        b" " * (3 << 20) + b"{}",
        {"rules": "chess", "hand": ""},
        {"rules": "erbil", "hand": "R1"},
        {"rules": "erbil", "cap": "Y5", "hand": "* * *"},
        {"rules": "erbil", "cap": "Y5", "hand": "R1 " * 31},
        {"rules": "erbil", "cap": "Y5", "hand": "R1", "options": {"wild": True}},
    ],
    ids=range(10),
)
def test_a_bad_line_gets_an_error_and_the_next_is_read(bad):
    good = b'\xef\xbb\xbf{"rules": "erbil", "cap": "y5", "hand": "r9 K9 Y9 B2"}\r'
    first, second = answers(commands.solve, bad, b"", good)
    assert list(first) == ["error"]
    assert second == {"melds": ["R9 K9 Y9"], "rest": "B2", "melded": 27, "deadwood": 2}


def test_solve_keeps_no_tile_back_and_splits_a_long_run():
    hand = "R1 R2 R3 R4 R5 R6 *"
    (answer,) = answers(commands.solve, {"rules": "quick", "cap": "Y5", "hand": hand})
    assert (len(answer["melds"]), answer["rest"], answer["melded"]) == (2, "", 37)


def test_each_answer_is_flushed_at_once_and_no_django_is_loaded():
    program = (
        "import sys; from chaikhana.cli import main; sys.modules['django'] = None; "
        "sys.argv[1:] = ['solve']; main()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as solver:
        print('{"rules": "erbil", "cap": "Y5", "hand": "B2"}', file=solver.stdin, flush=True)
        assert json.loads(solver.stdout.readline())["deadwood"] == 2


@pytest.fixture(scope="module")
def played():
    log = playouts.play_out(playouts.sitting(1, rules="turbo"), 1, wildness=0)
    written = record.write(find, playouts.settings("turbo"), playouts.secret(1), log)
    return msgspec.json.encode(written)


def set_at(document, path, value):
    for key in path[:-1]:
        document = document[key]
    document[path[-1]] = value


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["secret"], "00" * 32, "commitment"),
        (["secret"], "xyz", "hexadecimal"),
        (["settings", "seats", 0], "player:9", "commitment"),
        (["entropy", 0], "ab", "`entropy[0]`"),
        (["deals", 1, 0], "R1", "`deals[1]`"),
        (["shuffles", 0, "after"], "R1", "`shuffles[0]`"),
        (["log", 1, 3], "draw", "Log entry 2"),
        (["log", 1, 1], 9, "no seat 9"),
        (["log"], [], "stops before"),
        (["sheet", 0, "points", 0], 1, "`sheet[0]`"),
        (["totals", 0], 1, "`totals[0]`"),
        (["winners"], [], "`winners`"),
        (["format"], 99, "format"),
    ],
)
def test_verify_names_the_first_thing_wrong(played, path, value, message, tmp_path, capsys):
    file, document = tmp_path / "record.json", json.loads(played)
    file.write_bytes(played)
    assert commands.verify(file) == 0
    set_at(document, path, value)
    file.write_text(json.dumps(document))
    assert commands.verify(file) == 1
    assert message in capsys.readouterr().err


def test_verify_explains_a_missing_file(tmp_path, capsys):
    assert commands.verify(tmp_path / "none.json") == 1
    assert "No such file" in capsys.readouterr().err


def test_stored_records_of_every_released_version_verify():
    assert {f"{key}-{rules.version}" for key, rules in RULES.items()} <= {p.stem for p in STORED}
    assert [commands.verify(path) for path in STORED] == [0] * len(STORED)
