"""All that staff are shown of one case, one player or one table."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Prefetch, Q
from django.shortcuts import get_object_or_404

from accounts.models import AuditEntry, Player, Visit
from games.tables.models import Table
from matchmaking import ladder
from moderation import guards, paging
from moderation.desk import lists
from moderation.models import Case, Note, Outcome, Quote, Report, Sanction

RECENT = 10
MOST = 50


@dataclass
class PlayerFile:
    player: Player
    points: int | None
    reports_made: int
    reports_upheld: int
    sanctions: list[Sanction]
    cases: list[Case]
    same_device: list[Player]

    @cached_property
    def tables(self) -> list[Table]:
        """Not read until it is shown, which a case's page does not do."""
        latest = self.player.seats.order_by("-id").values_list("table", flat=True)
        return lists.some_tables(list(latest[:RECENT]))


@dataclass
class CaseFile:
    case: Case
    others: list[Player]
    tables: list[Table]
    reports: list[Report]
    more_reports: bool
    notes: list[Note]
    history: PlayerFile


@dataclass
class TableFile:
    table: Table
    log: list[AuditEntry]


def of_player(actor: Player, player_id: int) -> PlayerFile:
    return _history(actor, get_object_or_404(lists.PLAYERS.rows(actor), pk=player_id))


def _history(actor: Player, player: Player) -> PlayerFile:
    made = player.reports.aggregate(
        reports_made=Count("*"), reports_upheld=Count("id", Q(case__outcome=Outcome.UPHELD))
    )
    devices = player.visits.exclude(device="").values("device")
    sharing = Visit.objects.filter(device__in=devices).exclude(player=player).values("player")
    return PlayerFile(
        player=player,
        points=ladder.standing_of(player).shown_points,
        sanctions=list(lists.sanctions(actor).filter(player=player)[:MOST]),
        cases=list(lists.cases(actor).filter(subject=player)[:MOST]),
        same_device=list(lists.PLAYERS.rows(actor).filter(pk__in=sharing).order_by("-id")[:RECENT]),
        **made,
    )


def of_case(actor: Player, case_id: int, page: int = 1) -> CaseFile:
    """`page` turns the pages of its reports, newest first."""
    cases = lists.with_names(Case, "claimed_by", "closed_by", whole="subject")
    case = get_object_or_404(cases, pk=case_id)
    guards.check_case(actor, case)
    chat = Prefetch("chat", lists.with_names(Quote, "author").all())
    reports = lists.with_names(Report, "reporter").filter(case=case).prefetch_related(chat)
    shown, more = paging.cut(reports.order_by("-id"), page)
    others = lists.PLAYERS.rows(actor).filter(pk__in=case.others).order_by("id")
    return CaseFile(
        case=case,
        others=list(others) if case.others else [],
        tables=lists.some_tables(case.tables[-MOST:]),
        reports=shown,
        more_reports=more,
        notes=list(lists.with_names(Note, "author").filter(case=case).order_by("-id")[:MOST]),
        history=_history(actor, case.subject),
    )


def of_table(actor: Player, table_id: str) -> TableFile:
    table = get_object_or_404(lists.tables(), pk=table_id)
    log = lists.LOG.rows(actor).filter(target=f"table:{table_id}")
    return TableFile(table, list(log[:MOST]))
