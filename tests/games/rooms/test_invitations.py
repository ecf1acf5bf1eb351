from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Player
from games.rooms import personal
from games.rooms.models import Invitation, Room
from games.tables import seating
from social import barriers
from tests.accounts.callers import call, refusal
from tests.games.rooms.parties import Party, guest
from tests.matchmaking.matches import at_once
from tests.social.company import browser_of, friends_for

pytestmark = pytest.mark.django_db


def invite(party, friend, caller=None, method="PUT"):
    return call(method, f"rooms/{party.code}/invitations/{friend.name}", caller or party.host)


def invitations(player):
    notices = call("GET", "notices", player).json()["notices"]
    return [each["url"] for each in notices if each["kind"] == "rooms.invitation"]


def test_three_friends_are_invited_and_a_place_frees_as_each_answers():
    party = Party()
    comer, decliner, sleeper, *later = friends_for(party.host, 6)
    for friend in (comer, comer, decliner, sleeper):
        answer = invite(party, friend).json()
    assert answer == {"invited": [comer.name, decliner.name, sleeper.name], "most": 3}
    assert invitations(comer) == [f"/r/{party.code}"]
    assert refusal(invite(party, later[0])) == (409, "too_many")

    party.post("join", comer)
    assert invite(party, decliner, decliner, "DELETE").status_code == 204
    Invitation.objects.update(expires_at=timezone.now())
    assert invitations(comer) == invitations(decliner) == []
    assert [invite(party, each).status_code for each in later] == [200] * 3


def test_only_those_inside_invite_and_only_friends_who_could_come():
    party, outsider = Party(2, seats=2), guest()
    (friend,), (theirs,) = friends_for(party.host, 1), friends_for(outsider, 1)
    assert refusal(invite(party, outsider)) == (403, "not_friends")
    for method in ("PUT", "DELETE"):
        assert refusal(invite(party, theirs, outsider, method)) == (403, "not_in_room")
    assert refusal(call("GET", f"rooms/{party.code}/invitations", outsider)) == (403, "not_in_room")
    assert refusal(invite(party, friend)) == (409, "room_full")
    party.post("leave", party.people[1])
    party.post("join", friend)
    party.post("remove", occupant=party.id_at(1))
    assert refusal(invite(party, friend)) == (403, "removed")


def test_invitations_are_limited():
    party = Party()
    (friend,) = friends_for(party.host, 1)
    for _ in range(20):
        assert invite(party, friend).status_code == 200
        invite(party, friend, method="DELETE")
    assert refusal(invite(party, friend)) == (429, "throttled")


def test_to_the_blocked_the_hosts_room_is_like_one_that_has_expired():
    party = Party()
    (pest,) = friends_for(party.host, 1)
    invite(party, pest)
    barriers.block(party.host, pest)
    assert invitations(pest) == []
    assert refusal(invite(party, pest)) == (403, "not_friends")
    for method, path in (("GET", ""), ("POST", "/join")):
        answers = [call(method, f"rooms/{code}{path}", pest) for code in (party.code, "00000000")]
        assert answers[0].status_code == 404
        assert answers[0].json() == answers[1].json()
    assert browser_of(pest).post(f"/r/{party.code}").status_code == 404
    assert party.post("join", guest()).status_code == 200


def test_the_friends_page_opens_one_room_for_several_invitations():
    host = guest()
    page, two = browser_of(host), friends_for(host, 2)
    assert page.post("/rooms/invite", {"friend": guest().name}).url == "/friends"
    assert not Room.objects.exists()
    urls = [page.post("/rooms/invite", {"friend": each.name}).url for each in two]
    assert urls == [f"/r/{Room.objects.get().code}"] * 2 == [*map(min, map(invitations, two))]


def test_no_match_starts_in_drain_mode_or_with_a_banned_player():
    party = Party(2)
    seating.set_draining(True)
    assert refusal(party.post("start", bots="regular")) == (503, "draining")
    seating.set_draining(False)
    ban = timezone.now() + timedelta(days=1)
    Player.objects.filter(pk=party.people[1].pk).update(banned_until=ban)
    answer = party.post("start", bots="regular")
    assert refusal(answer) == (409, "barred")
    assert party.people[1].name in answer.json()["message"]
    assert party.seated() == [*party.people, None, None]
    party.post("remove", occupant=party.id_at(1))
    assert party.start(bots="regular").live


def test_a_deleted_host_hands_the_room_over():
    party = Party(2)
    assert personal.export(party.host)["rooms"] == [
        {"room": party.code, "seat": 0, "hosting": True}
    ]
    personal.erase(party.host)
    assert party.hosted_by() == party.people[1]


@pytest.mark.django_db(transaction=True)
def test_invitations_sent_at_once_stop_at_three():
    party = Party()
    answers = at_once(*(partial(invite, party, each) for each in friends_for(party.host, 5)))
    assert sorted(each.status_code for each in answers) == [200] * 3 + [409] * 2
