"""The calls under `account`, but for two-factor."""

from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import credentials, emails, limits, services, shapes, tokens
from accounts.api import Problem, valid
from accounts.authentication import signed_in
from accounts.calls.callers import keep_session, welcome, with_password
from accounts.schema import described
from accounts.standing import open_to_banned

SUMMARY = {200: shapes.AccountSerializer}


@open_to_banned
class Account(APIView):
    @described("Your account's settings", SUMMARY)
    def get(self, request: Request) -> Response:
        return Response(services.summary(signed_in(request)))


@open_to_banned
class Name(APIView):
    @described("Take the new name that a moderator demands", SUMMARY, shapes.NewNameSerializer)
    def post(self, request: Request) -> Response:
        player = signed_in(request)
        services.rename(player, valid(shapes.NewNameSerializer(data=request.data))["username"])
        return Response(services.summary(player))


@open_to_banned
class Password(APIView):
    @described(
        "Change your password; a new token replaces all the old ones",
        {200: shapes.TokenSerializer},
        shapes.PasswordChangeSerializer,
    )
    def post(self, request: Request) -> Response:
        player, given = with_password(request, shapes.PasswordChangeSerializer)
        credentials.set_password(player, given["new_password"])
        keep_session(request, player)
        return Response(welcome(player))


class Email(APIView):
    throttle_classes = [limits.by_address(limits.MAIL_REQUESTS)]

    @described("Give an email address, or null for none", SUMMARY, shapes.EmailChangeSerializer)
    def post(self, request: Request) -> Response:
        player, given = with_password(request, shapes.EmailChangeSerializer)
        if given["email"] is None:
            emails.remove(player)
        else:
            emails.offer(request, player, given["email"])
        return Response(services.summary(player))


@open_to_banned
class SignOutEverywhere(APIView):
    @described("End all your sessions and tokens, this one too", {204: None})
    def post(self, request: Request) -> Response:
        if (player := signed_in(request)).is_guest:
            raise Problem(403, "guest", _("Sign up first."))
        credentials.sign_out_everywhere(player)
        return Response(status=204)


class OwnTokens(APIView):
    @described(
        "Your tokens, newest first",
        {200: shapes.TokenPageSerializer},
        parameters=[shapes.TokenPageQuerySerializer],
    )
    def get(self, request: Request) -> Response:
        asked = valid(shapes.TokenPageQuerySerializer(data=request.query_params))
        page = tokens.listed(signed_in(request), asked["page"])
        current = isinstance(request.auth, bytes) and tokens.digest(request.auth)
        listed = [token.shown() | {"current": token.digest == current} for token in page]
        onward = page.next_page_number() if page.has_next() else None
        return Response({"tokens": listed, "page": page.number, "next": onward})

    @described("Make a named token", {201: shapes.MadeTokenSerializer}, shapes.NewTokenSerializer)
    def post(self, request: Request) -> Response:
        player, given = with_password(request, shapes.NewTokenSerializer)
        token = credentials.issue_token(player, given["name"])
        return Response({"id": tokens.handle(token), "token": token}, 201)


@open_to_banned
class OwnToken(APIView):
    @described("Revoke a token, and close its sockets", {204: None})
    def delete(self, request: Request, id: str) -> Response:
        tokens.revoke(signed_in(request), id)
        return Response(status=204)
