"""Two tables on the same deals."""

import pytest

from accounts import tokens
from accounts.models import Player
from games.bots import arena, move_in
from games.engine.duplicate import DuplicateMatch, can_play, summed
from games.engine.match import Match
from games.engine.refusal import BadInput
from games.rules import RULES, find
from games.tables import log, services, steering
from games.tables.models import LogEntry, Result, Table
from tests.games.tables.test_steering import verified
from tests.support.tables import start_duplicate

pytestmark = pytest.mark.django_db
QUICKLY = {"mode": "tournament", "rules": "erbil", "bot_ms": 0, "pause_ms": 0}


def play_round(match, key=b"key"):
    match.deal(key)
    while match.playing:
        match.play(match.rules.grammar.parse(move_in(match, "regular")))


def people():
    return [[Player.objects.create_guest() for _ in range(4)] for _ in range(2)]


def test_both_tables_get_the_same_deals_and_the_sum_decides(world):
    sides = [["regular", "beginner"] * 2, ["beginner", "regular"] * 2]
    pair = start_duplicate(players=sides, options={"rounds": 2}, **QUICKLY)
    while Result.objects.count() < 2:
        world.wait(500)
    one, other = (verified(table.id) for table in pair)
    assert one.deals == other.deals
    assert [[len(hand.split()) for hand in deal].index(15) for deal in one.deals[:2]] in (
        [captain, (captain + 1) % 4] for captain in range(4)
    )
    ours, theirs = summed(one.totals, other.totals)
    assert (ours, theirs) == (one.totals[0] + other.totals[1], one.totals[1] + other.totals[0])
    assert (one.winners, other.winners) == ([int(theirs > ours)], [int(ours > theirs)])


def test_a_tie_is_played_on_and_never_for_ever():
    """The same bots at both tables score the same, so the sums are always level."""
    matches = [DuplicateMatch(find("erbil", 4, {"rounds": 1})) for _ in range(2)]
    for played in range(1, 12):
        for match in matches:
            play_round(match)
        assert matches[0].sheet[-1]["next"] == "determine"
        assert matches[0].is_decided(matches[1].standing.totals) == (played == 11)


def test_a_round_waits_for_the_other_table(world):
    slow, _ = people()
    _, quick = start_duplicate(players=[slow, ["regular"] * 4], **QUICKLY)
    world.wait(8000)
    with services.opened(quick.id) as replica:
        assert (len(replica.sitting.match.sheet), replica.view(0)["phase"]) == (1, "scored")


def test_everyones_random_bytes_go_into_both_tables_and_neither_may_be_watched(world, client):
    players = people()
    pair = start_duplicate(players=players, **QUICKLY)

    def call(player, path, **body):
        headers = {"Authorization": f"Bearer {tokens.issue(player)}"}
        send = client.post if body else client.get
        return send(
            f"/api/v1/tables/{path}", body, content_type="application/json", headers=headers
        )

    for number, table in enumerate(pair):
        assert (
            call(players[number][0], f"{table.id}/entropy", entropy=f"0{number}").status_code == 204
        )
    world.wait(4000)
    (pool,) = {e.text for t in pair for e in log.whole(t.id) if e.text.startswith("pool")}
    assert {"00", "01"} < set(pool.removeprefix("pool ").split(","))
    assert (
        call(players[0][1], pair[0].id).json()["hand"]
        == call(players[1][1], pair[1].id).json()["hand"]
    )
    refused = call(players[0][0], pair[1].id)
    assert (refused.status_code, refused.json()["code"]) == (403, "sealed")
    client.force_login(players[0][0])
    assert client.get(f"/t/{pair[1].id}").status_code == 403

    for player in players[1]:
        steering.remove(player.pk)
    assert call(players[0][0], f"{pair[1].id}/record").status_code == 409
    steering.abort(pair[1].id)
    assert Result.objects.filter(aborted=True).count() == 2
    assert call(players[0][0], pair[1].id).status_code == 200


def test_a_game_with_no_pairs_is_refused():
    assert can_play(find("hand-partners"))
    with pytest.raises(BadInput, match="two pairs"):
        start_duplicate(players=people(), mode="tournament", rules="chinchon")
    assert not Table.objects.exists()


@pytest.mark.parametrize("key", [key for key in RULES if find(key).rounds])
def test_a_decisive_match_that_is_level_plays_on_until_it_is_not(key):
    rules = arena.usual_table(key, {})
    for decisive in (False, True):
        match = Match(rules, decisive=decisive)
        match.standing.round = rules.rounds + 2
        assert (match._next_stage() == "determine") == decisive
    while match.winners is None:
        play_round(match)
    assert len(match.winners) == 1


def test_a_twin_that_does_not_replay_stops_no_other_table(world, caplog):
    one, _ = start_duplicate(players=people(), **QUICKLY)
    LogEntry.objects.create(table_id=one.id, number=0, since_began=0, actor="table", text="?")
    world.start()
    assert world.view()["phase"] == "draw"
    assert "could not be attended to" in caplog.text
