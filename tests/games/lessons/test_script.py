"""Every step of every lesson, held to the engine as a table runs it."""

from collections import Counter

import pytest

from games.engine.notation import read_melds
from games.engine.pieces import words
from games.engine.refusal import Caution, Refusal
from games.engine.sitting import Entry, Settings, Sitting
from games.lessons import rehearsal, telling
from games.lessons.courses import LESSONS, TILES, lesson_for
from games.lessons.script import parted
from games.rules import RULES

CHAPTERS = {
    f"{key}/{chapter.key}": (lesson, chapter)
    for key, lesson in LESSONS.items()
    for chapter in lesson.chapters
}
# About what the coach's panel shows on a phone without scrolling.
LONGEST_STEP = 135
# What each chapter's sentences claim, step by step, of the view in which they are read.
CLAIMS = {
    "erbil/tiles": {2: {"cap": "Y5"}, 3: {"joker": "Y4"}, 5: {"count": 15}, 6: {"turn": 1}},
    "erbil/turn": {3: {"top": "B7"}, 4: {"opened": 84}},
    "erbil/opening": {0: {"bar": 81}, 3: {"short": 27}, 5: {"opened": 81}},
    "erbil/bar": {0: {"bar": 61}, 4: {"bar": 85}, 7: {"opened": 87}},
    "erbil/stealing": {2: {"jokers": 1}},
    "erbil/sneaky": {0: {"bar": 81}, 3: {"ending": "sneaky", "total": 200}},
    "erbil/konkan": {
        3: {"warned": True, "konkan": False},
        4: {"konkan": True},
        8: {"locks": 1, "closed": ["high"]},
        10: {"ending": "konkan", "points": [0, 19, 0, 200]},
    },
    "erbil/picks": {
        1: {"warned": False},
        6: {"warned": True, "picks": 1},
        9: {"ending": "normal", "picks": 2, "eliminated": False},
    },
    "erbil/elimination": {
        1: {"short": 27, "bar": 81},
        2: {"warned": True},
        3: {"eliminated": True, "count": 14},
        4: {"turn": 1, "top": "K11"},
    },
    "erbil/scoring": {2: {"left": "R3 K11", "points": [0, 13, 0, 100], "total": 113}},
    "konkan/basics": {2: {"bar": 51}, 3: {"opened": 54}, 5: {"limit": 100}},
    "hand/basics": {1: {"bar": 51}, 4: {"ending": "hand", "points": [-60, 200]}},
    "conquian/basics": {4: {"top": "6c"}, 7: {"top": "12o"}, 8: {"goal": 11}},
    "chinchon/basics": {6: {"mine": 2}, 7: {"limit": 100}},
}


def dealt(lesson, chapter, secret=b"0"):
    seats = ["player:1", *["bot:regular"] * (len(chapter.seats) - 1)]
    settings = Settings(
        rules=lesson.key, version=1, seats=seats, clock={}, position=chapter.position
    )
    sitting = Sitting(lesson.rules, settings, secret)
    sitting.apply(Entry(0, None, "table", "deal"))
    return sitting


def reached(name, number):
    """The table as it is when that step is read."""
    lesson, chapter = CHAPTERS[name]
    sitting = dealt(lesson, chapter)
    for move in (move for step in chapter.steps[:number] for move in step.played):
        sitting.apply(Entry(0, sitting.match.round.turn, "player", move))
    return sitting


def refusal(sitting, move):
    with pytest.raises(Refusal) as caught:
        sitting.apply(Entry(0, 0, "player", move), careful=True)
    return caught.value


@pytest.mark.parametrize("name", CHAPTERS)
@pytest.mark.parametrize("secret", [b"1", b"2", b"3"])
def test_a_chapter_plays_to_its_end_whatever_the_shuffle(name, secret):
    lesson, chapter = CHAPTERS[name]
    sitting = dealt(lesson, chapter, secret)
    for step, told in zip(chapter.steps, telling.steps(lesson, chapter), strict=True):
        view = sitting.match.view(0)
        assert sitting.seq(0) == told["seq"]
        assert rehearsal.beat_at(lesson, chapter, told["seq"], view)
        assert 0 < len(told["text"] + told["how"]) <= LONGEST_STEP
        assert not Counter(" ".join(told["groups"]).split()) - Counter(view["hand"].split())
        if step.refused:
            refused = refusal(sitting, step.move)
            assert refused.code == step.refused
            assert not isinstance(refused, Caution)
        for move in step.played:
            seat = sitting.match.round.turn
            assert (seat == 0) == (told["kind"] == "play")
            assert sitting.seq(0) <= told["until"]
            sitting.apply(Entry(0, seat, "bot" if seat else "player", move))
    assert told["kind"] == "read"
    # A match that ended by itself would be counted.
    assert not sitting.over


@pytest.mark.parametrize("name", CLAIMS)
def test_what_a_chapter_says_is_so(name):
    lesson, chapter = CHAPTERS[name]
    for number, claims in CLAIMS[name].items():
        sitting = reached(name, number)
        view = sitting.match.view(0)
        found = {
            **(view["seats"][0] if "seats" in view else {}),
            **(view["melds"][0] if view["melds"] else {}),
            **(view["sheet"][0] if view["sheet"] else {}),
            **rehearsal.facts(view),
            "turn": view["turn"],
            "count": len(view["hand"].split()),
            "jokers": view["hand"].count("*"),
            "top": view["discards"].split(" ")[-1],
            "warned": rehearsal.beats(lesson, chapter)[sitting.seq(0)].warned,
        }
        assert {key: found[key] for key in claims} == claims, number


@pytest.mark.parametrize("name", CHAPTERS)
def test_pictured_melds_are_melds_and_openings_are_what_was_laid(name):
    lesson, chapter = CHAPTERS[name]
    terms = lesson.rules.melding("Y5")

    def value(meld):
        return terms.value(terms.read(*read_melds(words(meld), terms.deck)))

    for step in chapter.steps:
        for kind in {"low", "high", "dead", "set", "run"}.intersection(step.about):
            assert value(step.about[kind])
    for seat in chapter.seats:
        assert not seat.laid or sum(map(value, parted(seat.laid))) == seat.opened


def test_the_mistakes_that_are_only_told_of_cost_what_is_said():
    for number, move in ((1, "discard K3"), (5, "add 1 K12")):
        assert refusal(reached("erbil/mistakes", number), move).code == "would_start_konkan"
    picked_twice = reached("erbil/picks", 7)
    assert refusal(picked_twice, "discard Y1").code == "would_eliminate"
    terms = TILES.rules.melding("Y5")
    assert not terms.fits(terms.read(*read_melds(words("R6 K6 B6 *"), terms.deck))).swaps


def test_a_variant_is_taught_by_its_family():
    taught = {key: lesson_for(key).key for key in RULES}
    assert taught["turbo"] == taught["sulaymaniyah"] == "erbil"
    assert taught["hand-saudi"] == "hand"
    assert set(taught.values()) == set(LESSONS)
    assert lesson_for("chess") is None
