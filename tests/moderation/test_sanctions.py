import pytest

from accounts import audit
from accounts.models import Player, Role
from games.tables.seating import live_table, start_table
from matchmaking import queues
from matchmaking.models import Ticket
from matchmaking.modes import QUICK, RANKED
from moderation import appeals, sanctions
from moderation.models import Appeal, Sanction
from tests.accounts.callers import call, new_players, refusal, staff
from tests.moderation.desk import HOUR, act, audited, browsing, give, given, time_passes, told
from tests.tournaments.events import announced, fill


def standing(player):
    return player.is_muted, player.is_unranked, player.is_banned, player.must_rename


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("warning", (False, False, False, False)),
        ("mute", (True, False, False, False)),
        ("ranked_ban", (False, True, False, False)),
        ("ban", (True, True, True, False)),
        ("rename", (False, False, False, True)),
    ],
)
def test_a_sanction_holds_until_its_end_and_the_player_sees_why(moderator, player, kind, expected):
    given(moderator, player, kind)
    time_passes(HOUR - 60, player)
    assert standing(player) == expected
    assert audited() == [f"sanction.{kind}"]
    assert told(player) == [("sanctioned", {"sanction": kind})]
    [shown] = call("GET", "sanctions", player).json()["sanctions"]
    assert (shown["kind"], shown["reason"], shown["in_force"]) == (
        kind,
        "Insults in the chat",
        True,
    )
    page = browsing(player).get("/sanctions").text
    assert "Insults in the chat" in page
    assert moderator.name not in page + str(shown)

    time_passes(61, player, sweep=kind == "rename")
    assert standing(player) == (False, False, False, False)
    assert not call("GET", "sanctions", player).json()["sanctions"][0]["in_force"]


def test_of_sanctions_that_overlap_the_last_to_end_counts(moderator, player):
    for_good = given(moderator, player, "mute", None)
    given(moderator, player, "mute", 3 * HOUR)
    given(moderator, player, "mute", HOUR)
    assert player.muted_until == sanctions.FOR_GOOD
    assert act(moderator, f"sanctions/{for_good}/lift", reason="Too harsh").json()["lifted"]
    assert refusal(act(moderator, f"sanctions/{for_good}/lift", reason="Again")) == (409, "over")
    time_passes(2 * HOUR, player)
    assert player.is_muted
    time_passes(2 * HOUR, player)
    assert not player.is_muted
    assert not Sanction.objects.exclude(due_at=None).exists()


def test_a_rename_once_served_does_not_come_back(moderator, player):
    given(moderator, player, "rename", None)
    Player.objects.filter(pk=player.pk).update(must_rename=False)
    given(moderator, player, "mute")
    assert not player.must_rename
    second = given(moderator, player, "rename")
    assert player.must_rename
    act(moderator, f"sanctions/{second}/lift", reason="A mistake")
    player.refresh_from_db()
    assert not player.must_rename
    assert refusal(give(moderator, Player.objects.create_guest(), "rename")) == (409, "guest")


def test_a_double_tap_gives_one_sanction(moderator, player):
    assert given(moderator, player, "mute") == given(moderator, player, "mute")
    assert given(moderator, player, "ban", None) == given(moderator, player, "ban", None)
    assert audited() == ["sanction.mute", "sanction.ban"]


