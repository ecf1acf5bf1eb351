"""Signing in, mail, cookies, TLS and the content security policy."""

from django.utils.csp import CSP

from chaikhana.services.addresses import mailer, public_origins, trusted_proxies

_HOUR = 60 * 60
_DAY = 24 * _HOUR

SIGN_IN_APPS = ["allauth", "allauth.account", "allauth.mfa"]
SIGN_IN_MIDDLEWARE = [
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.pages.Limited",
    "accounts.standing.Gate",
]

AUTH_USER_MODEL = "accounts.Player"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * _DAY
PASSWORD_RESET_TIMEOUT = 3 * _HOUR
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# Django's own backend stays the only one: it finds a name by its key, and sessions name it.
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignUpForm",
    "login": "accounts.forms.SignInForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.ResetForm",
    "reset_password_from_key": "accounts.forms.NewPasswordForm",
}
ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_USER_MODEL_EMAIL_FIELD = None
ACCOUNT_SESSION_REMEMBER = True
# A guest is signed in already, and still needs both doors.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# Allauth counts failures by account, which lets anyone lock a player out. See `accounts.limits`.
ACCOUNT_RATE_LIMITS = False
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_REAUTHENTICATION_TIMEOUT = 10 * 60
# Signing in never waits for an address to be confirmed.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account"
MFA_FORMS = {
    "authenticate": "accounts.forms.CodeForm",
    "activate_totp": "accounts.forms.FirstCodeForm",
}
MFA_TOTP_ISSUER = "Chaikhana"
# The code before and the code after count too, for slow networks and clocks.
MFA_TOTP_TOLERANCE = 1
# An address that is not confirmed opens nothing here.
MFA_ALLOW_UNVERIFIED_EMAIL = True

SENDS_MAIL = False
if _mailer := mailer():
    SENDS_MAIL, DEFAULT_FROM_EMAIL = True, _mailer.sender
    _SMTP = "django.core.mail.backends.smtp.EmailBackend"
    MAILERS = {"default": {"BACKEND": _SMTP, "OPTIONS": _mailer.options}}

_over_tls = [origin.startswith("https:") for origin in public_origins()]
# Phones on the same wifi speak plain HTTP, and would never send a secure cookie back.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = any(_over_tls)
# Only a trusted proxy can say that a request came over TLS; without one we would loop.
SECURE_SSL_REDIRECT = any(_over_tls) and all(_over_tls) and bool(trusted_proxies())
# Probes and programs on this machine go round the proxy.
SECURE_REDIRECT_EXEMPT = ["^(healthz|livez|readyz|metrics)$", "^api/"]
SECURE_HSTS_SECONDS = 180 * _DAY if SECURE_SSL_REDIRECT else 0
# Subdomains and browsers' preload lists are not ours to bind: neither can be taken back.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "script-src": [CSP.SELF, CSP.NONCE],
    "style-src": [CSP.SELF, CSP.NONCE],
    "img-src": [CSP.SELF, "data:"],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}
