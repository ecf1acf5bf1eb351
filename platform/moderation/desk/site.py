"""The admin site. It has these routes alone: none of the admin's own, and so no second sign-in."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, path
from django.views.decorators.http import require_safe
from unfold.sites import UnfoldAdminSite

from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.models import AuditEntry, Player, Role
from accounts.staff import has_two_factor
from games.tables.models import Table
from moderation.desk import acts, lists, views
from moderation.desk.admins import ListingAdmin
from moderation.models import Announcement, Case, Sanction

type View = Callable[..., HttpResponse]

MODELS: dict[str, type[Model]] = {
    "cases": Case,
    "appeals": Sanction,
    "players": Player,
    "tables": Table,
    "sanctions": Sanction,
    "announcements": Announcement,
    "log": AuditEntry,
}


class Desk(UnfoldAdminSite):
    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        """`guarded` has checked the second factor."""
        actor = signed_in(request)
        return super().each_context(request) | {
            "moderates": actor.has_role(Role.MODERATOR),
            "organises": actor.has_role(Role.ORGANISER),
            "administers": actor.has_role(Role.ADMINISTRATOR),
        }

    def get_urls(self) -> list[URLResolver | URLPattern]:
        return [
            path("", self.page(views.dashboard, moderators_only=False), name="index"),
            path(acts.CASE, self.page(views.case), name="case"),
            path(acts.PLAYER, self.page(views.player), name="player"),
            path(acts.SANCTION, self.page(views.sanction), name="sanction"),
            path(acts.TABLE, self.page(views.table), name="table"),
            *(path(each.name, self.listing(each), name=each.name) for each in lists.LISTINGS),
            *(
                path(act.route, self.guarded(views.form_for(act)), name=act.name)
                for act in acts.ACTS
            ),
        ]

    def listing(self, listing: lists.Listing) -> View:
        admin = ListingAdmin(MODELS[listing.name], self, listing)
        view = partial(admin.changelist_view, extra_context={"title": listing.title})
        return self.guarded(require_safe(view))

    def page(self, view: Callable[..., views.Page], moderators_only: bool = True) -> View:
        @require_safe
        @wraps(view)
        def drawn(request: HttpRequest, **where: object) -> HttpResponse:
            template, context = view(request, **where)
            return render(request, template, self.each_context(request) | context)

        return self.guarded(drawn, moderators_only)

    def guarded(self, view: View, moderators_only: bool = True) -> View:
        """A visitor is sent to the site's own sign-in page, which asks for the second factor."""
        inner: View = self.admin_view(view)

        @login_required
        @wraps(view)
        def checked(request: HttpRequest, **where: object) -> HttpResponse:
            player = signed_in(request)
            if player.roles and not has_two_factor(player):
                return render(request, "moderation/two_factor.html", status=403)
            if not (player.has_role(Role.MODERATOR) if moderators_only else player.is_staff):
                return render(request, "403.html", status=403)
            try:
                return inner(request, **where)
            except Problem as problem:
                return render(request, "403.html", {"why": problem.message}, status=403)

        return checked


desk = Desk(name="admin")
