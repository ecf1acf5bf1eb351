"""Where a tournament shows outside its own pages."""

import pytest

from games.tables.models import Result
from home.data import deletion
from tests.accounts.callers import call, new_players
from tests.home.reading import words
from tests.tournaments.events import announced, match_of, places, play_out, started

pytestmark = pytest.mark.django_db


def test_an_open_events_card_comes_before_every_mode(client):
    assert "Newroz Cup" not in words(client.get("/"))
    announced()
    before_the_modes = words(client.get("/")).partition("Quick Play")[0]
    assert "Newroz Cup" in before_the_modes
    assert "Top prize: 500" in before_the_modes


@pytest.mark.parametrize("public", [True, False])
def test_a_tournament_table_leads_back_to_its_bracket(client, public):
    event, sides = started(4, public=public)
    table, player = match_of(event, 1).table_id, sides[1][0]
    play_out(event)
    Result.objects.update(sides=[0, 1, 0, 1])
    back = f'href="{event.get_absolute_url()}">Back to the bracket'
    client.force_login(player)
    assert back in client.get(f"/after/{table}").text
    assert call("GET", f"tables/{table}/result", player).json()["event"] == event.pk
    client.force_login(new_players(1)[0])
    assert (back in client.get(f"/after/{table}").text) == public


def test_a_champions_deletion_leaves_the_bracket_and_the_partners_trophy(client):
    event, sides = started(4)
    gone, partner = sides[1]
    before = places(play_out(event))
    assert gone.name in words(client.get(event.get_absolute_url()))
    deletion.delete(gone.pk)
    assert places(event) == before
    assert gone.name not in words(client.get(event.get_absolute_url()))
    assert "Trophies Newroz Cup" in words(client.get(f"/players/{partner.name}"))
