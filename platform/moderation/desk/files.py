"""All that staff are shown of one case, one player or one table."""

from dataclasses import dataclass

from django.db.models import Count, Prefetch, Q, QuerySet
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
    # Not read until it is shown, which a case's page does not do.
    tables: QuerySet[Table]
    same_device: list[Player]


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
    player = get_object_or_404(lists.PLAYERS.rows(actor), pk=player_id)
    made = player.reports.aggregate(
        reports_made=Count("*"), reports_upheld=Count("id", Q(case__outcome=Outcome.UPHELD))
    )
    latest = player.seats.order_by("-id").values("table")[:RECENT]
    devices = player.visits.exclude(device="").values("device")
    sharing = Visit.objects.filter(device__in=devices).exclude(player=player).values("player")
    return PlayerFile(
        player=player,
        points=ladder.standing_of(player).shown_points,
        sanctions=list(lists.sanctions(actor).filter(player=player)[:MOST]),
        cases=list(lists.cases(actor).filter(subject=player)[:MOST]),
        tables=lists.tables().filter(pk__in=latest),
        same_device=list(lists.PLAYERS.rows(actor).filter(pk__in=sharing).order_by("-id")[:RECENT]),
        **made,
    )


def of_case(actor: Player, case_id: int, page: int = 1) -> CaseFile:
    """`page` turns the pages of its reports, newest first."""
    cases = Case.objects.select_related("subject", "claimed_by", "closed_by")
    case = get_object_or_404(cases, pk=case_id)
    guards.check_case(actor, case)
    chat = Prefetch("chat", Quote.objects.select_related("author"))
    reports = case.reports.select_related("reporter").prefetch_related(chat).order_by("-id")
    shown, more = paging.cut(reports, page)
    return CaseFile(
        case=case,
        others=list(lists.PLAYERS.rows(actor).filter(pk__in=case.others).order_by("id")),
        tables=list(lists.tables().filter(pk__in=case.tables[-MOST:])),
        reports=shown,
        more_reports=more,
        notes=list(case.notes.select_related("author").order_by("-id")[:MOST]),
        history=of_player(actor, case.subject_id),
    )


def of_table(actor: Player, table_id: str) -> TableFile:
    table = get_object_or_404(lists.tables(), pk=table_id)
    log = lists.LOG.rows(actor).filter(target=f"table:{table_id}")
    return TableFile(table, list(log[:MOST]))
