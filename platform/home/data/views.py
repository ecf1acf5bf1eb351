from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.standing import open_to_banned
from games.tables.seating import live_table
from home.data import archive, deletion
from home.data.calls import PartSerializer


@open_to_banned
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    player, error, status = signed_in(request), None, 200
    if request.method == "POST":
        asked = PartSerializer(data=request.POST)
        if not asked.is_valid():
            raise Http404
        try:
            return archive.download(player, asked.validated_data["part"])
        except Problem as problem:
            error, status = problem.message, problem.status_code
    context = {"parts": range(1, archive.parts(player) + 1), "error": error}
    return render(request, "home/export.html", context, status=status)


@open_to_banned
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    player, error = signed_in(request), None
    if request.method == "POST":
        try:
            deletion.confirm(player, request.POST.get("confirm", ""))
        except Problem as problem:
            error = problem.message
        else:
            deletion.delete(player.pk)
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    context = {"error": error, "word": deletion.word(), "table": live_table(player)}
    return render(request, "home/delete.html", context)
