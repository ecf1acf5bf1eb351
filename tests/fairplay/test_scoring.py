"""What a match says of each seat."""

import random
import subprocess
import sys

import pytest

from fairplay.scoring import hidden
from fairplay.scoring.detectors import SCORE_BAR
from fairplay.scoring.marks import Mark
from fairplay.scoring.odds import standard_score
from fairplay.scoring.traits import Choice
from fairplay.scoring.watching import watch_round
from games.rules import RULES
from tests.bench.cheats_players import Expert, SharingCounting, Stalling, Style
from tests.fairplay.matches import feeder, log_of
from tests.support.playouts import play_out, sitting, with_other_secrets


def marks_of(log, seed=0, **settings):
    at = sitting(seed, **settings)
    marks = [Mark() for _ in at.status]
    while not at.over:
        watch_round(at, log, marks)
    return marks


def styled(styles, rounds, seed=0):
    how = {"rules": "quick", "options": {"rounds": rounds}}
    return marks_of(log_of(sitting(seed, **how), styles, seed), seed, **how)


def over_matches(styles, count):
    by_seat = zip(*(styled(styles, 12, seed) for seed in range(count)), strict=True)
    return [
        [
            standard_score([each for mark in marks for each in getattr(mark, kind)])
            for kind in ("feeding", "sharing")
        ]
        for marks in by_seat
    ]


def test_a_feeder_stands_out_and_the_one_who_is_fed_does_not():
    (feeding, sharing), *others = over_matches([feeder, Style, Style, Style], 3)
    assert feeding > SCORE_BAR
    assert max(sharing, *map(max, others)) < 2.5


def test_partners_who_share_stand_out_and_their_opponents_do_not():
    one, two, three, four = over_matches([SharingCounting, Style] * 2, 4)
    assert one[1] == three[1] > SCORE_BAR
    assert max(one[0], three[0], *two, *four) < 2.5


def test_the_expert_agrees_with_itself_and_a_staller_lapses():
    expert, regular, _, staller = styled([Expert, Style, Style, Stalling], 7)
    assert expert.agreed == expert.hard > 3
    assert regular.agreed == expert.lapses == 0 < regular.hard
    assert staller.lapses > regular.lapses
    assert staller.moments["throwing"].better.startswith(("meld", "finish"))
    assert (expert.won, expert.lost) == (staller.lost, staller.won)


@pytest.mark.parametrize("key", ["sulaymaniyah", "konkan", "hand-partners", "chinchon", "conquian"])
def test_any_game_is_scored_however_wildly_it_was_played(key):
    how = {"rules": key, "seats": max(RULES[key].seat_counts)}
    at = sitting(**how)
    log = play_out(at, seed=0)
    marks = marks_of(log, **how)
    assert any(any(mark.feeding) for mark in marks)
    for seat, mark in enumerate(marks):
        assert len(mark.feeding) == len(mark.sharing) == len(at.match.sheet)
        for moment in mark.moments.values():
            entry = log[moment.entry - 1]
            assert (entry.seat, entry.text) == (seat, f"discard {moment.thrown}")


def test_every_game_has_its_forecasts():
    assert {rules.layout for rules in RULES.values()} <= hidden.fitted().keys()


def test_the_forecasts_know_nothing_of_the_hidden_hands():
    how, chance, differed = {"options": {"rounds": 1}, "rules": "quick"}, random.Random(0), 0
    at = sitting(**how)
    for entry in play_out(sitting(**how), seed=0, wildness=0):
        if entry.text.startswith("discard"):
            sides = []
            for match in (at.match, with_other_secrets(at, entry.seat, chance).match):
                choice = Choice(match.rules, match.round, match.view(entry.seat))
                truths, forecasts = zip(
                    *hidden.secrets_of(choice, match.round).values(), strict=True
                )
                sides.append(((choice.rows, forecasts), truths))
            assert sides[0][0] == sides[1][0]
            differed += sides[0][1] != sides[1][1]
        at.apply(entry)
    assert differed > 5


def test_what_a_stand_in_played_is_not_held_against_the_player():
    how = {"options": {"rounds": 1}, "rules": "quick"}
    log = play_out(sitting(**how), seed=0, wildness=0)
    by_a_bot = [type(e)(e.ms, 0, "bot", e.text) if e.seat == 0 else e for e in log]
    absent, there, *_ = marks_of(by_a_bot, **how)
    assert (absent.throws, absent.times, absent.moments, any(absent.feeding)) == (0, [], {}, False)
    assert there.throws == len(there.times) > 0


def test_scoring_needs_no_django():
    modules = "fairplay.scoring.watching, fairplay.scoring.evidence"
    check = f"import sys, {modules}; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