def test_no_sanction_exists_without_its_audit_entry(moderator, player, monkeypatch):
    monkeypatch.setattr(audit, "record", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sanctions.give(moderator, player.pk, "ban", "Cheating", None)
    player.refresh_from_db()
    assert not player.is_banned
    assert not Sanction.objects.exists()


@pytest.mark.parametrize(
    ("kind", "keeps"), [("mute", [True, True]), ("ranked_ban", [True, False]), ("ban", [False] * 2)]
)
def test_a_ranked_ban_leaves_casual_play_alone(moderator, kind, keeps):
    waiting, playing = new_players(2), new_players(2)
    for player, mode in zip(waiting, (QUICK, RANKED), strict=True):
        queues.join(player, mode)
    for player, stakes in zip(playing, (False, True), strict=True):
        start_table(mode="quick", rules="quick", players=[player, *new_players(3)], stakes=stakes)
    for player in (*waiting, *playing):
        given(moderator, player, kind)
    assert [Ticket.objects.filter(player=player).exists() for player in waiting] == keeps
    assert [bool(live_table(player)) for player in playing] == keeps


@pytest.mark.parametrize("kind", ["ranked_ban", "ban"])
def test_a_ban_reaches_tournament_entries(moderator, kind):
    event = announced()
    [[player, _partner]] = fill(event, 1)
    given(moderator, player, kind)
    assert not event.members.filter(player=player).exists()


def test_a_seat_taken_as_the_ban_fell_is_found_by_the_sweep(moderator, player):
    given(moderator, player, "ban")
    start_table(mode="quick", rules="quick", players=[player, *new_players(3)])
    time_passes(3)
    assert live_table(player) is None


def test_who_may_sanction_whom(moderator, colleague, administrator, player):
    assert refusal(give(moderator, moderator, "warning")) == (403, "own_case")
    assert refusal(give(moderator, administrator, "ban")) == (403, "permission_denied")
    start_table(mode="quick", rules="quick", players=[player, moderator, *new_players(2)])
    assert refusal(give(moderator, player, "ban")) == (403, "own_case")
    assert audited() == []
    ban = given(administrator, colleague, "ban")
    assert act(colleague, f"sanctions/{ban}/lift", reason="Mine").status_code == 403


@pytest.mark.parametrize(
    "wrong",
    [
        {"reason": " \u202e\x00 "},
        {"reason": "x" * 1001},
        {"reason": ["x"]},
        {"kind": "flogging"},
        {"seconds": 0},
        {"seconds": 10**18},
        {"seconds": "soon"},
        {"case": 10**18},
    ],
)
def test_bad_input_changes_nothing(moderator, player, wrong):
    assert refusal(give(moderator, player, **{"kind": "ban"} | wrong)) == (400, "invalid")
    assert audited() == []


def test_a_banned_player_appeals_once_to_another_moderator(moderator, colleague, player):
    ban = given(moderator, player, "ban", None)
    appeal = f"sanctions/{ban}/appeal"
    assert call("POST", appeal, colleague, text="Not mine").status_code == 404
    assert call("POST", appeal, player, text="It was my brother").status_code == 201
    assert refusal(call("POST", appeal, player, text="Please")) == (409, "appealed")
    decision = {"path": f"sanctions/{ban}/decide", "granted": True, "answer": "We believe you"}
    assert refusal(act(moderator, **decision)) == (403, "own_case")
    assert act(colleague, **decision).json()["appeal"]["granted"]
    assert refusal(act(colleague, **decision)) == (409, "closed")
    player.refresh_from_db()
    assert not player.is_banned
    assert told(player)[-1] == ("appealed", {"sanction": "ban", "granted": True})
    assert "We believe you" in browsing(player).get("/sanctions").text
    assert audited() == ["sanction.ban", "appeal.grant"]


def test_the_only_moderator_hears_an_appeal_against_their_own_sanction(moderator, player):
    staff(Role.ORGANISER)
    Player.objects.create_user("No second factor", roles=[Role.MODERATOR])
    mute = given(moderator, player, "mute")
    browsing(player).post(f"/sanctions/{mute}/appeal", {"text": "Sorry"})
    assert act(moderator, f"sanctions/{mute}/decide", granted=False, answer="No").status_code == 200
    player.refresh_from_db()
    assert player.is_muted
    assert refusal(call("POST", f"sanctions/{mute}/appeal", player, text="Now?"))[1] == "appealed"


def test_lifting_grants_an_appeal_that_waits(moderator, player):
    mute = given(moderator, player, "mute")
    appeals.lodge(player, mute, "Sorry")
    assert act(moderator, f"sanctions/{mute}/lift", reason="Fine").json()["appeal"]["granted"]
    assert Appeal.objects.get().granted
