from typing import Any

from allauth.account import forms as allauth
from allauth.account.fields import EmailField
from allauth.core import context
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY, get_totp_secret
from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts import emails, limits, names
from accounts.models import LONGEST_TOKEN_NAME, Player
from accounts.services import register
from accounts.text import plain

LONGEST_EMAIL = 254
LONG_ENOUGH = _("At least 8 characters.")
WRONG_CODE = _("That code is wrong, or has been used.")
LABELS = {
    "login": _("Name"),
    "password": _("Password"),
    "oldpassword": _("Current password"),
    "password1": _("New password"),
    "password2": _("New password again"),
    "email": _("Email address"),
    "code": _("Code"),
}
# Allauth's forms say this in these words, and our catalogues come before its own.
gettext_noop("You must type the same password each time.")


class Worded(forms.Form):
    """One of allauth's forms with our labels."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = LABELS[name]
            field.help_text = LONG_ENOUGH if name == "password1" else ""
            field.widget.attrs.pop("placeholder", None)


class NameField(auth.UsernameField):
    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"dir": "auto", "spellcheck": "false"}


class AddressField(EmailField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.EmailInput({"autocomplete": "email", "dir": "ltr"})
        super().__init__(widget=widget, max_length=LONGEST_EMAIL, **kwargs)

    def to_python(self, value: Any) -> str:
        return plain(super().to_python(value) or "")


class CodeField(forms.CharField):
    widget = forms.TextInput(
        {"autocomplete": "one-time-code", "inputmode": "numeric", "dir": "ltr"}
    )

    def to_python(self, value: Any) -> str:
        """As a Kurdish or Arabic keyboard types it, too."""
        return names.fold(plain(super().to_python(value) or ""))


class NameForm(forms.Form):
    username = NameField(
        label=_("Name"), help_text=_("Others will see it."), validators=[names.validate]
    )


class SignUpForm(auth.SetPasswordMixin[Player], NameForm):
    password1, password2 = auth.SetPasswordMixin.create_password_fields(
        _("Password"), _("Password again")
    )
    password1.help_text, password2.help_text = LONG_ENOUGH, ""
    password1.validators.append(validate_password)
    email = AddressField(
        label=_("Email address (optional)"),
        help_text=_("Only for when you forget your password."),
        required=False,
    )
    by_passkey = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_MAIL:
            del self.fields["email"]

    def clean(self) -> None:
        self.validate_passwords()

    def try_save(self, request: HttpRequest) -> tuple[Player, None]:
        """What allauth's view calls. Its own form would leave a guest's history behind."""
        given = self.cleaned_data
        player = register(given["username"], given["password1"], request.user)
        if given.get("email") and limits.MAIL_REQUESTS.allows(limits.address(request)):
            emails.offer(request, player, given["email"])
        return player, None


class SignInForm(Worded, allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = NameField(label=LABELS["login"])

    def add_prefix(self, field_name: str) -> str:
        """The name that password managers have saved it under."""
        return "username" if field_name == "login" else field_name


class ReauthenticateForm(Worded, allauth.ReauthenticateForm):
    pass


class ChangePasswordForm(Worded, allauth.ChangePasswordForm):
    pass


class NewPasswordForm(Worded, allauth.ResetPasswordKeyForm):
    pass


class AddressForm(Worded):
    email = AddressField()


class ResetForm(AddressForm):
    def save(self, request: HttpRequest) -> None:
        """Allauth's own form would also write to an address that nobody has confirmed."""
        emails.ask_for_reset(self.cleaned_data["email"])


class CodeForm(Worded, AuthenticateForm):
    """Reached only with the right password, so a stranger cannot use up the guesses."""

    code = CodeField()

    def clean_code(self) -> str:
        if not limits.WRONG_CODES.allows(self.user.pk):
            wait = _("Too many wrong codes. Try again in five minutes.")
            raise forms.ValidationError(wait, "throttled")
        try:
            code = super().clean_code()
        except forms.ValidationError:
            raise forms.ValidationError(WRONG_CODE, "bad_code") from None
        limits.WRONG_CODES.give_back(self.user.pk)
        return code


class FirstCodeForm(Worded, ActivateTOTPForm):
    code = CodeField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A phone may reload the page on its way back from the app, so the key must stay."""
        secret = get_totp_secret()
        super().__init__(*args, **kwargs)
        self.secret = context.request.session[SECRET_SESSION_KEY] = secret

    def clean_code(self) -> str:
        try:
            return super().clean_code()
        except forms.ValidationError:
            raise forms.ValidationError(WRONG_CODE, "bad_code") from None


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("What is it for?"),
        max_length=LONGEST_TOKEN_NAME,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
