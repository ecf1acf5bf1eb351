"""Checking a deal in the browser: the match's own record, and files that a player picks."""

import json
from itertools import count

import msgspec
import pytest
from playwright.sync_api import expect

from games.bots import move_in
from games.engine import record as records
from games.engine.shuffle import Shuffler, commitment, deal_key
from games.engine.sitting import Entry
from games.rules import RULES, find
from tests.browser.replay_page import MATCHES, finished, visit
from tests.support import playouts

pytestmark = pytest.mark.usefixtures("server_db")

# Each file has a name of its own, so that the last one's verdict is never taken for its own.
PICKS = count()


def keep(page, me, **kept):
    """Have the open page's device remember a table, through the code that the table uses."""
    page.evaluate(
        """async ([table, kept]) => {
            const { remember } = await import("/static/tables/storage.js");
            remember("entropy", table, kept);
        }""",
        [me.table, {"commitment": me.view()["commitment"]} | kept],
    )


def open_check(page, me):
    visit(page, me, "#check")
    return verdict(page)


def verdict(page):
    state = page.locator(".verdict").get_attribute("data-verdict")
    return state, *page.locator(".wrong").all_inner_texts()


def pick(page, content, name="record.json"):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    name = f"{next(PICKS)} {name}"
    page.get_by_label("Check a file").set_input_files(
        {"name": name, "mimeType": "application/json", "buffer": data}
    )
    expect(page.locator(".eyebrow")).to_have_text(name)
    return verdict(page)


def offline(choose=move_in, until=lambda match: match.round, **way):
    """The record of a match that was never at a table. Everyone leaves once `until` holds."""
    at, log = playouts.sitting(**way), []

    def enter(seat, actor, text):
        log.append(Entry(0, seat, actor, text))
        at.apply(log[-1])

    enter(1, "table", "entropy 5eed")
    while not (at.over or until(at.match)):
        if round := at.match.playing:
            enter(round.turn, "player", choose(at.match, "regular"))
        else:
            enter(None, "table", "deal")
    for seat in range(0 if at.over else len(at.status)):
        enter(seat, "table", "quit")
    secret = playouts.secret(way.pop("seed", 0))
    return msgspec.to_builtins(records.write(find, playouts.settings(**way), secret, log))


def only_drawing(match, level):
    round = match.round
    return "draw" if round.phase == "draw" else f"discard {round.hands[round.turn][-1]}"


def forced(choice):
    """The first match of one regular round that goes on to Force KonKan, and to this choice."""

    def choose(match, level):
        return f"choose {choice}" if match.round.phase == "choose" else move_in(match, level)

    for seed in range(200):
        record = offline(choose, lambda match: False, seed=seed, options={"rounds": 1})
        if any(shuffle["name"] == choice for shuffle in record["shuffles"]):
            return record
    raise AssertionError("no match was forced")


def changed(record, path, change):
    copy = holder = json.loads(json.dumps(record))
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = change(holder[path[-1]])
    return copy


def swapped(pile):
    pieces = pile.split()
    other = next(place for place, piece in enumerate(pieces) if piece != pieces[0])
    pieces[0], pieces[other] = pieces[other], pieces[0]
    return " ".join(pieces)


@pytest.mark.parametrize("layout", MATCHES)
def test_each_layouts_match_checks_out_without_the_browsers_own_hashes(server, page, layout):
    me, fetched = finished(server, layout), []
    page.add_init_script("delete Crypto.prototype.subtle")
    page.on("request", lambda request: fetched.append(request.url))
    visit(page, me)
    keep(page, me, bytes="00")
    expect(page.locator(".sitters")).to_be_visible()
    assert not any("hashes" in url for url in fetched)

    page.get_by_role("link", name="Check deal").click()
    assert verdict(page) == ("proved",)
    expect(page.locator(".step[data-state=passed]")).to_have_count(6)
    record = me.get("record").json()
    page.locator("[data-step=key] summary").click()
    key = deal_key(bytes.fromhex(record["secret"]), record["entropy"])
    expect(page.locator("[data-step=key] dd").last).to_have_text(key.hex())


def test_the_verdict_claims_no_more_than_this_device_knows(server, page):
    me = finished(server, "tiles")
    assert open_check(page, me) == ("consistent",)
    expect(page.get_by_text("There are no bytes of yours on this device")).to_be_visible()
    expect(page.get_by_text("chaikhana verify")).to_be_visible()
    record = me.get("record").json()
    keep(page, me)
    assert pick(page, record) == ("consistent",)
    keep(page, me, bytes="ab" * 32)
    assert pick(page, record) == ("doubt",)
    keep(page, me, bytes="00", commitment="0" * 64)
    assert pick(page, record) == (
        "failed",
        "The commitment is not the one that this device was shown.",
    )


