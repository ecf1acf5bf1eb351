"""Reporting a player."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.api import Problem
from accounts.limits import Limit
from accounts.models import Player
from accounts.text import plain
from games.chat import channels, excerpts
from games.tables.models import Seat, Table
from moderation import cases, guards
from moderation.models import REPORTS, Quote, Report
from social import pace

MOST_A_DAY = 20
# Guests cost nothing to make, so their address has a limit too.
BY_ADDRESS = Limit(rate=0.1, burst=200)
# How many of the reporter's matches are searched for one that they shared.
RECENT_MATCHES = 10


def player_named(name: str) -> Player | None:
    return Player.objects.filter(key=names.fold(plain(name))).first()


@transaction.atomic
def file(
    reporter: Player,
    address: str,
    player: str,
    reason: str,
    text: str = "",
    table: str = "",
    channel: str = "",
) -> Report:
    """The same report again, while its case is open, adds nothing."""
    pace.charge(BY_ADDRESS, address, _("Too many reports. Try again later."))
    subject = player_named(player)
    if subject is None:
        raise Problem(404, "not_found", _("Nobody has that name."))
    if subject == reporter:
        raise Problem(400, "yourself", _("You cannot report yourself."))
    for player_id in sorted((reporter.pk, subject.pk)):
        guards.locked(player_id)
    table_id = _match(reporter, subject, table)
    channel = channel or f"table:{table or table_id or ''}"
    channel = channel if channels.may_read(channel, reporter) else ""
    case = cases.opened(
        subject.pk, REPORTS, tables=filter(None, [table_id]), reporters=[reporter.pk]
    )
    report, is_new = case.reports.get_or_create(
        reporter=reporter, reason=reason, text=text, table_id=table_id, channel=channel
    )
    if is_new:
        if reporter.reports.filter(at__gt=timezone.now() - timedelta(days=1)).count() > MOST_A_DAY:
            raise Problem(429, "throttled", _("Too many reports. Try again later."))
        case.report_count += 1
        case.save()
        _copy_chat(report, subject)
    return report


def _match(reporter: Player, subject: Player, named: str) -> str | None:
    """The one named, or else the last that the two shared."""
    theirs = Seat.objects.filter(player=subject).values_list("table", flat=True)
    if not named:
        recent = reporter.seats.order_by("-id").values("table")[:RECENT_MATCHES]
        return theirs.filter(table__in=recent).order_by("-id").first()
    if not Table.objects.filter(pk=named).exists():
        raise Problem(400, "invalid", _("There is no such match."))
    # Not one that they only watched, or naming a moderator's table would bar them from the case.
    return theirs.filter(table=named).first()


def _copy_chat(report: Report, subject: Player) -> None:
    """The channel's latest lines, and the subject's own from wherever they spoke."""
    heard = excerpts.around(report.channel, report.at) if report.channel else []
    lines = heard + [line for line in excerpts.recent_by(subject.pk) if line not in heard]
    Quote.objects.bulk_create(
        Quote(
            report=report,
            author_id=line["player"],
            channel=line["channel"],
            text=line["text"],
            phrase=line["phrase"],
            said_at=line["at"],
        )
        for line in lines
    )
