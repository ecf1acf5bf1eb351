import pytest

from games.engine.refusal import Caution, Refusal
from games.engine.sitting import Entry
from games.tables.feed import Feed
from tests.support import playouts


def dealt(hand="R1 R2 R3 K5 K10", seats=({}, {}, {}, {}), **settings):
    position = {
        "hands": [hand, "B7 B8 Y1", "K1 K2", "Y8 Y9"],
        "cap": "Y5",
        "discards": "R4",
        "stock": "B1",
        "melds": [{"seat": 1, "pieces": "K7 K8 K9"}],
        "seats": list(seats),
    }
    at = playouts.sitting(position=position, **settings)
    at.apply(Entry(1000, None, "table", "deal"))
    return at


def move(at, ms, text, actor="player", **how):
    return at.apply(Entry(ms, at.match.round.turn, actor, text), **how)


def test_a_turn_has_one_draw_deadline_and_one_throw_deadline():
    at, deadlines = dealt(), []
    for ms, text in enumerate(["take", "meld R1 R2 R3", "undo", "draw", "discard K5"], 2):
        move(at, 1000 * ms, text)
        deadlines.append(at.deadline)
    assert deadlines == [32_000, 32_000, 16_000, 32_000, 21_000]


def test_an_extension_restarts_the_clock_and_changes_no_seq():
    at = dealt()
    at.apply(Entry(50_000, None, "table", "extend"))
    assert (at.deadline, at.seq(0)) == (65_000, 1)


def test_private_moves_cannot_be_counted_from_outside():
    def heard_by_the_others(*moves):
        at = dealt()
        feed, heard = Feed(at), []
        for actor, text in moves:
            entry = Entry(2000, 0, actor, text)
            events = feed.events(entry, at.apply(entry), 0)
            heard += [(viewer, event) for viewer, event in events.items() if viewer != 0]
        return heard

    take, short, undo = (("player", text) for text in ("take", "meld R1 R2 R3", "undo"))
    for last in (undo, ("clock", "timeout")):
        assert heard_by_the_others(take, short, last) == heard_by_the_others(take, last)
    draw, throw = ("player", "draw"), ("player", "discard K5")
    assert heard_by_the_others(draw, short, undo, throw) == heard_by_the_others(draw, throw)


@pytest.mark.parametrize(
    ("seats", "moves", "code"),
    [
        ([{}] * 4, ["take", "discard K5"], "would_start_konkan"),
        ([{}] * 4, ["draw", "add 1 K10"], "would_start_konkan"),
        ([{}] * 4, ["draw", "meld R1 R2 R3", "discard K5"], "would_eliminate"),
        ([{"konkan": True, "locks": 1}, {}, {}, {}], ["draw", "add 1 K10"], "would_eliminate"),
        ([{"opened": 81, "picks": 1}, {}, {}, {"konkan": True}], ["take"], "would_eliminate"),
    ],
)
def test_a_careful_player_is_warned_of_a_costly_move(seats, moves, code):
    at = dealt(seats=seats)
    for text in moves[:-1]:
        move(at, 2000, text, careful=True)
    with pytest.raises(Caution) as caution:
        move(at, 2000, moves[-1], careful=True)
    assert caution.value.code == code
    assert move(at, 2000, moves[-1]).seen


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (Entry(0, 1, "player", "draw"), "not_your_turn"),
        (Entry(0, 0, "player", "timeout"), "clock_only"),
        (Entry(0, 0, "player", "deal"), "bad_move"),
        (Entry(0, None, "table", "deal"), "out_of_place"),
        (Entry(0, 0, "table", "back"), "out_of_place"),
        (Entry(0, 0, "table", "entropy 00"), "too_late"),
    ],
)
def test_entries_out_of_place(entry, code):
    with pytest.raises(Refusal) as refusal:
        dealt().apply(entry)
    assert refusal.value.code == code


def test_the_deal_waits_two_seconds_or_until_every_person_has_given_bytes():
    at = playouts.sitting()
    for seat in range(4):
        assert at.due == 2000
        at.apply(Entry(300, seat, "table", "entropy ab"))
    assert at.due == 300


def sit_out_a_turn(at):
    for _ in range(2):
        move(at, 0, "timeout", "bot" if at.bot_to_move else "clock")


def test_two_timeouts_bring_a_bot_in_until_the_player_returns():
    at = dealt()
    move(at, 0, "timeout", "clock")
    assert at.status[0] == "here"
    move(at, 0, "timeout", "clock")
    assert at.status[0] == "away"
    at.apply(Entry(0, 0, "table", "back"))
    assert at.status[0] == "here"


def test_a_move_is_a_return_too():
    at = dealt()
    for _ in range(4):
        sit_out_a_turn(at)
    assert at.bot_to_move
    move(at, 0, "draw")
    assert (at.status, at.bot_to_move) == (["here", "away", "away", "away"], False)


def test_a_table_ends_when_everyone_has_been_away_for_six_turns():
    at = dealt()
    for _ in range(4 * (1 + 6) - 1):
        sit_out_a_turn(at)
    assert (at.status, at.over) == (["left", "left", "left", "away"], False)
    with pytest.raises(Refusal, match="You have left"):
        at.apply(Entry(0, 0, "table", "back"))
    sit_out_a_turn(at)
    assert (at.abandoned, at.match.winners, at.due) == (True, [], None)
