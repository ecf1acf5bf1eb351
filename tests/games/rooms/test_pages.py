from itertools import product

import pytest

from accounts.models import Player
from games.engine.refusal import BadInput
from games.rooms import forms, links, summary
from games.rooms.models import Room
from games.rooms.terms import Terms
from games.rules import RULES
from games.tables.options import options_of
from tests.games.rooms.parties import Party

pytestmark = pytest.mark.django_db


def possible_terms(key):
    variant, options = RULES[key], options_of(RULES[key])
    for seats, *values in product(variant.seat_counts, *(each.values for each in options)):
        chosen = {o.name: v for o, v in zip(options, values, strict=True) if v != o.default}
        try:
            yield Terms(key, variant(seats, chosen).seats, chosen, variant.clock, True)
        except BadInput:
            continue


@pytest.mark.parametrize("key", RULES)
def test_the_form_can_say_every_setting_and_the_summary_tells_them_apart(key):
    told = {}
    for terms in possible_terms(key):
        assert forms.read(forms.fields(terms)) == terms
        meant = terms.seats, terms.game.rounds, {**terms.options, "rounds": None}
        assert told.setdefault(tuple(summary.sentences(terms)), meant) == meant
    assert len(told) > 1


def test_the_summary_is_in_plain_words():
    terms = Terms("konkan", 4, {"partners": True, "joker_swap": False}, {}, hints=False)
    assert summary.sentences(terms) == [
        "Card Konkan for 4 players, in 2 teams.",
        "Knock-out: a team is out at 202 points.",
        "Open with melds worth 51.",
        "Joker swap: off.",
        "Partners: on. Four play in two teams, which add their scores.",
        "No clock: take your time.",
        "No hints, unless you play bots alone.",
        "Nothing counts for rank or stats.",
    ]


@pytest.mark.parametrize(
    ("asked", "chosen"), [("hand", "hand"), ("turbo", "erbil"), ("?", "erbil")]
)
def test_the_form_offers_the_rules_meant_for_rooms(client, asked, chosen):
    page = client.get("/rooms/new", {"rules": asked}).text
    offered = {key for key in RULES if f'name="rules" value="{key}"' in page}
    assert offered == {key for key in RULES if RULES[key].in_rooms}
    assert f'name="rules" value="{chosen}" checked' in page


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"konkan.seats": "3", "konkan.options.partners": "true"}, "Partners needs 4 seats"),
        ({"konkan.options.rounds": "[["}, "rounds"),
        ({"clock": "custom", "draw": "2"}, "from 5 to 300"),
        ({"rules": "<b>"}, "Choose a game and"),
    ],
)
def test_a_bad_form_is_explained_and_makes_no_guest(client, change, complaint):
    sent = forms.fields(forms.usual_terms("konkan")) | change
    answer = client.post("/rooms/new", sent)
    assert answer.status_code == 400
    assert complaint in answer.text
    assert complaint in client.get("/rooms/summary", sent).text
    assert (Player.objects.count(), Room.objects.count()) == (0, 0)


def test_opening_a_link_takes_no_seat_and_one_tap_does(client):
    party = Party()
    assert party.host.name in client.get(party.url).text
    assert Player.objects.get() == party.host
    for _ in range(2):
        assert client.post(party.url).url == f"/r/{party.code}"
    assert party.seated() == [party.host, Player.objects.latest("pk"), None, None]


def test_a_visitor_who_is_turned_away_is_told_why_and_stays_a_visitor(client):
    party = Party(2, seats=2)
    for typed, status, why in [
        (party.url, 409, "This room is full"),
        ("00000000", 404, "No room has that code"),
        ('"><b>\0', 404, "has 8 letters and digits"),
    ]:
        answer = client.post("/join", {"code": typed})
        assert (answer.status_code, why in answer.text, "<b>" in answer.text) == (
            status,
            True,
            False,
        )
    assert Player.objects.count() == 2


def test_only_the_host_has_the_settings_form(client):
    party = Party(2)
    path, sent = f"/r/{party.code}/settings", forms.fields(forms.usual_terms("hand"))
    for player, rules in [(None, "erbil"), (party.people[1], "erbil"), (party.host, "hand")]:
        if player:
            client.force_login(player)
        assert client.post(path, sent).url == f"/r/{party.code}"
        assert Room.objects.get().rules == rules


@pytest.mark.parametrize(
    ("host", "wifi", "public", "origin"),
    [
        ("localhost:8000", ["192.0.2.7"], [], "http://192.0.2.7:8000"),
        ("[::1]:8000", ["192.0.2.7"], ["https://example.org"], "https://example.org"),
        ("127.0.0.1:8000", [], [], "http://127.0.0.1:8000"),
        ("tea.local:8000", ["192.0.2.7"], [], "http://tea.local:8000"),
    ],
)
def test_the_link_is_one_that_a_phone_can_reach(rf, settings, host, wifi, public, origin):
    settings.ALLOWED_HOSTS = ["*"]
    settings.NETWORK_HOSTS, settings.CSRF_TRUSTED_ORIGINS = wifi, public
    assert links.invitation(rf.get("/", HTTP_HOST=host), "A01C258V") == f"{origin}/r/A01C258V"
