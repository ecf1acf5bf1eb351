"""`POST guests`, `POST players` and `POST tokens`."""

from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import limits, names, tokens
from accounts.api import Problem, valid
from accounts.models import Player
from accounts.schema import described
from accounts.services import register


class CredentialsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    password = serializers.CharField(trim_whitespace=False)


class SignUpSerializer(CredentialsSerializer):
    bot = serializers.BooleanField(
        default=False, help_text="For a program, for good: it is labelled, and plays in rooms only."
    )

    def validate_username(self, name: str) -> str:
        names.validate(names.tidy(name))
        return name

    def validate_password(self, password: str) -> str:
        validate_password(password)
        return password


class TokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Shown only this once.")
    name = serializers.CharField()


def _welcome(player: Player) -> Response:
    return Response({"token": tokens.issue(player), "name": player.name}, 201)


class Guests(APIView):
    authentication_classes = ()
    permission_classes = [AllowAny]
    throttle_classes = [limits.by_address(limits.NEW_GUESTS)]

    @described("Become a guest", {201: TokenSerializer})
    def post(self, request: Request) -> Response:
        return _welcome(Player.objects.create_guest())


class Players(APIView):
    permission_classes = [AllowAny]
    throttle_classes = [limits.by_address(limits.SIGN_UPS)]

    @described("Sign up; a guest keeps their history", {201: TokenSerializer}, SignUpSerializer)
    def post(self, request: Request) -> Response:
        given = valid(SignUpSerializer(data=request.data))
        name, password = given["username"], given["password"]
        return _welcome(register(name, password, request.user, program=given["bot"]))


class Tokens(APIView):
    authentication_classes = ()
    permission_classes = [AllowAny]
    throttle_classes = [limits.by_address(limits.SIGN_INS)]

    @described("Sign in for a new token", {201: TokenSerializer}, CredentialsSerializer)
    def post(self, request: Request) -> Response:
        player = authenticate(request, **valid(CredentialsSerializer(data=request.data)))
        if player is None:
            raise Problem(401, "bad_credentials", _("That name and password do not match."))
        return _welcome(player)
