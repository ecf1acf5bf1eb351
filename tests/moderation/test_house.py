"""Announcements, the drain, roles and the dashboard."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import AuditEntry, Player
from games.tables import seating
from games.tables.models import Result
from moderation import banner, house, samples, tasks
from moderation.desk import charts
from moderation.models import Announcement, Sample
from tests.accounts.callers import call, new_players, refusal
from tests.matchmaking.matches import ended
from tests.moderation.desk import HOUR, act, audited, browsing, look, reported


@pytest.fixture
def commits(db, django_capture_on_commit_callbacks):
    """And afterwards nothing is left announced for other tests to find."""
    yield lambda: django_capture_on_commit_callbacks(execute=True)
    Announcement.objects.all().delete()
    seating.set_draining(False)
    banner.publish()


def test_an_announcement_shows_to_its_readers_until_it_ends(moderator, client, commits):
    with commits():
        line = act(moderator, "announcements/post", text="<b>Cup\u202e</b>", seconds=HOUR).json()
        act(moderator, "announcements/post", text="Hoy hay copa", seconds=HOUR, language="es")
    page = client.get("/").text
    assert "&lt;b&gt;Cup&lt;/b&gt;" in page
    assert "Hoy hay copa" not in page
    assert "Hoy hay copa" in client.get("/sign-in", headers={"Accept-Language": "es"}).text
    assert call("GET", "announcements").json() == {"draining": False, "announcements": [line]}
    with commits():
        act(moderator, f"announcements/{line['id']}/remove")
    assert "Cup&lt;" not in client.get("/").text
    Announcement.objects.update(ends_at=timezone.now())
    tasks.tend()
    assert "Hoy hay copa" not in client.get("/sign-in", headers={"Accept-Language": "es"}).text
    assert audited() == ["announcement.post"] * 2 + ["announcement.remove"]


def test_the_banner_needs_no_database_and_outlives_valkey(
    moderator, commits, django_assert_num_queries, monkeypatch, tmp_path
):
    with commits():
        house.announce(moderator, "Back soon", HOUR)
    with django_assert_num_queries(0):
        assert "Back soon" in render_to_string("500.html")
    with monkeypatch.context() as patch:
        patch.setattr(settings, "REDIS_URL", f"unix://{tmp_path}/gone")
        banner.publish()
        assert "Back soon" in render_to_string("500.html")


def test_announcements_are_few(moderator):
    for number in (*range(house.MOST_SHOWING), 0):
        house.announce(moderator, str(number), HOUR)
    assert refusal(act(moderator, "announcements/post", text="More", seconds=1))[1] == "too_many"


def test_an_administrator_drains_the_site(moderator, administrator, client, commits):
    assert refusal(act(moderator, "drain", draining=True)) == (403, "permission_denied")
    with commits():
        assert act(administrator, "drain", draining=True).status_code == 204
    assert "maintenance" in client.get("/").text
    with pytest.raises(seating.Draining):
        seating.start_table(mode="quick", rules="quick", players=new_players(4))
    with commits():
        browsing(administrator).post("/desk/drain", {"draining": "false"})
    assert "maintenance" not in client.get("/").text
    assert audited() == ["drain.start", "drain.stop"]


def test_only_an_administrator_gives_roles(moderator, administrator, player):
    def set_roles(who, whom, *roles):
        return act(who, f"players/{whom.pk}/roles", roles=roles, reason="A volunteer")

    assert refusal(set_roles(moderator, player, "moderator")) == (403, "permission_denied")
    assert refusal(set_roles(administrator, administrator)) == (403, "own_case")
    assert refusal(set_roles(administrator, player, "king")) == (400, "invalid")
    guest = Player.objects.create_guest()
    assert refusal(set_roles(administrator, guest, "moderator")) == (409, "guest")
    assert set_roles(administrator, player, "organiser").json()["roles"] == ["organiser"]
    assert AuditEntry.objects.get().details == {"before": [], "after": ["organiser"]}
    browsing(administrator).post(f"/desk/players/{moderator.pk}/roles", {"reason": "Retired"})
    assert call("GET", "desk/cases", moderator).status_code == 403


def test_a_sample_is_taken_once_a_minute(moderator, player, monkeypatch):
    now = timezone.now().replace(second=30)
    monkeypatch.setattr(timezone, "now", lambda: now)
    reported(player), reported(player)
    seating.start_table(mode="quick", rules="quick", players=new_players(4))
    for left in ([], [], [], [2]):
        ended(new_players(4), left=left)
    Result.objects.update(ended_at=now - timedelta(seconds=60))
    tasks.tend()
    tasks.tend()
    [point] = look(moderator, "dashboard?period=hour")["points"]
    assert (point["tables"], point["open_reports"], point["abandonment"]) == (1, 2, 25)


def test_a_step_sums_its_minutes_and_a_chart_breaks_where_none_was_sampled(db):
    hour = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=2)
    for minutes, online, seated, waited in ((0, 4, 1, 30), (1, 9, 3, 10), (-24 * 60, 2, 0, 0)):
        others = {"tables": 0, "open_reports": 0, "ended": 0, "abandoned": 0}
        at = hour + timedelta(minutes=minutes)
        Sample.objects.create(at=at, online=online, seated=seated, waited=waited, **others)
    month = samples.PERIODS["month"]
    assert [(each["online"], each["wait"]) for each in samples.over(month)] == [(2, None), (9, 10)]
    online, *_, abandonment = charts.draw(month)
    assert (online.peak, online.line.count("M")) == (9, 3)
    assert (abandonment.latest, abandonment.line) == (None, "")