def test_a_tampered_record_fails_with_the_first_thing_wrong(server, page):
    me = finished(server, "tiles")
    record = me.get("record").json()
    open_check(page, me)
    secret, first = bytes.fromhex(record["secret"]), record["shuffles"][0]
    # A deck put in another order beforehand, and then shuffled honestly.
    stacked = first | {"before": swapped(first["before"])}
    shuffler = Shuffler(deal_key(secret, record["entropy"]), 1)
    stacked["after"] = " ".join(shuffler.shuffled(stacked["before"].split(), "deal"))
    other_bytes = changed(record, ["entropy", 0], lambda _: "01")
    forged = record | {
        "secret": "11" * 32,
        "commitment": commitment(b"\x11" * 32, record["settings"]),
    }
    for tampered, wrong in (
        (record | {"secret": "11" * 32}, "do not give the commitment"),
        (record | {"secret": "xyz"}, "not 32 bytes"),
        (changed(record, ["settings", "options", "rounds"], lambda n: n + 1), "the commitment"),
        (changed(record, ["settings", "clock", "draw"], lambda s: s + 0.5), "the commitment"),
        (forged, "not the one that the server gives"),
        (other_bytes, "bytes of seat 1"),
        (changed(other_bytes, ["log", 0, 3], lambda _: "entropy 01"), "Deal 1: the shuffle is not"),
        (changed(record, ["shuffles", 0, "after"], swapped), "Deal 1: the shuffle is not"),
        (changed(record, ["shuffles", 0], lambda _: stacked), "the deck's fixed order"),
        (changed(record, ["shuffles"], lambda all: all[1:]), "Deal 1: the shuffle is left out"),
        (changed(record, ["shuffles"], lambda all: all[:-1]), "is left out"),
        (changed(record, ["shuffles"], lambda all: [*all, all[-1]]), "never took place"),
        (changed(record, ["deals", 1, 2], swapped), "Deal 2: the hand of seat 3"),
        (changed(record, ["deals", 0, 3], lambda hand: hand.rpartition(" ")[0]), "seat 4"),
        (changed(record, ["deals"], lambda all: all[:-1]), "but the match had"),
    ):
        state, *sentence = pick(page, tampered)
        assert state == "failed", wrong
        assert wrong in sentence[0]
    page.get_by_role("button", name="Check this match instead").click()
    expect(page.locator(".verdict")).to_have_attribute("data-verdict", "consistent")


def test_a_file_is_read_however_it_was_saved_and_refused_if_it_is_no_record(server, page, tmp_path):
    me = finished(server, "tiles")
    record = me.get("record").json()
    open_check(page, me)
    keep(page, me, bytes="00")
    indented = json.dumps(record, indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert pick(page, indented.encode("utf-8-sig")) == ("proved",)

    deep = json.dumps(record).replace('"rounds": 2', f'"rounds": {"[" * 50_000}{"]" * 50_000}')
    for content, why in (
        (b"", "not JSON"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        (indented.encode()[:900], "cut short"),
        ([1, 2], "not a match record"),
        (b"null", "not a match record"),
        (record | {"format": 2}, "format 2"),
        (record | {"shuffles": [None]}, "“shuffles” is missing or damaged"),
        (deep.encode(), "“settings” is missing or damaged"),
    ):
        state, sentence = pick(page, content, "<b>mine</b>.json")
        assert state == "refused"
        assert why in sentence

    with (huge := tmp_path / "huge.json").open("wb") as file:
        file.truncate(1 << 30)
    page.get_by_label("Check a file").set_input_files(huge)
    expect(page.locator(".wrong")).to_contain_text("at most 16 MiB")


def test_records_of_every_rule_set_and_every_kind_of_shuffle_check_out(server, page):
    open_check(page, finished(server, "tiles"))
    ways = [
        {"rules": key, "seats": seats}
        for key, rules in RULES.items()
        for seats in rules.seat_counts
    ]
    ways += [
        {"rules": "chinchon", "options": {"deck": 48}},
        {"clock": {"draw": 0.05, "throw": 15.0}},
        {"clock": {"draw": 15, "throw": 15.0}},
        {"clock": {}},
    ]
    for way in ways:
        assert pick(page, offline(**way)) == ("consistent",), way
    expect(page.get_by_text("the record of another match")).to_be_visible()
    whole = offline(until=lambda match: False, rules="chinchon", options={"limit": 50})
    assert "" in whole["deals"][-1], "a seat should have been knocked out"
    assert pick(page, whole) == ("consistent",)

    for choice, name in (("xarbat", "the Xarbat"), ("joker", "the Joker Change")):
        record = forced(choice)
        assert pick(page, record) == ("consistent",)
        kept = [each for each in record["shuffles"] if each["name"] != choice]
        assert f"{name} is left out" in pick(page, record | {"shuffles": kept})[1]

    with_bot = offline(seats=2)
    with_bot["settings"]["seats"][1] = "bot:regular"
    with_bot["commitment"] = commitment(playouts.secret(0), with_bot["settings"])
    assert pick(page, with_bot) == ("failed", "Seat 2 is a bot, and bots add no random bytes.")

    record = offline(only_drawing, lambda match: match.sheet)
    assert record["shuffles"][-1]["name"] == "reshuffle 3"
    assert pick(page, record) == ("consistent",)
    assert pick(page, changed(record, ["shuffles"], lambda all: all[:-1])) == (
        "failed",
        "Deal 1: reshuffle 3 is left out.",
    )
