import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from games.rooms import codes, door
from games.rooms.models import Room
from tests.accounts.callers import call, refusal
from tests.games.rooms.parties import Party, guest

NOWHERE = "00000000"
YEAR_S = 365 * 24 * 60 * 60
OWN_MISSES, SHARED_MISSES = 20, 100


def misses(caller, count):
    return [call("POST", f"rooms/{NOWHERE}/join", caller).status_code for _ in range(count)]


@pytest.mark.parametrize(
    "typed",
    [
        "A01C258V",
        " a01c-258v\n",
        "AOIC ZSBU",
        "aolc – 258v",
        "\u200fA٠١C٢٥٨V\u200e",
        "A۰۱C۲۵۸V",
        "Ａ０１Ｃ２５８Ｖ",
        "http://192.0.2.7:8000/r/A01C258V",
        "Come and play: https://example.org/r/a01c%20258v/?fbclid=Iw0#top see you",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert codes.parse(typed) == "A01C258V"


@given(st.text())
def test_any_text_is_a_code_or_nothing(typed):
    code = codes.parse(typed)
    assert code is None or codes.parse(codes.spaced(code)) == code


@pytest.mark.parametrize("typed", ["", "A01C258", "A01C258VV", "A01C258ك", "/r/"])
def test_what_cannot_be_a_code_is_none(typed):
    assert codes.parse(typed) is None


def test_new_codes_use_the_whole_alphabet_and_no_look_alikes():
    used = set("".join(codes.new() for _ in range(500)))
    assert used == set(codes.ALPHABET)
    assert not used & set(map(chr, codes.LOOK_ALIKES))


def test_an_address_would_guess_for_years_to_hit_one_of_ten_thousand_rooms():
    guesses = len(codes.ALPHABET) ** codes.LENGTH / 10_000
    assert guesses / door.MISSES[1].rate > 3 * YEAR_S


def test_the_api_reads_a_code_as_loosely(db):
    typed = codes.spaced(Party().code).lower()
    assert call("POST", f"rooms/{typed}/join", guest()).json()["seat"] == 1


def test_one_persons_misses_stop_them_and_not_their_cafe(db, clock):
    party, clumsy = Party(), guest()
    assert misses(clumsy, 150) == [404] * OWN_MISSES + [429] * (150 - OWN_MISSES)
    answer = party.post("join", clumsy)
    assert (refusal(answer), answer["Retry-After"]) == ((429, "throttled"), "10")
    assert party.post("join", guest()).status_code == 200
    clock.now += 10
    assert party.post("join", clumsy).status_code == 200


def test_new_identities_do_not_lift_the_limit_of_an_address(db, clock):
    party = Party()
    answers = [status for _ in range(6) for status in misses(guest(), OWN_MISSES)]
    assert answers.count(404) == SHARED_MISSES
    for verb in ("join", "leave", "start"):
        assert refusal(party.post(verb, guest())) == (429, "throttled")
    for path in (f"/r/{party.code}", f"/r/{party.code}/settings", f"/r/{NOWHERE}"):
        assert Client().get(path).status_code == 429
    assert Client(REMOTE_ADDR="192.0.2.9").get(f"/r/{party.code}").status_code == 200
    assert party.post("bots", seat=3, level="regular").status_code == 200
    clock.now += 2
    assert [party.post("join", guest()).status_code for _ in range(2)] == [200, 200]


def test_a_visitor_behind_a_guessing_program_gets_in_with_one_tap(db, client):
    party = Party()
    for _ in range(OWN_MISSES):
        Client().get(f"/r/{NOWHERE}")
    assert f'value="{party.code}"' in client.get(f"/r/{party.code}").text
    assert client.post("/join", {"code": party.code}).url == f"/r/{party.code}"


def test_opening_rooms_is_limited(db):
    host = guest()
    answers = [call("POST", "rooms", host, rules="erbil", seats=2) for _ in range(101)]
    assert (refusal(answers[-1]), Room.objects.count()) == ((429, "throttled"), 100)
