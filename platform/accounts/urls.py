from allauth.account import views as allauth
from allauth.mfa.recovery_codes.views import download_recovery_codes
from django.urls import path

from accounts import hub, views
from accounts.calls import account, entrance, second_factor
from accounts.limits import MAIL_REQUESTS, SIGN_INS, SIGN_UPS
from accounts.standing import open_to_banned
from accounts.views import limited, registered

sign_up = limited(SIGN_UPS, views.SignUp.as_view())
sign_in = open_to_banned(limited(SIGN_INS, allauth.login))
forgot = limited(MAIL_REQUESTS, views.ForgotPassword.as_view())
new_password = limited(SIGN_INS, views.NewPassword.as_view())
change_password = open_to_banned(registered(limited(SIGN_INS, allauth.password_change)))
reauthenticate = open_to_banned(registered(limited(SIGN_INS, allauth.reauthenticate)))
switch_on = registered(hub.SwitchOnTwoFactor.as_view())

# The names with underscores are those that allauth looks for.
pages = [
    path("sign-up", sign_up, name="sign-up"),
    path("sign-in", sign_in, name="sign-in"),
    path("sign-in/code", views.SecondFactor.as_view(), name="mfa_authenticate"),
    path("sign-out", views.SignOut.as_view(), name="sign-out"),
    path("reset", forgot, name="account_reset_password"),
    path("reset/<slug:uidb36>.<slug:key>", new_password, name="account_reset_password_from_key"),
    path("confirm/<str:key>", views.ConfirmEmail.as_view(), name="account_confirm_email"),
    path("account", hub.account, name="account"),
    path("account/name", hub.rename, name="rename"),
    path("account/unlock", reauthenticate, name="account_reauthenticate"),
    path("account/password", change_password, name="account_change_password"),
    path("account/email", limited(MAIL_REQUESTS, hub.email), name="account_email"),
    path("account/sign-out", hub.sign_out_elsewhere, name="sign-out-elsewhere"),
    path("account/tokens", hub.token_list, name="tokens"),
    path("account/tokens/<slug:handle>/revoke", hub.revoke_token, name="revoke-token"),
    path("account/two-factor", hub.two_factor_page, name="mfa_index"),
    path("account/two-factor/on", switch_on, name="mfa_activate_totp"),
    path(
        "account/two-factor/recovery-codes.txt",
        registered(download_recovery_codes),
        name="mfa_download_recovery_codes",
    ),
    # Second names for pages above.
    path("sign-up", sign_up, name="account_signup"),
    path("sign-in", sign_in, name="account_login"),
    path("reset", forgot, name="account_set_password"),
    path("account/two-factor", hub.two_factor_page, name="mfa_deactivate_totp"),
]
calls = [
    path("guests", entrance.Guests.as_view()),
    path("players", entrance.Players.as_view()),
    path("tokens", entrance.Tokens.as_view()),
    path("reset-links", entrance.ResetLinks.as_view()),
    path("resets", entrance.Resets.as_view()),
    path("email-confirmations", entrance.EmailConfirmations.as_view()),
    path("account", account.Account.as_view()),
    path("account/name", account.Name.as_view()),
    path("account/password", account.Password.as_view()),
    path("account/email", account.Email.as_view()),
    path("account/sign-out", account.SignOutEverywhere.as_view()),
    path("account/tokens", account.OwnTokens.as_view()),
    path("account/tokens/<slug:id>", account.OwnToken.as_view()),
    path("account/two-factor/secret", second_factor.Secret.as_view()),
    path("account/two-factor/on", second_factor.SwitchOn.as_view()),
    path("account/two-factor/off", second_factor.SwitchOff.as_view()),
    path("account/two-factor/recovery-codes", second_factor.RecoveryCodes.as_view()),
]
