"""One person on several seats or accounts."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player, Role, Visit
from moderation.models import Case
from tests.accounts.callers import new_players, staff
from tests.fairplay.matches import catch_up, mark, played, remember
from tests.moderation.desk import act

pytestmark = pytest.mark.django_db

CAFE, CARRIER = "203.0.113.7", "198.51.100.9"


@pytest.fixture
def four():
    return new_players(4)


def seen(players, device, address=CAFE, days_ago=0):
    then = timezone.now() - timedelta(days=days_ago)
    for player in players:
        Visit.objects.create(player=player, address=address, device=device, seen_at=then)


def after_a_match(four):
    """The open cases: for each subject, why each other account is linked."""
    played(four)
    catch_up()
    return {
        case.subject: {link["player"]: link["why"] for link in case.evidence["links"]}
        for case in Case.objects.filter(kind="accounts", closed_at=None)
    }


def ban(player):
    Player.objects.filter(pk=player.pk).update(banned_until=timezone.now() + timedelta(days=9))


def test_a_shared_address_alone_is_no_evidence(four):
    [banned] = new_players(1)
    ban(banned)
    for address in (CAFE, CARRIER):
        seen([*four, banned], "", address)
        for player in (*four, banned):
            seen([player], f"phone of {player.pk}", address)
    assert [after_a_match(four) for _ in range(3)] == [{}] * 3


def test_two_seats_in_one_browser(four):
    one, two, *_ = four
    seen([one, two], "laptop")
    assert after_a_match(four) == {one: {two.pk: "seats"}, two: {one.pk: "seats"}}
    assert CAFE not in str(list(Case.objects.values()))
    for case in Case.objects.all():
        act(staff(Role.MODERATOR), f"cases/{case.pk}/resolve", outcome="dismissed")
    assert after_a_match(four) == {}


def test_a_case_closed_for_one_account_opens_none_for_the_other(four):
    one, two, *_ = four
    seen([one, two], "laptop")
    closed = {"closed_at": timezone.now(), "outcome": "dismissed"}
    Case.objects.create(subject=one, kind="accounts", others=[two.pk], **closed)
    assert after_a_match(four) == {}


def test_a_phone_that_was_once_lent_counts_only_if_they_often_meet(four):
    one, two, *_ = four
    seen([one], "phone")
    seen([two], "phone", days_ago=5)
    assert after_a_match(four) == after_a_match(four) == {}
    assert after_a_match(four) == {one: {two.pk: "meets"}, two: {one.pk: "meets"}}


def test_a_new_account_on_a_banned_players_phone(four):
    [old] = new_players(1)
    seen([four[0], old], "phone")
    assert after_a_match(four) == {}
    ban(old)
    assert after_a_match(four) == {four[0]: {old.pk: "evades"}}


def test_a_cafes_computer_links_nobody(four):
    [banned] = new_players(1)
    ban(banned)
    seen([*four, banned], "by the window", days_ago=2)
    assert [after_a_match(four) for _ in range(3)] == [{}] * 3


def test_several_accounts_that_travel_on_one_phone(four):
    others = new_players(3)
    for address in (CAFE, CARRIER):
        seen([four[0], *others], "phone", address)
    remember([others[0], *four[1:]], [mark()])
    assert after_a_match(four) == {}
    remember([others[1], *four[1:]], [mark()])
    assert after_a_match(four) == {four[0]: {others[0].pk: "several", others[1].pk: "several"}}
