"""From a finished match to a case on the desk."""

import pytest
from django.urls import reverse

from accounts.models import Player, Role
from fairplay import histories, services, tasks
from fairplay.models import Scored, Scoring
from fairplay.scoring.detectors import WINDOW
from games.tables.models import Result, Table
from games.tables.records import record_of
from home.data import deletion
from moderation.models import Case, Sanction
from tests.accounts.callers import new_players, staff
from tests.fairplay.matches import catch_up, feeder, mark, played, remember
from tests.games.stats.matches import close
from tests.matchmaking.matches import at_once
from tests.moderation.desk import act, browsing, look
from tests.support.tables import start_duplicate

pytestmark = pytest.mark.django_db

FED = mark(feeding=[1.0] * 8)


@pytest.fixture
def four():
    return new_players(4)


def marks(player):
    return [line.mark for _, line in histories.of(player.pk)]


def test_a_feeder_gets_a_case_with_evidence_and_no_sanction(four):
    tables = [played(four, feeder, seed, rounds=12).id for seed in range(3)]
    catch_up()

    case = Case.objects.get()
    assert (case.subject, case.kind, case.others) == (four[0], "feeding", [four[1].pk])
    assert case.tables == tables
    assert not Sanction.objects.exists()
    assert not any(player.is_unranked for player in Player.objects.all())
    moderator, first = staff(Role.MODERATOR), case.evidence["moments"][0]
    page = browsing(moderator).get(reverse("admin:case", args=[case.pk])).text
    assert "May be feeding the next seat" in page
    assert f"/t/{first['table']}/replay?at={first['moment']['entry'] - 1}&amp;seat=all" in page
    assert page.count("<circle") >= len(tables)
    assert str(case.evidence["figures"]["score"]) in str(look(moderator, f"cases/{case.pk}"))


def test_slices_add_up_to_the_whole(monkeypatch):
    whole, sliced = new_players(4), new_players(4)
    played(whole, rounds=3)
    monkeypatch.setattr(services, "SLICE_S", 60)
    assert services.advance()
    assert not Scoring.objects.exists()

    played(sliced, rounds=3)
    monkeypatch.setattr(services, "SLICE_S", 0)
    assert services.advance()
    assert (Scoring.objects.get().entries > 0, marks(sliced[0])) == (True, [])
    catch_up()
    assert list(map(marks, sliced)) == list(map(marks, whole))


def test_a_beat_is_followed_by_a_few_more_slices_and_only_while_there_is_work(
    four, monkeypatch, django_assert_num_queries
):
    sent = []
    monkeypatch.setattr(tasks.score, "apply_async", lambda args, **how: sent.append((args, how)))
    monkeypatch.setattr(services, "SLICE_S", 0)
    with django_assert_num_queries(2):
        tasks.score()
    played(four, rounds=2)
    tasks.score()
    tasks.score(0)
    assert sent == [((tasks.MORE_SLICES - 1,), {"queue": "bots", "expires": 1})]


def test_only_matches_that_counted_are_scored(four):
    played(four, stakes=False)
    Result.objects.filter(table=played(four)).update(aborted=True)
    catch_up()
    assert not Scored.objects.exists()


def test_a_duplicate_table_waits_for_its_twin():
    here, _ = start_duplicate(
        mode="tournament", rules="quick", players=[new_players(4), new_players(4)], stakes=True
    )
    close(here, totals=[0, 0], winners=[], sides=[0, 1, 0, 1])
    assert not services.advance()
    assert Scoring.objects.get().entries == 0


def test_a_broken_match_holds_up_no_other_and_is_tried_again_after_a_restart(four, caplog):
    broken = Table.objects.get(pk=played(four).pk)
    Table.objects.filter(pk=broken.pk).update(record=b"not a record")
    whole = played(four)
    catch_up()
    assert "set aside" in caplog.text
    assert set(Scored.objects.values_list("table", flat=True)) == {whole.id}
    broken.save()
    services._set_aside.clear()
    catch_up()
    assert set(Scored.objects.values_list("table", flat=True)) == {whole.id, broken.id}


def test_bots_and_deleted_players_have_no_history(four):
    played([four[0], "regular", four[2], four[3]])
    deletion.delete(four[2].pk)
    catch_up()
    [(_, line)] = histories.of(four[0].pk)
    assert (line.partner, line.next, line.opponents) == (None, None, [four[3].pk])
    deletion.delete(four[0].pk)
    assert Scored.objects.get().player == four[3]


def test_only_recent_matches_are_kept(four):
    remember(four, [mark(throws=n) for n in range(WINDOW + 2)])
    assert [each.throws for each in marks(four[0])] == list(range(2, WINDOW + 2))


def test_what_staff_have_judged_opens_no_second_case(four):
    remember(four, [FED] * 3)
    for _ in range(2):
        histories.judge(four[0].pk)
    path = f"cases/{Case.objects.get().pk}/resolve"
    assert act(staff(Role.MODERATOR), path, outcome="dismissed").status_code < 300
    played(four)
    catch_up()
    assert not Case.objects.filter(closed_at=None).exists()

    later = [played(four, feeder, seed, rounds=12).id for seed in range(3)]
    catch_up()
    assert Case.objects.get(closed_at=None).tables[1:] == later


@pytest.mark.django_db(transaction=True)
def test_workers_at_once_score_a_match_once(four):
    remember(four, [FED] * 4)
    table = played(four, rounds=2)
    at_once(catch_up, catch_up, catch_up)
    catch_up()
    assert Scored.objects.filter(table=table).count() == 4
    assert len(marks(four[1])[0].feeding) == len(record_of(Table.objects.get(pk=table.pk)).sheet)
    assert Case.objects.get().subject == four[0]
