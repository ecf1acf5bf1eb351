"""The bodies and answers of the calls about accounts."""

from typing import Any

from django.contrib.auth.password_validation import validate_password
from rest_framework import serializers

from accounts import names
from accounts.forms import LONGEST_EMAIL
from accounts.models import LONGEST_TOKEN_NAME

TOTP_SECRET = r"^[A-Z2-7]{32}$"


def _password(**more: Any) -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, **more)


class NewNameSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()

    def validate_username(self, name: str) -> str:
        names.validate(names.tidy(name))
        return name


class SignUpSerializer(NewNameSerializer):
    password = _password(validators=[validate_password])
    bot = serializers.BooleanField(
        default=False, help_text="For a program, for good: it is labelled, and plays in rooms only."
    )


class CredentialsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    password = _password()
    code = serializers.CharField(
        default="", allow_blank=True, help_text="With two-factor: the app's, or a recovery code."
    )


class TokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Shown only this once.")
    name = serializers.CharField(help_text="The player's.")


class AccountSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    guest = serializers.BooleanField()
    roles = serializers.ListField(child=serializers.CharField())
    banned = serializers.BooleanField()
    must_rename = serializers.BooleanField()
    two_factor = serializers.BooleanField()
    sends_mail = serializers.BooleanField(help_text="Whether this server does.")
    email = serializers.CharField(allow_null=True)
    unconfirmed_email = serializers.CharField(allow_null=True)


class OwnPasswordSerializer(serializers.Serializer[Any]):
    password = _password(help_text="Your current one.")


class PasswordChangeSerializer(OwnPasswordSerializer):
    new_password = _password(validators=[validate_password])


class EmailChangeSerializer(OwnPasswordSerializer):
    email = serializers.EmailField(max_length=LONGEST_EMAIL, allow_null=True)


class ResetRequestSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(max_length=LONGEST_EMAIL)


class MailedKeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="The link's last part, after its last slash.")


class PasswordResetSerializer(MailedKeySerializer):
    new_password = _password(validators=[validate_password])


class NewTokenSerializer(OwnPasswordSerializer):
    name = serializers.CharField(max_length=LONGEST_TOKEN_NAME)


class MadeTokenSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    token = serializers.CharField(help_text="Shown only this once.")


class ListedTokenSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField(allow_blank=True)
    issued_at = serializers.DateTimeField()
    current = serializers.BooleanField(help_text="It made this call.")


class TokenPageQuerySerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(min_value=1, default=1)


class TokenPageSerializer(serializers.Serializer[Any]):
    tokens = ListedTokenSerializer(many=True)
    page = serializers.IntegerField()
    next = serializers.IntegerField(allow_null=True)


class TotpSecretSerializer(serializers.Serializer[Any]):
    secret = serializers.CharField()
    url = serializers.CharField(help_text="For an authenticator app.")


class SwitchOnSerializer(OwnPasswordSerializer):
    secret = serializers.RegexField(TOTP_SECRET)
    code = serializers.CharField(help_text="What the app shows for that secret now.")


class RecoveryRequestSerializer(OwnPasswordSerializer):
    renew = serializers.BooleanField(default=False, help_text="Replace them all first.")


class RecoveryCodesSerializer(serializers.Serializer[Any]):
    recovery_codes = serializers.ListField(child=serializers.CharField())


class SwitchedOnSerializer(TokenSerializer, RecoveryCodesSerializer):
    pass
