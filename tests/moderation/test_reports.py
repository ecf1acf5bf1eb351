from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.limits import Limit
from games.chat.models import Message
from games.tables.seating import start_table
from moderation import cases, personal, reports, retention
from moderation.models import CLAIM_LASTS, Case, Quote, Report
from social import notices
from tests.accounts.callers import call, new_players, refusal
from tests.matchmaking.matches import ended
from tests.moderation.desk import act, audited, browsing, give, given, look, reported, told


def say(player, channel, text):
    Message.objects.create(player=player, channel=channel, text=text)


def test_reports_gather_in_one_case_with_chat_match_and_history(moderator):
    players = rude, first, second, _ = new_players(4)
    given(moderator, rude, "warning")
    table = ended(players)
    say(first, f"table:{table.pk}", "Good game")
    say(rude, f"table:{table.pk}", "You donkey")
    say(rude, "room:ELSEWHERE", "Donkeys, all")
    say(second, "room:ELSEWHERE", "A private word")
    case = reported(rude, first, text="He insulted me")
    assert reported(rude, first, text="He insulted me") == case
    assert reported(rude, second, "spam", channel="room:ELSEWHERE") == case
    Message.objects.all().delete()

    [queued] = look(moderator, "cases")["cases"]
    assert (queued["subject"]["name"], queued["report_count"]) == (rude.name, 2)
    file = look(moderator, f"cases/{case.pk}")
    unread, heard = ([line["text"] for line in report["chat"]] for report in file["reports"])
    assert heard == ["Good game", "You donkey", "Donkeys, all"]
    assert unread == ["You donkey", "Donkeys, all"]
    assert [each["id"] for each in file["tables"]] == [table.pk]
    assert [each["kind"] for each in file["history"]["sanctions"]] == ["warning"]
    assert "You donkey" in browsing(moderator).get(f"/desk/cases/{case.pk}").text


def test_a_case_is_claimed_noted_and_resolved_and_its_reporter_told(moderator, colleague, player):
    [reporter] = new_players(1)
    case = reported(player, reporter)
    at = f"cases/{case.pk}"
    assert act(moderator, f"{at}/claim").json()["claimed_by"] == moderator.name
    assert refusal(act(colleague, f"{at}/claim")) == (409, "claimed")
    assert refusal(act(colleague, f"{at}/resolve", outcome="dismissed")) == (409, "claimed")
    assert act(colleague, f"{at}/notes", text="Seen him before").status_code == 200
    reported(player, reporter, "name")
    assert refusal(act(moderator, f"{at}/resolve", outcome="upheld", seen=1)) == (409, "changed")
    assert act(moderator, f"{at}/resolve", outcome="upheld", seen=2).json()["outcome"] == "upheld"
    assert refusal(act(moderator, f"{at}/resolve", outcome="dismissed")) == (409, "closed")

    assert audited() == ["case.claim", "case.note", "case.resolve"]
    assert (told(reporter), told(player)) == ([("resolved", {"outcome": "upheld"})], [])
    assert player.name in notices.worded(notices.of(reporter.pk).get())
    outcomes = [each["outcome"] for each in call("GET", "reports", reporter).json()["reports"]]
    assert outcomes == ["upheld"] * 2
    page = browsing(reporter).get("/sanctions").text
    assert "Action taken" in page
    assert "Seen him before" not in page
    assert look(moderator, "cases")["cases"] == []
    assert reported(player, reporter) != case


def test_a_claim_ends(moderator, colleague, administrator, player):
    at = f"cases/{reported(player).pk}"
    act(moderator, f"{at}/claim")
    assert act(moderator, f"{at}/release").json()["claimed_by"] is None
    act(moderator, f"{at}/claim")
    Case.objects.update(claimed_at=timezone.now() - CLAIM_LASTS)
    assert act(colleague, f"{at}/claim").json()["claimed_by"] == colleague.name
    assert act(administrator, f"{at}/claim").json()["claimed_by"] == administrator.name
    reported(player, administrator)
    assert look(moderator, at)["case"]["claimed_by"] is None


@pytest.mark.parametrize("part", ["subject", "reporter", "at the table", "suspected with them"])
def test_staff_neither_see_nor_touch_their_own_case(administrator, player, part):
    subject = administrator if part == "subject" else player
    if part == "suspected with them":
        case = cases.suspect(player.pk, "x", others=[administrator.pk], template="", evidence={})
    elif part == "at the table":
        case = reported(player, table=ended([player, administrator, *new_players(2)]).pk)
    else:
        case = reported(subject, administrator if part == "reporter" else None)
    assert look(administrator, "cases")["cases"] == []
    assert look(administrator, f"players/{subject.pk}")["cases"] == []
    assert browsing(administrator).get(f"/desk/cases/{case.pk}").status_code == 403
    answers = [
        act(administrator, f"cases/{case.pk}/{step}", text="Mine", outcome="dismissed")
        for step in ("claim", "release", "notes", "resolve")
    ]
    answers.append(call("GET", f"desk/cases/{case.pk}", administrator))
    answers.append(give(administrator, subject, "ban"))
    answers.append(act(administrator, f"players/{subject.pk}/void", reason="Mine", days=1))
    assert {refusal(answer) for answer in answers} == {(403, "own_case")}
    assert audited() == []


