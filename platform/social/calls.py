"""`friends`, `blocks`, `mutes`, `people` and `notices`."""

from collections.abc import Callable

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import valid
from accounts.authentication import signed_in
from accounts.models import Player
from accounts.schema import described
from social import barriers, circle, friends, inbox, notices, people, shapes

THE_RELATION = {200: shapes.RelationSerializer}
A_PAGE = {200: shapes.RelationsSerializer}
OLDER = [shapes.OlderSerializer]


def _do(deed: Callable[[Player, Player], None], request: Request, name: str) -> Response:
    player, other = signed_in(request), people.named(name)
    deed(player, other)
    return Response(circle.relations(player.pk, [other])[0].shown())


def _behind(kind: str, request: Request) -> Response:
    before = valid(shapes.OlderSerializer(data=request.query_params)).get("before")
    return Response(circle.behind_barriers(signed_in(request).pk, kind, before))


class People(APIView):
    @described("Find players by name", A_PAGE, parameters=[shapes.NameSearchSerializer])
    def get(self, request: Request) -> Response:
        name = valid(shapes.NameSearchSerializer(data=request.query_params))["name"]
        found = circle.relations(signed_in(request).pk, people.search(name))
        return Response({"players": [each.shown() for each in found], "next": None})


class Friends(APIView):
    @described("Your friends and requests", {200: shapes.CircleSerializer})
    def get(self, request: Request) -> Response:
        return Response(circle.of(signed_in(request).pk))


class Friend(APIView):
    @described("Ask to be friends, or accept", THE_RELATION)
    def put(self, request: Request, name: str) -> Response:
        return _do(friends.befriend, request, name)

    @described("End a friendship, or cancel or decline a request", THE_RELATION)
    def delete(self, request: Request, name: str) -> Response:
        return _do(friends.part, request, name)


class Blocks(APIView):
    @described("Those whom you have blocked", A_PAGE, parameters=OLDER)
    def get(self, request: Request) -> Response:
        return _behind(barriers.BLOCK, request)


class Block(APIView):
    @described("Block a player", THE_RELATION)
    def put(self, request: Request, name: str) -> Response:
        return _do(barriers.block, request, name)

    @described("Unblock a player", THE_RELATION)
    def delete(self, request: Request, name: str) -> Response:
        return _do(barriers.unblock, request, name)


class Mutes(APIView):
    @described("Those whom you have muted", A_PAGE, parameters=OLDER)
    def get(self, request: Request) -> Response:
        return _behind(barriers.MUTE, request)


class Mute(APIView):
    @described("Mute a player", THE_RELATION)
    def put(self, request: Request, name: str) -> Response:
        return _do(barriers.mute, request, name)

    @described("Unmute a player", THE_RELATION)
    def delete(self, request: Request, name: str) -> Response:
        return _do(barriers.unmute, request, name)


class Notices(APIView):
    @described(
        "Your notices, newest first",
        {200: shapes.InboxSerializer},
        parameters=[shapes.NoticeQuerySerializer],
    )
    def get(self, request: Request) -> Response:
        given = valid(shapes.NoticeQuerySerializer(data=request.query_params))
        return Response(inbox.page(signed_in(request).pk, **given))


class Read(APIView):
    @described("Mark notices as read", {204: None}, shapes.ReadSerializer)
    def post(self, request: Request) -> Response:
        given = valid(shapes.ReadSerializer(data=request.data))
        notices.mark_read(signed_in(request).pk, **given)
        return Response(status=204)
