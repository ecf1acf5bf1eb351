"""Where allauth meets our rules and our words. It has no Sorani, so none of its text is shown."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import access, credentials, mail

WRONG_PASSWORD = _("That is not your password.")
NEWS = {
    "account/messages/password_changed.txt": _("Your password has changed."),
    "account/messages/email_confirmation_sent.txt": _("We have sent you a link to confirm it."),
    "account/messages/email_confirmed.txt": _("Your email address is confirmed."),
    "account/messages/email_confirmation_failed.txt": _("Another account uses this address."),
}


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match."),
        "enter_current_password": WRONG_PASSWORD,
        "incorrect_password": WRONG_PASSWORD,
    }

    def is_ajax(self, request: HttpRequest) -> bool:
        """Programs have the API."""
        return False

    def is_safe_url(self, url: str) -> bool:
        """Allauth would also go on to any port of any of our names, `localhost` among them."""
        # A bare word would be taken for the name of a route.
        return "/" in url and url_has_allowed_host_and_scheme(url, self.request.get_host())

    def pre_login(self, request: HttpRequest, user: Any, **details: Any) -> HttpResponse | None:
        """Allauth asks only visitors for a second factor, so a guest leaves first."""
        if request.user.is_authenticated and not details["signup"]:
            self.logout(request)
        return super().pre_login(request, user, **details)

    def logout(self, request: HttpRequest) -> None:
        player_id = request.user.pk
        super().logout(request)
        if player_id:
            access.recheck(player_id)

    def set_password(self, user: Any, password: str) -> None:
        credentials.set_password(user, password)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template in NEWS and not request.path.startswith("/api/"):
            messages.add_message(request, level, NEWS[message_template])

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        address = emailconfirmation.email_address
        path = reverse("account_confirm_email", args=[emailconfirmation.key])
        mail.confirm_address(address.user, address.email, path)

    def send_notification_mail(
        self, template_prefix: str, user: Any, context: Any = None, email: str | None = None
    ) -> None:
        """An address is given when it has just been replaced. Our services tell of the rest."""
        if email:
            mail.warn(user, email)
