"""Every act of staff. Each is a form's address under /desk/ and a call under /api/v1/desk/."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.api import valid
from accounts.models import Player
from moderation import appeals, bodies, casework, house, matches, sanctions
from moderation.desk import shapes
from moderation.models import Kind
from moderation.paging import Shape
from moderation.shapes import AnnouncementSerializer

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

CASE, PLAYER = "cases/<int:case_id>", "players/<int:player_id>"
TABLE, SANCTION = "tables/<slug:table_id>", "sanctions/<int:sanction_id>"

# How the desk words each action in the audit log. Those of other apps show as they are stored.
ACTIONS: dict[str, "StrOrPromise"] = {
    "case.claim": _("Case claimed"),
    "case.release": _("Case released"),
    "case.note": _("Note added"),
    "case.resolve": _("Case resolved"),
    **{f"sanction.{kind}": kind.label for kind in Kind},
    "sanction.lift": _("Sanction lifted"),
    "appeal.grant": _("Appeal granted"),
    "appeal.refuse": _("Appeal refused"),
    "table.pause": _("Table paused"),
    "table.resume": _("Table resumed"),
    "table.abort": _("Match aborted"),
    "table.void": _("Match voided"),
    "player.void": _("Matches voided"),
    "announcement.post": _("Announcement posted"),
    "announcement.remove": _("Announcement taken down"),
    "drain.start": _("New matches stopped"),
    "drain.stop": _("New matches allowed"),
    "roles.set": _("Roles changed"),
    "role.grant": _("Roles changed"),
}


class Act(NamedTuple):
    route: str
    summary: str
    service: Callable[..., Any]
    body: Shape | None = None
    answer: Shape | None = None

    @property
    def name(self) -> str:
        return self.service.__name__

    def do(self, actor: Player, data: Any, **where: object) -> Any:
        return self.service(actor, **where, **(valid(self.body(data=data)) if self.body else {}))


_CASE, _SANCTION = shapes.DeskCaseSerializer, shapes.DeskSanctionSerializer
_REASON = bodies.StaffReasonSerializer

ACTS = (
    Act(f"{CASE}/claim", "Claim a case", casework.claim, None, _CASE),
    Act(f"{CASE}/release", "Give a claim up", casework.release, None, _CASE),
    Act(f"{CASE}/notes", "Add a note for staff", casework.note, bodies.WordsSerializer, _CASE),
    Act(
        f"{CASE}/resolve",
        "Close a case, and tell its reporters",
        casework.resolve,
        bodies.ResolutionSerializer,
        _CASE,
    ),
    Act(
        f"{PLAYER}/sanctions",
        "Sanction a player",
        sanctions.give,
        bodies.NewSanctionSerializer,
        _SANCTION,
    ),
    Act(
        f"{PLAYER}/void",
        "Void a player's recent matches",
        matches.void_all,
        bodies.VoidingSerializer,
        shapes.VoidedMatchesSerializer,
    ),
    Act(
        f"{PLAYER}/roles",
        "Set a player's roles, as an administrator",
        house.set_roles,
        bodies.RolesSerializer,
        shapes.DeskPlayerSerializer,
    ),
    Act(f"{SANCTION}/lift", "Lift a sanction", sanctions.lift, _REASON, _SANCTION),
    Act(
        f"{SANCTION}/decide",
        "Decide a sanction's appeal",
        appeals.decide,
        bodies.DecisionSerializer,
        _SANCTION,
    ),
    Act(f"{TABLE}/pause", "Pause a live table", matches.pause, _REASON),
    Act(f"{TABLE}/resume", "Resume a paused table", matches.resume, _REASON),
    Act(f"{TABLE}/abort", "End a live match so that it counts for nothing", matches.abort, _REASON),
    Act(f"{TABLE}/void", "Void a finished match, and refund its losers", matches.void, _REASON),
    Act(
        "announcements/post",
        "Show an announcement on every page",
        house.announce,
        bodies.NewAnnouncementSerializer,
        AnnouncementSerializer,
    ),
    Act("announcements/<int:announcement_id>/remove", "Take an announcement down", house.take_down),
    Act(
        "drain",
        "Stop or allow new matches, as an administrator",
        house.drain,
        bodies.DrainSerializer,
    ),
)
