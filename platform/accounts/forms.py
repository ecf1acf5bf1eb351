from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Player


class NameField(auth.UsernameField):
    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"dir": "auto", "spellcheck": "false"}


class SignUpForm(auth.SetPasswordMixin[Player], forms.Form):
    username = NameField(
        label=_("Name"),
        help_text=_("Others will see it."),
        validators=[names.validate],
    )
    password1, password2 = auth.SetPasswordMixin.create_password_fields(
        _("Password"), _("Password again")
    )
    password1.help_text, password2.help_text = _("At least 8 characters."), ""
    password1.validators.append(validate_password)

    def clean(self) -> None:
        self.validate_passwords()


class SignInForm(auth.AuthenticationForm):
    username = NameField(label=_("Name"))

    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match."),
    }
