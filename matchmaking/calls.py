"""`queue`, `leaderboard`, and what a match did to one's rank."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import Problem, valid
from accounts.authentication import signed_in
from accounts.models import Player
from accounts.schema import described
from matchmaking import boards, duos, ladder, polling, queues, seasons, shapes, waves
from matchmaking.models import Season
from matchmaking.modes import MODES


class Queue(APIView):
    @described("Your ticket, without renewing it or answering", {200: shapes.TicketSerializer})
    def get(self, request: Request) -> Response:
        if (ticket := polling.ticket_of(signed_in(request))) is None:
            raise Problem(404, "not_queued", _("You are no longer in this queue."))
        return Response(ticket)

    @described(
        "Join a queue, or start against bots",
        {200: shapes.JoinedSerializer},
        shapes.QueueSerializer,
    )
    def post(self, request: Request) -> Response:
        asked, player = valid(shapes.QueueSerializer(data=request.data)), signed_in(request)
        mode = MODES[asked["mode"]]
        answer = {"mode": mode.key, "waiting": 0}
        if asked["bots"]:
            table = queues.play_bots(player, mode, asked["level"])
            return Response(answer | {"table": table.id, "commitment": table.commitment})
        queues.join(player, mode, duos.named(asked["partner"]) if asked.get("partner") else None)
        # A wave may have seated them already.
        return Response(polling.ticket_of(player) or answer)

    @described("Leave the queue, or decline a ready check", {204: None})
    def delete(self, request: Request) -> Response:
        queues.leave(signed_in(request))
        return Response(status=204)


class Ready(APIView):
    @described("Answer the ready check", {204: None})
    def post(self, request: Request) -> Response:
        if not waves.answer(signed_in(request).pk):
            raise Problem(409, "no_check", _("There is no ready check to answer."))
        return Response(status=204)


class Practice(APIView):
    @described(
        "Play bots while you wait",
        {200: shapes.PracticeTableSerializer},
        shapes.PracticeSerializer,
    )
    def post(self, request: Request) -> Response:
        level = valid(shapes.PracticeSerializer(data=request.data))["level"]
        table = queues.practise(signed_in(request), level)
        return Response(shapes.PracticeTableSerializer(table).data)


class Change(APIView):
    @described("What a ranked match did to your points, and why", {200: shapes.ChangeSerializer})
    def get(self, request: Request, table_id: str) -> Response:
        if (entry := ladder.changes(signed_in(request), [table_id]).get(table_id)) is None:
            raise Http404
        return Response(shapes.ChangeSerializer(entry).data)


class Leaderboard(APIView):
    permission_classes = [AllowAny]

    @described(
        "The placed players or duos by points",
        {200: shapes.LeaderboardSerializer},
        parameters=[shapes.BoardQuerySerializer],
    )
    def get(self, request: Request) -> Response:
        asked = valid(shapes.BoardQuerySerializer(data=request.query_params))
        page = look_up(asked, request.user if isinstance(request.user, Player) else None)
        if page is None:
            raise Problem(404, "not_listed", _("You are not on this leaderboard."))
        return Response(shapes.LeaderboardSerializer(page).data)


def look_up(asked: Mapping[str, Any], viewer: Player | None) -> boards.Page | None:
    """The page that a `BoardQuerySerializer` asks for; None if `me` is on none."""
    if viewer is None and (asked["me"] or asked["board"] == boards.FRIENDS):
        raise NotAuthenticated
    season = seasons.current()
    if asked.get("season", season.number) != season.number:
        season = get_object_or_404(Season, number=asked["season"])
    board = boards.Board(asked["board"], season, viewer)
    if viewer and asked["me"]:
        number = board.page_of(viewer)
        return board.page(number) if number else None
    return board.search(asked["q"], asked["page"]) if asked.get("q") else board.page(asked["page"])
