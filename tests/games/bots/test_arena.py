import json
import os
import subprocess
import sys

import pytest

from games.bots import LEVELS
from games.bots.arena import arena, interval

COMMAND = {"key": "conquian", "bots": "expert,beginner", "matches": 12, "seed": 1}
WITHOUT_DJANGO = (
    "import sys; sys.modules['django'] = None; from chaikhana.cli import main; sys.exit(main())"
)


def run(**changes):
    return arena(**COMMAND | {"seats": None, "options": "{}", "as_json": True} | changes)


@pytest.fixture
def result(capsys):
    def of(**changes):
        assert run(**changes) == 0
        return json.loads(capsys.readouterr().out)

    return of


def test_the_json_accounts_for_every_match(result):
    answer = result(options='{"wins": 2}')
    low, high = answer["interval"]
    assert (answer["rules"], answer["bots"]) == ("conquian", ["expert", "beginner"])
    assert sum(answer["wins"]) + answer["draws"] == answer["matches"] == 12
    assert low <= answer["share"] == round(answer["wins"][0] / 12, 4) <= high
    assert answer["rounds"] - answer["void_rounds"] >= 2 * sum(answer["wins"])


def test_without_json_it_answers_in_a_sentence(capsys):
    assert run(as_json=False) == 0
    assert capsys.readouterr().out.startswith("expert won ")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("key", "seats"), [("conquian", 2), ("chinchon", 3)])
def test_on_mirrored_deals_a_level_is_even_with_itself(result, key, seats, level):
    one, other = result(key=key, seats=seats, bots=f"{level},{level}", matches=4)["wins"]
    assert one == other > 0


def test_the_seed_decides_the_answer(result):
    assert result(seed=5) == result(seed=5) != result(seed=6)


def test_the_interval_is_wilsons():
    assert interval(50, 100) == [0.4038, 0.5962]
    assert interval(0, 10) == [0, 0.2775]


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"key": "poker"}, "poker"),
        ({"bots": "expert"}, "--bots"),
        ({"bots": "expert,wizard"}, "--bots"),
        ({"matches": 0}, "--matches"),
        ({"seats": 9}, "seats"),
        ({"options": "[]"}, "--options"),
        ({"options": "{"}, "--options"),
        ({"options": '{"wins": 4}'}, "wins"),
    ],
)
def test_a_bad_argument_gets_one_clear_line(capsys, changes, named):
    assert run(**changes) == 2
    out, error = capsys.readouterr()
    (line,) = error.splitlines()
    assert named in line
    assert not out


@pytest.mark.parametrize("key", ["chinchon", "conquian"])
def test_the_command_needs_no_django_and_no_hash_order(key):
    arguments = f"arena --rules {key} --bots expert,beginner --matches 4 --json".split()
    one, other = (
        subprocess.run(
            [sys.executable, "-c", WITHOUT_DJANGO, *arguments],
            env=os.environ | {"PYTHONHASHSEED": order},
            capture_output=True,
            check=True,
        ).stdout
        for order in "12"
    )
    assert json.loads(one)["matches"] == 4
    assert one == other