def test_naming_a_moderators_table_does_not_bar_them_from_a_case(moderator, player):
    table = ended([moderator, *new_players(3)])
    case = reported(player, table=table.pk)
    assert act(moderator, f"cases/{case.pk}/claim").status_code == 200


def test_the_log_does_not_tell_staff_of_a_case_about_them(moderator, administrator):
    case = reported(moderator)
    act(administrator, f"cases/{case.pk}/claim")
    assert [len(look(who, "log")["log"]) for who in (administrator, moderator)] == [1, 0]


def test_a_suspicion_updates_its_open_case_and_the_desk_draws_it(moderator):
    players = cheat, partner, *_ = new_players(4)
    tables = [ended(players).pk for _ in range(2)]
    for number, table in enumerate(tables):
        drawn = {"template": "moderation/notices/lifted.html", "evidence": {"matches": number}}
        case = cases.suspect(cheat.pk, "signals", others=[partner.pk], tables=[table], **drawn)
    assert (Case.objects.get().tables, case.evidence) == (tables, {"matches": 1})
    page = browsing(moderator).get(f"/desk/cases/{case.pk}").text
    assert "has lifted" in page
    assert give(moderator, partner, "ban", case=case.pk).status_code == 200
    assert refusal(give(moderator, players[2], "ban", case=case.pk)) == (400, "invalid")
    assert cases.last_closed(cheat.pk, "signals") is None
    act(moderator, f"cases/{case.pk}/resolve", outcome="upheld")
    assert cases.last_closed(cheat.pk, "signals")
    assert cases.suspect(0, "signals", **drawn) is None


def test_bad_reports_change_nothing(player):
    [reporter] = new_players(1)
    for wrong, expected in [
        ({"player": reporter.name}, (400, "yourself")),
        ({"player": "no\x00body"}, (404, "not_found")),
        ({"reason": "ugly"}, (400, "invalid")),
        ({"table": "nowhere"}, (400, "invalid")),
        ({"text": {"a": 1}}, (400, "invalid")),
    ]:
        body = {"player": player.name, "reason": "abuse"} | wrong
        assert refusal(call("POST", "reports", reporter, **body)) == expected
    assert call("POST", "reports", player=player.name, reason="abuse").status_code == 401
    assert not Case.objects.exists()


def test_reports_are_limited_by_player_and_by_address(player, monkeypatch):
    reporter, neighbour, other = new_players(3)
    monkeypatch.setattr(reports, "BY_ADDRESS", Limit(rate=1e-6, burst=reports.MOST_A_DAY + 2))
    for number in range(reports.MOST_A_DAY):
        reported(player, reporter, text=str(number))
    body = {"player": other.name, "reason": "spam"}
    assert refusal(call("POST", "reports", reporter, **body)) == (429, "throttled")
    assert Case.objects.get().report_count == reports.MOST_A_DAY
    reported(player, neighbour)
    assert refusal(call("POST", "reports", neighbour, **body)) == (429, "throttled")


def test_the_report_page(player):
    [reporter] = new_players(1)
    table = start_table(mode="quick", rules="quick", players=[player, *new_players(3)])
    client, address = browsing(reporter), f"/report/{player.name.upper()}"
    assert f'name="table" value="{table.pk}"' in client.get(address, {"table": table.pk}).text
    refused = client.post(address, {"text": "Kept for me", "table": table.pk})
    assert (refused.status_code, "Kept for me" in refused.text) == (400, True)
    assert client.post(address, {"reason": "name", "table": table.pk}).url == "/sanctions"
    assert Report.objects.get().table == table
    assert client.get("/report/no%00body").status_code == 404


def test_chat_and_closed_cases_are_kept_for_their_time(moderator, player):
    say(player, "room:ANY", "Rude")
    closed, still_open = reported(player), reported(new_players(1)[0])
    act(moderator, f"cases/{closed.pk}/resolve", outcome="upheld")
    retention.forget()
    assert (Quote.objects.count(), Case.objects.count()) == (1, 2)
    Quote.objects.update(said_at=timezone.now() - timedelta(days=retention.CHAT_DAYS))
    retention.forget()
    assert (Quote.objects.count(), Case.objects.count()) == (0, 2)
    long_ago = timezone.now() - timedelta(days=retention.CLOSED_CASE_DAYS)
    Case.objects.exclude(closed_at=None).update(closed_at=long_ago)
    retention.forget()
    assert Case.objects.get() == still_open


def test_personal_data_names_no_accuser_and_goes_with_the_account(moderator, colleague, player):
    [reporter] = new_players(1)
    case = reported(player, reporter, text="I live in Erbil")
    given(moderator, player, "mute", case=case.pk)
    act(moderator, f"cases/{case.pk}/claim")
    assert personal.export(reporter)["reports"][0]["text"] == "I live in Erbil"
    exported = str(personal.export(player))
    assert "Insults in the chat" in exported
    assert reporter.name not in exported
    assert moderator.name not in exported
    for leaver in (reporter, moderator):
        personal.erase(leaver)
        leaver.delete()
    [report] = look(colleague, f"cases/{case.pk}")["reports"]
    assert (report["reporter"], report["text"]) == (None, "")
    assert "Deleted player" in browsing(colleague).get("/desk/log").text
    assert [entry["actor_name"] for entry in look(colleague, "log")["log"]] == [None, None]
