"""What staff can list: the rows, the tabs and the search, for the desk and the API alike."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import Model, OuterRef, Prefetch, Q, QuerySet, Subquery, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce, Collate, Concat, Now
from django.db.models.lookups import Exact
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import AuditEntry, Player
from accounts.text import plain
from games.tables.models import Seat, Table
from games.tables.seating import IN_PLAY
from moderation.models import Announcement, Appeal, Case, Kind, Sanction

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

type Rows = QuerySet[Any]

OUTLINE = "mode", "live", "began_ms"
BY_NAME = _("A player's whole name")


class Tab(NamedTuple):
    label: "StrOrPromise"
    where: Q
    order: str


@dataclass(frozen=True)
class Listing:
    name: str
    title: "StrOrPromise"
    # All that this member of staff may see.
    rows: Callable[[Player], Rows]
    tabs: dict[str, Tab]
    # Always by an index.
    find: Callable[[Rows, str], Rows] | None = None
    hint: "StrOrPromise" = BY_NAME

    def chosen(self, show: str | None, query: str) -> str | None:
        """The first tab by default, but a search looks through them all."""
        if show in self.tabs:
            return show
        return None if query.strip() else next(iter(self.tabs))

    def shown(self, rows: Rows, tab: str | None) -> Rows:
        return rows.filter(self.tabs[tab].where).order_by(self.tabs[tab].order) if tab else rows

    def found(self, rows: Rows, query: str) -> Rows:
        return self.find(rows, plain(query)) if self.find and query.strip() else rows


def named(name: str) -> int:
    """The id of the player of this name; one that nobody has, if there is none."""
    return Player.objects.filter(key=names.fold(name)).values_list("pk", flat=True).first() or 0


def waiting(actor: Player) -> dict[str, int]:
    """How many rows the queues' first tabs have. Joining the appeals' sanctions would be slow."""
    appeals = Appeal.objects.filter(granted=None).exclude(sanction__in=actor.sanctions.all())
    return {CASES.name: CASES.shown(cases(actor), "open").count(), APPEALS.name: appeals.count()}


@cache
def with_names[M: Model](model: type[M], *players: str, whole: str = "") -> QuerySet[M]:
    """With only the names of these players, since each column of a query takes time to build."""
    related = [*players, whole] if whole else players
    unread = [each.name for each in Player._meta.fields if each.name not in ("id", "name")]
    rows = model._default_manager.select_related(*related)
    return rows.defer(*(f"{player}__{field}" for player in players for field in unread))


def cases(actor: Player) -> QuerySet[Case]:
    rows = with_names(Case, "claimed_by", "closed_by", whole="subject").defer("evidence")
    return rows.exclude(parties__contains=[actor.pk]).order_by("-id")


def sanctions(actor: Player) -> QuerySet[Sanction]:
    rows = with_names(Sanction, "given_by", "appeal__decided_by", whole="player")
    return rows.exclude(player=actor).order_by("-id")


def tables() -> QuerySet[Table]:
    """Never the secret, the record or the settings, where a written position has its hands."""
    return _outlines().prefetch_related(_seated(), "result", "voided")


def some_tables(ids: Collection[str]) -> list[Table]:
    """For so few, joins are quicker than further queries."""
    return list(_joined().filter(pk__in=ids).prefetch_related(_seated())) if ids else []


def _seated() -> "Prefetch[Any]":
    return Prefetch("seats", with_names(Seat, "player").order_by("number"), "seated")


@cache
def _joined() -> QuerySet[Table]:
    return _outlines().select_related("result", "voided").only(*OUTLINE, "result", "voided")


@cache
def _outlines() -> QuerySet[Table]:
    """Built once, since that takes longer than running it."""
    outline = Table.objects.only(*OUTLINE).annotate(rules=KT("settings__rules"))
    paused = Q(Exact(_last_steer(), "table.pause"), live=True)
    return outline.annotate(paused=paused).order_by("-began_ms")


def _last_steer() -> Coalesce:
    """Only staff pause a table, so the audit log can tell without a fold of its moves."""
    steers = AuditEntry.objects.filter(
        target=Concat(Value("table:"), Collate(OuterRef("pk"), "default")),
        action__in=["table.pause", "table.resume"],
    )
    return Coalesce(Subquery(steers.order_by("-at", "-id").values("action")[:1]), Value(""))


def _log(actor: Player) -> QuerySet[AuditEntry]:
    """Without the work on cases about themselves, of which they are not to know."""
    entries = AuditEntry.objects.exclude(subject=actor, action__startswith="case.")
    return entries.select_related("actor", "subject").order_by("-id")


def _find_table(rows: Rows, text: str) -> Rows:
    by_id = rows.filter(pk=text)
    # Seats are in the order of their tables, so only a page of these need be read.
    return by_id if by_id.exists() else rows.filter(seats__player=named(text)).order_by("-seats")


def _find_entry(rows: Rows, text: str) -> Rows:
    player = named(text)
    return rows.filter(Q(actor=player) | Q(subject=player) | Q(target=text))


def _find_sanction(rows: Rows, text: str) -> Rows:
    return rows.filter(player=named(text))


_IN_FORCE = (
    Q(over_at=None)
    & (Q(ends_at=None) | Q(ends_at__gt=Now()))
    & ~Q(kind=Kind.RENAME, player__must_rename=False)
)
_ALL = Tab(_("All"), Q(), "-id")

CASES = Listing(
    "cases",
    _("Cases"),
    cases,
    {
        "open": Tab(_("Waiting"), Q(closed_at=None), "id"),
        "closed": Tab(_("Decided"), Q(closed_at__isnull=False), "-closed_at"),
    },
    lambda rows, text: rows.filter(subject=named(text)),
)
APPEALS = Listing(
    "appeals",
    _("Appeals"),
    lambda actor: sanctions(actor).filter(appeal__isnull=False),
    {
        "open": Tab(_("Waiting"), Q(appeal__granted=None), "appeal__at"),
        "closed": Tab(_("Decided"), Q(appeal__granted__isnull=False), "-id"),
    },
    _find_sanction,
)
PLAYERS = Listing(
    "players",
    _("Players"),
    lambda actor: Player.objects.defer("password"),
    {"all": _ALL, "staff": Tab(_("Staff"), ~Q(roles=[]), "id")},
    lambda rows, text: rows.filter(key__startswith=names.fold(text)).order_by("key"),
    _("The start of a name"),
)
TABLES = Listing(
    "tables",
    _("Tables"),
    lambda actor: tables(),
    {
        "live": Tab(_("In play"), IN_PLAY, "-began_ms"),
        "paused": Tab(_("Paused"), IN_PLAY & Q(paused=True), "-began_ms"),
        "over": Tab(_("Finished"), Q(result__isnull=False), "-result__ended_at"),
    },
    _find_table,
    _("A whole name, or a table id"),
)
SANCTIONS = Listing(
    "sanctions",
    _("Sanctions"),
    sanctions,
    {"in_force": Tab(_("In force"), _IN_FORCE, "-id"), "all": _ALL},
    _find_sanction,
)
ANNOUNCEMENTS = Listing(
    "announcements",
    _("Announcements"),
    lambda actor: Announcement.objects.filter(ends_at__gt=Now()).order_by("-id"),
    {"all": _ALL},
    hint="",
)
LOG = Listing("log", _("Audit log"), _log, {"all": _ALL}, _find_entry)
LISTINGS = (CASES, APPEALS, PLAYERS, TABLES, SANCTIONS, ANNOUNCEMENTS, LOG)
