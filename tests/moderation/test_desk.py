"""Every page and call of the desk: who gets in, and what can be seen there."""

import re
import subprocess
import sys
from base64 import b64encode
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player, Role
from games.tables import services
from games.tables.models import Table
from games.tables.seating import start_table
from moderation import appeals, casework, house, matches, paging
from moderation.desk import calls, lists
from moderation.desk.site import desk
from tests.accounts.callers import new_players, staff
from tests.matchmaking.matches import rated
from tests.moderation.desk import HOUR, audited, browsing, given, look, reported

MARKUP = '<img src=x onerror="alert(1)">'
CSRF = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def furnish(moderator):
    """One of everything, with markup wherever people type."""
    players = subject, reporter, *_ = new_players(4)
    Player.objects.filter(pk=reporter.pk).update(name=f"<img src=x {reporter.pk}>")
    finished = rated(players)
    table = start_table(mode="quick", rules="quick", players=players)
    services.submit(table.pk, lambda replica: replica.entry(None, "table", "deal"))
    case = reported(subject, reporter, text=MARKUP, table=table.pk)
    casework.note(moderator, case.pk, MARKUP)
    sanction = given(moderator, subject, "warning", reason=MARKUP, case=case.pk)
    appeals.lodge(subject, sanction, MARKUP)
    matches.void(moderator, finished.pk, MARKUP)
    line = house.announce(moderator, MARKUP, HOUR)
    ids = {"case": case.pk, "player": subject.pk, "sanction": sanction, "announcement": line.pk}
    return SimpleNamespace(ids=ids | {"table": table.pk}, table=table, subject=subject)


def addresses(routes, prefix, ids):
    found = (prefix + str(route.pattern) for route in routes)
    return [re.sub(r"<\w+:(\w+)_id>", lambda m: str(ids[m[1]]), each) for each in found]


def every_address(ids):
    return addresses(desk.get_urls(), "/desk/", ids) + addresses(calls.calls, "/api/v1/", ids)


def read_all(client, ids):
    """The text of every page and call that can be read, in each of its tabs."""
    tabs = [
        f"{prefix}/{listing.name}?show={tab}"
        for prefix in ("/desk", "/api/v1/desk")
        for listing in lists.LISTINGS
        for tab in list(listing.tabs)[1:]
    ]
    answers = {address: client.get(address) for address in every_address(ids) + tabs}
    assert {answer.status_code for answer in answers.values()} == {200, 405}
    return {at: CSRF.sub("", each.text) for at, each in answers.items() if each.status_code == 200}


def test_only_staff_with_two_factor_get_in(moderator, client):
    ids, before = furnish(moderator).ids, audited()
    without_two_factor = Player.objects.create_user("Careless", roles=[Role.ADMINISTRATOR])
    outsiders = [browsing(each) for each in (*new_players(1), without_two_factor)]
    organiser = browsing(staff(Role.ORGANISER))
    for address in every_address(ids):
        visit = client.get(address)
        assert visit.status_code == 401 or visit.url.startswith("/sign-in?next="), address
        is_dashboard = address in ("/desk/", "/api/v1/desk/dashboard")
        assert organiser.get(address).status_code == (200 if is_dashboard else 403), address
        for outsider in outsiders:
            assert outsider.post(address).status_code == 403, address
    assert "two-factor" in outsiders[1].get("/desk/").text
    assert audited() == before
    for address in ("login/", "password_change/", "autocomplete/", "search/", "mfa/authenticator/"):
        assert browsing(moderator).get(f"/desk/{address}").status_code == 404


