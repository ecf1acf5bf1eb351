"""`rooms`, and the calls under `rooms/CODE`."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import valid
from accounts.authentication import signed_in
from accounts.schema import described
from games.rooms import door, hosting, invitations, links, services, shapes, states
from games.rooms.terms import TermsSerializer, settle
from social import people

THE_ROOM = {200: shapes.RoomSerializer}
THE_INVITED = {200: shapes.InvitedSerializer}


def _invitation(request: Request, code: str) -> dict[str, str]:
    return {"code": code, "url": links.invitation(request, code)}


def _room(request: Request, code: str) -> Response:
    return Response(states.look(code, request.user.pk) | _invitation(request, code))


class Rooms(APIView):
    @described("Open a private room", {201: shapes.InvitationSerializer}, TermsSerializer)
    def post(self, request: Request) -> Response:
        terms = settle(valid(TermsSerializer(data=request.data)))
        door.allow_new_room(request)
        return Response(_invitation(request, services.open_room(signed_in(request), terms)), 201)


class Room(APIView):
    @described("A room's terms and who is in it", THE_ROOM)
    def get(self, request: Request, code: str) -> Response:
        return _room(request, door.find(request, code))


class Join(APIView):
    @described("Take the next free seat", {200: shapes.RoomSeatSerializer})
    def post(self, request: Request, code: str) -> Response:
        code = door.find(request, code)
        seat = services.join(code, signed_in(request))
        return Response({**_invitation(request, code), "seat": seat})


class Leave(APIView):
    @described("Leave a room", {204: None})
    def post(self, request: Request, code: str) -> Response:
        services.leave(door.find(request, code), signed_in(request))
        return Response(status=204)


class Start(APIView):
    @described(
        "Start a match or a rematch", {200: shapes.StartedSerializer}, shapes.StartSerializer
    )
    def post(self, request: Request, code: str) -> Response:
        given = valid(shapes.StartSerializer(data=request.data))
        table = hosting.start(door.find(request, code), signed_in(request), **given)
        return Response({"table": table})


class Settings(APIView):
    @described("Replace a room's terms", THE_ROOM, TermsSerializer)
    def post(self, request: Request, code: str) -> Response:
        terms = settle(valid(TermsSerializer(data=request.data)))
        code = door.find(request, code)
        hosting.change_terms(code, signed_in(request), terms)
        return _room(request, code)


class Move(APIView):
    @described("Move someone to a seat, swapping places", THE_ROOM, shapes.SeatChangeSerializer)
    def post(self, request: Request, code: str) -> Response:
        given = valid(shapes.SeatChangeSerializer(data=request.data))
        code = door.find(request, code)
        hosting.move(code, signed_in(request), **given)
        return _room(request, code)


class Bots(APIView):
    @described("Seat a bot", THE_ROOM, shapes.BotSeatSerializer)
    def post(self, request: Request, code: str) -> Response:
        given = valid(shapes.BotSeatSerializer(data=request.data))
        code = door.find(request, code)
        hosting.seat_bot(code, signed_in(request), **given)
        return _room(request, code)


class Remove(APIView):
    @described("Unseat a bot, or remove a guest for good", THE_ROOM, shapes.RemovalSerializer)
    def post(self, request: Request, code: str) -> Response:
        given = valid(shapes.RemovalSerializer(data=request.data))
        code = door.find(request, code)
        hosting.remove(code, signed_in(request), **given)
        return _room(request, code)


class Invitations(APIView):
    @described("The friends who have been invited and have not come", THE_INVITED)
    def get(self, request: Request, code: str) -> Response:
        return Response(invitations.waiting(door.find(request, code), signed_in(request)))


class Invitation(APIView):
    @described("Invite a friend", THE_INVITED)
    def put(self, request: Request, code: str, name: str) -> Response:
        code, player = door.find(request, code), signed_in(request)
        invitations.invite(code, player, people.named(name))
        return Response(invitations.waiting(code, player))

    @described("Withdraw an invitation, or decline your own", {204: None})
    def delete(self, request: Request, code: str, name: str) -> Response:
        invitations.cancel(door.find(request, code), signed_in(request), people.named(name))
        return Response(status=204)
