"""The calls that need no account: becoming a player, signing in, and the links in our mail."""

from django.contrib.auth import authenticate
from django.utils.translation import gettext as _
from rest_framework.exceptions import Throttled
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import credentials, emails, limits, shapes
from accounts.api import Problem, valid
from accounts.calls.callers import keep_session, welcome
from accounts.forms import WRONG_CODE, CodeForm
from accounts.models import Player
from accounts.schema import described
from accounts.services import register
from accounts.staff import has_two_factor

WELCOMED = {201: shapes.TokenSerializer}


class ForAnyone(APIView):
    authentication_classes = ()
    permission_classes = [AllowAny]
    throttle_classes = [limits.by_address(limits.SIGN_INS)]


class Guests(ForAnyone):
    throttle_classes = [limits.by_address(limits.NEW_GUESTS)]

    @described("Become a guest", WELCOMED)
    def post(self, request: Request) -> Response:
        return Response(welcome(Player.objects.create_guest()), 201)


class Players(APIView):
    permission_classes = [AllowAny]
    throttle_classes = [limits.by_address(limits.SIGN_UPS)]

    @described("Sign up; a guest keeps their history", WELCOMED, shapes.SignUpSerializer)
    def post(self, request: Request) -> Response:
        given = valid(shapes.SignUpSerializer(data=request.data))
        player = register(given["username"], given["password"], request.user, program=given["bot"])
        keep_session(request, player)
        return Response(welcome(player), 201)


class Tokens(ForAnyone):
    @described("Sign in for a new token", WELCOMED, shapes.CredentialsSerializer)
    def post(self, request: Request) -> Response:
        given = valid(shapes.CredentialsSerializer(data=request.data))
        player = authenticate(request, username=given["username"], password=given["password"])
        if player is None:
            raise Problem(401, "bad_credentials", _("That name and password do not match."))
        if has_two_factor(player):
            _check_code(player, given["code"])
        return Response(welcome(player), 201)


def _check_code(player: Player, code: str) -> None:
    if not code:
        raise Problem(401, "code_required", _("Enter the code from your authenticator app."))
    form = CodeForm(user=player, data={"code": code})
    if form.has_error("code", "throttled"):
        raise Throttled(1 / limits.WRONG_CODES.rate)
    if not form.is_valid():
        raise Problem(401, "bad_code", str(WRONG_CODE))


class ResetLinks(ForAnyone):
    throttle_classes = [limits.by_address(limits.MAIL_REQUESTS)]

    @described("Mail a link to reset a password", {204: None}, shapes.ResetRequestSerializer)
    def post(self, request: Request) -> Response:
        emails.ask_for_reset(valid(shapes.ResetRequestSerializer(data=request.data))["email"])
        return Response(status=204)


class Resets(ForAnyone):
    @described("Set a password with such a link", {204: None}, shapes.PasswordResetSerializer)
    def post(self, request: Request) -> Response:
        given = valid(shapes.PasswordResetSerializer(data=request.data))
        credentials.reset(given["key"], given["new_password"])
        return Response(status=204)


class EmailConfirmations(ForAnyone):
    @described("Confirm an email address", {204: None}, shapes.MailedKeySerializer)
    def post(self, request: Request) -> Response:
        emails.confirm(request, valid(shapes.MailedKeySerializer(data=request.data))["key"])
        return Response(status=204)
