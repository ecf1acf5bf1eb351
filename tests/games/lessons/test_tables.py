"""Lessons through the API and the pages, and what their tables must leave alone."""

import pytest
from django.urls import reverse

from accounts import tokens
from accounts.limits import Limit
from accounts.models import Player
from games.engine.sitting import IDLE_MS
from games.lessons import personal, services
from games.lessons.courses import LESSONS, TILES
from games.lessons.models import Attempt
from games.stats import counting
from games.stats.models import Line
from games.tables import seating
from games.tables.models import Pulse, Result, Table
from matchmaking import queues
from matchmaking.modes import MODES, QUICK
from tests.games.tables.world import World
from tests.matchmaking.matches import at_once

pytestmark = pytest.mark.django_db
WAY_IN = 'action="/learn/erbil"'


class Learner:
    def __init__(self, client):
        self.player, self.client = Player.objects.create_guest(), client
        self.headers = {"Authorization": f"Bearer {tokens.issue(self.player)}"}

    def get(self, call):
        return self.client.get(f"/api/v1/{call}", headers=self.headers)

    def post(self, call, **body):
        return self.client.post(f"/api/v1/{call}", body, "application/json", headers=self.headers)

    def start(self, lesson="erbil", **body):
        return self.post(f"lessons/{lesson}", **body).json()

    def move(self, place, seq, move):
        return self.post(f"tables/{place['table']}/moves", seq=seq, move=move)

    def follow(self, place):
        advance = f"lessons/{place['lesson']}/advance"
        for step in place["steps"]:
            if step["move"]:
                answer = self.move(place, step["seq"], step["move"])
                assert answer.status_code == (422 if step["kind"] == "try" else 200)
            for _ in range(step["seq"], step["until"] + 1) if step["kind"] == "watch" else ():
                assert not self.post(advance).json()["strayed"]
        assert self.post(advance).json()["seq"] == place["steps"][-1]["seq"]

    def passed(self):
        lessons = self.get("lessons").json()["lessons"]
        return [c["key"] for lesson in lessons for c in lesson["chapters"] if c["passed"]]


@pytest.fixture
def learner(client):
    return Learner(client)


def test_a_program_takes_every_lesson_and_nothing_is_counted(learner, client):
    for key, lesson in LESSONS.items():
        assert not MODES[lesson.mode].ranked
        assert MODES[lesson.mode].rules.layout == lesson.rules.layout
        for chapter in lesson.chapters:
            place = learner.start(key)
            assert place["chapter"] == chapter.key
            learner.follow(place)
    assert len(learner.passed()) == sum(len(each.chapters) for each in LESSONS.values())
    assert Table.objects.filter(live=True).count() == 1
    assert WAY_IN in client.get("/").text
    client.force_login(learner.player)
    assert WAY_IN not in client.get("/").text
    assert len(personal.export(learner.player)["passed"]) == len(learner.passed())
    personal.erase(learner.player)
    assert counting.catch_up() == len(learner.passed())
    assert not Line.objects.exists()
    assert not Table.objects.filter(live=True).exists()


def test_a_chapter_resumes_and_is_passed_only_at_its_end(learner):
    place = learner.start(chapter=" Turn ")
    learner.move(place, 1, "draw")
    assert learner.post("lessons/erbil/advance").json()["seq"] == 2
    assert learner.start() == learner.get("lessons/turbo").json() == place | {"seq": 2}
    assert learner.passed() == []
    learner.move(place, 2, "discard Y12")
    assert [learner.post("lessons/erbil/advance").json()["seq"] for _ in range(4)] == [5, 7, 9, 9]


def test_a_table_that_strays_is_not_played_on_or_passed(learner):
    place = learner.start()
    learner.move(place, 1, "discard K1")
    assert learner.post("lessons/erbil/advance").json() == place | {"seq": 2, "strayed": True}
    assert learner.passed() == []
    again = learner.start()
    assert (again["chapter"], again["strayed"]) == ("tiles", False)
    assert Result.objects.get(table=place["table"]).aborted


def test_a_lesson_holds_up_no_match_and_is_not_shown(learner):
    place = learner.start()
    assert seating.live_table(learner.player) is None
    assert not seating.watchable().exists()
    queues.join(learner.player, QUICK)
    match = queues.play_bots(learner.player, QUICK)
    assert learner.post(f"tables/{place['table']}/quit").status_code == 204
    assert Result.objects.get().aborted
    assert learner.start()["table"] != place["table"]
    assert seating.live_table(learner.player) == match.id


@pytest.mark.parametrize("moves", [[], ["add 4 K6", "discard Y12"], ["discard Y12"]])
def test_nothing_moves_by_itself_until_a_left_table_is_called_off(learner, monkeypatch, moves):
    world, place = World(monkeypatch), learner.start(chapter="scoring")
    for seq, move in enumerate(moves, 1):
        learner.move(place, seq, move)
    world.wait(10_000)
    assert learner.get("lessons/erbil").json()["seq"] == 1 + len(moves)
    world.now += IDLE_MS - 20_000
    Pulse.objects.update(until_ms=world.now)
    world.wait(11_000)
    assert Result.objects.get().aborted
    assert learner.get("lessons/erbil").json()["code"] == "not_started"


def test_bad_requests_change_nothing(learner, client, monkeypatch):
    for chapter in ("nope", "\0", "x" * 5000, None, [], {"a": 1}):
        assert learner.post("lessons/erbil", chapter=chapter).status_code == 400
    assert learner.post("lessons/chess").status_code == 404
    assert learner.post("lessons/erbil/advance").status_code == 404
    assert client.post("/api/v1/lessons/erbil").status_code == 401
    for chapter in ("nope", "\0"):
        assert client.post("/learn/erbil", {"chapter": chapter}).status_code == 400
    assert (Table.objects.count(), Player.objects.count()) == (0, 1)

    place = learner.start()
    seating.set_draining(True)
    assert learner.post("lessons/hand").status_code == 503
    assert "maintenance" in client.post("/learn/hand").text
    seating.set_draining(False)
    monkeypatch.setattr(services, "STARTS", Limit(rate=1, burst=0))
    refused = learner.post("lessons/hand")
    assert (refused.status_code, refused["Retry-After"]) == (429, "1")
    assert learner.get("lessons/erbil").json() == place


def test_a_visitor_starts_from_a_rules_page_and_keeps_the_home_screen(client):
    assert 'href="/learn/hand-saudi"' in client.get(reverse("rules", args=["hand-saudi"])).text
    assert 'action="/learn/hand"' in client.get("/learn/hand-saudi").text
    assert client.get("/learn/hand/basics").url == "/learn/hand"
    assert client.get("/learn/chess").status_code == 404
    assert not Player.objects.exists()
    page = client.post("/learn/hand", follow=True)
    assert page.redirect_chain == [("/learn/hand/basics", 302)]
    assert page.context["view"]["table"] == Attempt.objects.get().table_id
    home = client.get("/").text
    assert "Return to your table" not in home
    assert WAY_IN in home
    assert client.get("/learn/erbil/tiles").url == "/learn/erbil"
    assert client.get(reverse("lessons")).text.count("Start the lesson") == len(LESSONS)


@pytest.mark.django_db(transaction=True)
def test_two_devices_leave_one_table_open():
    player = Player.objects.create_guest()
    at_once(*[lambda: services.enter(player, TILES, TILES.chapters[0])] * 3)
    assert Table.objects.get(live=True).id == Attempt.objects.get().table_id
