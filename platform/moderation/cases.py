"""Opening a case."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext_lazy

from accounts.models import Player
from moderation import guards
from moderation.models import REPORTS, Case

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# What the desk calls each kind of case. An app that opens cases adds its own when it is ready.
TITLES: dict[str, "StrOrPromise"] = {REPORTS: gettext_lazy("Reports from players")}


@transaction.atomic
def suspect(
    subject_id: int,
    kind: str,
    *,
    others: Iterable[int] = (),
    tables: Iterable[str] = (),
    template: str,
    evidence: Mapping[str, Any],
) -> Case | None:
    """Open or update the player's case of this kind. None if their account is gone."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=subject_id):
        return None
    case = opened(subject_id, kind, others=others, tables=tables)
    case.template, case.evidence = template, dict(evidence)
    case.save()
    return case


def last_closed(subject_id: int, kind: str) -> datetime | None:
    """When staff last judged this suspicion, so that the same evidence need not reopen it."""
    cases = Case.objects.filter(subject=subject_id, kind=kind)
    closed_at: datetime | None = cases.aggregate(last=Max("closed_at"))["last"]
    return closed_at


def opened(
    subject_id: int,
    kind: str,
    *,
    others: Iterable[int] = (),
    tables: Iterable[str] = (),
    reporters: Iterable[int] = (),
) -> Case:
    """The open case with these added, for a caller who holds the subject's lock and saves it."""
    case, _new = Case.objects.get_or_create(subject_id=subject_id, kind=kind, closed_at=None)
    added = [table for table in dict.fromkeys(tables) if table not in case.tables]
    case.tables += added
    case.others = sorted({*case.others, *others} - {subject_id})
    stakes = {subject_id, *case.others, *reporters, *guards.seated_at(added)}
    case.parties = sorted(stakes.union(case.parties))
    if case.claimed_by_id in case.parties:
        case.claimed_by = case.claimed_at = None
    return case


def title(case: Case) -> str:
    return str(TITLES.get(case.kind, case.kind))
