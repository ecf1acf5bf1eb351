"""The calls under `account/two-factor`."""

from allauth.mfa.adapter import get_adapter
from allauth.mfa.totp.internal.auth import generate_totp_secret, validate_totp_code
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import shapes, two_factor
from accounts.api import Problem
from accounts.authentication import signed_in
from accounts.calls.callers import keep_session, welcome, with_password
from accounts.forms import WRONG_CODE, CodeField
from accounts.schema import described


class Secret(APIView):
    @described("A new secret for your app; nothing is stored", {200: shapes.TotpSecretSerializer})
    def post(self, request: Request) -> Response:
        secret = generate_totp_secret()
        url = get_adapter().build_totp_url(signed_in(request), secret)
        return Response({"secret": secret, "url": url})


class SwitchOn(APIView):
    @described(
        "Switch two-factor on; a new token replaces all the old ones",
        {200: shapes.SwitchedOnSerializer},
        shapes.SwitchOnSerializer,
    )
    def post(self, request: Request) -> Response:
        player, given = with_password(request, shapes.SwitchOnSerializer)
        if not validate_totp_code(given["secret"], CodeField().to_python(given["code"])):
            raise Problem(400, "bad_code", str(WRONG_CODE))
        two_factor.switch_on(player, given["secret"])
        keep_session(request, player)
        return Response(welcome(player) | {"recovery_codes": two_factor.recovery_codes(player)})


class SwitchOff(APIView):
    @described("Switch two-factor off; staff cannot", {204: None}, shapes.OwnPasswordSerializer)
    def post(self, request: Request) -> Response:
        two_factor.switch_off(with_password(request, shapes.OwnPasswordSerializer)[0])
        return Response(status=204)


class RecoveryCodes(APIView):
    @described(
        "Your unused recovery codes",
        {200: shapes.RecoveryCodesSerializer},
        shapes.RecoveryRequestSerializer,
    )
    def post(self, request: Request) -> Response:
        player, given = with_password(request, shapes.RecoveryRequestSerializer)
        if given["renew"]:
            two_factor.renew_recovery_codes(player)
        return Response({"recovery_codes": two_factor.recovery_codes(player)})