def test_the_desk_shows_no_hand_or_secret_and_no_markup(moderator, administrator, monkeypatch):
    made, client = furnish(moderator), browsing(administrator)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)

    def hands():
        with services.opened(made.table.pk) as replica:
            return [replica.view(seat)["hand"] for seat in range(4)]

    dealt, pages = hands(), read_all(client, made.ids)
    everything, secret = "".join(pages.values()), bytes(made.table.secret)
    assert made.table.pk in pages["/desk/tables"]
    for hidden in (secret.hex(), b64encode(secret).decode(), made.subject.password):
        assert hidden not in everything
    html = "".join(text for address, text in pages.items() if address.startswith("/desk"))
    assert "<img src=x" not in html
    assert "&lt;img src=x" in html

    Table.objects.filter(pk=made.table.pk).update(secret=secret[::-1])
    assert all(len(hand) >= 14 and hand not in dealt for hand in hands())
    assert read_all(client, made.ids) == pages


@pytest.mark.parametrize(
    "query",
    ["tables?secret__gt=a", "tables?settings__position__icontains=a", "players?password__gt=a"],
)
def test_a_list_cannot_be_filtered_by_a_column(moderator, query):
    assert browsing(moderator).get(f"/desk/{query}").status_code == 400


def test_nonsense_in_an_address_or_a_form_is_no_error(administrator):
    ids, client = furnish(administrator).ids, browsing(administrator)
    nonsense = dict.fromkeys(("q", "show", "p", "o", "page", "period"), "\x00")
    huge = {"p": 10**30, "page": 10**30, "o": "9.-1", "q": "%_\\"}
    for address in every_address(ids):
        for query in (nonsense, huge):
            assert client.get(address, query).status_code < 500, address
    body = {"reason": "x", "text": "x", "answer": "x", "outcome": "upheld", "days": 1}
    body |= {"kind": "ban", "seconds": 1, "back": "//elsewhere.example"}
    for address in addresses(desk.get_urls(), "/desk/", dict.fromkeys(ids, 10**30)):
        answer = client.post(address, body)
        assert answer.status_code in (404, 405) or answer.url == "/desk/", address


def test_pages_cost_the_same_queries_however_much_they_list(moderator):
    def cost():
        with CaptureQueriesContext(connection) as queries:
            read_all(client, made.ids)
        assert not [q for q in queries if re.search(r'COUNT.* FROM "accounts_player"', q["sql"])]
        return len(queries)

    made, client = furnish(moderator), browsing(moderator)
    few = cost()
    furnish(moderator)
    reported(made.subject)
    given(moderator, made.subject, "mute")
    assert cost() == few


def test_lists_are_searched_and_paged(moderator):
    made = furnish(moderator)
    kawa = Player.objects.create_user("كاوە 12")
    new_players(paging.PAGE_SIZE)
    assert [each["id"] for each in look(moderator, "players?q= کاوه ١")["players"]] == [kawa.pk]
    first, second = look(moderator, "players"), look(moderator, "players?page=2")
    assert (first["more"], second["more"], len(second["players"])) == (True, False, 6)
    assert kawa.name in browsing(moderator).get("/desk/players?p=2").text
    assert 'type="search"' in browsing(moderator).get("/desk/players").text
    name = made.subject.name.upper()
    found = {each.name: look(moderator, f"{each.name}?q={name}") for each in lists.LISTINGS}
    sizes = {key: len(answer[key]) for key, answer in found.items()}
    assert sizes == dict.fromkeys(sizes, 1) | {"tables": 2, "log": 2}
    assert len(look(moderator, f"tables?q={made.table.pk}")["tables"]) == 1
    assert look(moderator, "cases?q=nobody")["cases"] == []


def test_a_worker_does_not_load_the_desk():
    script = (
        "import sys, django; django.setup(); import moderation.tasks;"
        "print([name for name in sys.modules if name.startswith(('unfold.s', 'moderation.desk'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_counts_of_what_waits_leave_out_a_moderators_own(moderator):
    other, (player,) = staff(Role.ADMINISTRATOR), new_players(1)
    for subject in (moderator, player):
        reported(subject, other)
    judge = staff(Role.ADMINISTRATOR)
    for subject in (moderator, player):
        appeals.lodge(subject, given(judge, subject, "warning"), "Sorry")
    assert lists.waiting(judge) == {"cases": 2, "appeals": 2}
    assert lists.waiting(moderator) == {"cases": 1, "appeals": 1}
