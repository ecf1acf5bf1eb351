"""The apps, their storage, the API and the log."""

import os
from pathlib import Path

import dj_database_url
from django.utils.functional import SimpleLazyObject

from chaikhana import logs
from chaikhana.services.addresses import (
    allowed_hosts,
    network_addresses,
    proxy_check,
    public_origins,
)
from chaikhana.services.folder import DataFolder
from chaikhana.settings.security import SIGN_IN_APPS, SIGN_IN_MIDDLEWARE

PACKAGE = Path(__file__).resolve().parents[1]
DATA = DataFolder.at()

# Lazy, so that a tool which only reads the settings creates no data folder.
SECRET_KEY = os.environ.get("CHAIKHANA_SECRET_KEY") or SimpleLazyObject(DATA.secret_key)
DEBUG = False
CSRF_TRUSTED_ORIGINS = public_origins()
ALLOWED_HOSTS = allowed_hosts()
# Where phones on the same wifi reach us, for the links to rooms.
NETWORK_HOSTS = [host for host in network_addresses() if host in ALLOWED_HOSTS]
PROXY_CHECK = proxy_check()

INSTALLED_APPS = [
    # Neither registers anything, so a process that loads no URLs never builds the desk.
    "moderation.theme.Theme",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "chaikhana",
    "accounts",
    *SIGN_IN_APPS,
    "social",
    "games.tables",
    "games.chat",
    "games.rooms",
    "games.guides",
    "games.lessons",
    "games.stats",
    "matchmaking",
    "tournaments",
    "moderation",
    "fairplay",
    "home",
]
MIDDLEWARE = [
    "chaikhana.metrics.timed",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    *SIGN_IN_MIDDLEWARE,
]
ROOT_URLCONF = "chaikhana.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package; a checkout has them at its root.
        "DIRS": [PACKAGE / "templates", PACKAGE.parents[1] / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.csp",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
# Each of a few threads keeps its own connection. Django's pool backs off for seconds over every
# dead connection, which would turn a restart of PostgreSQL into a long outage.
DATABASES = {
    "default": dj_database_url.parse(
        os.environ.get("DATABASE_URL") or DATA.database_url,
        conn_max_age=600,
        conn_health_checks=True,
    )
}
# A machine that dies closes nothing, and the system alone would wait from 15 minutes to 2 hours.
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 5,
    "tcp_user_timeout": 15_000,
} | DATABASES["default"].get("OPTIONS", {})
REDIS_URL = os.environ.get("REDIS_URL") or DATA.redis_url
TIME_ZONE = "UTC"
METRICS_TOKEN = os.environ.get("CHAIKHANA_METRICS_TOKEN", "").strip()

STATIC_URL = "/static/"
STATIC_ROOT = DATA.static
STORAGES = {"staticfiles": {"BACKEND": "chaikhana.storage.Storage"}}
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024
# At an address that ends in /import.
LARGEST_IMPORT = 512 * 1024
# Each is handed every match's result once; see `games.tables.results`.
RESULT_READERS = ["stats", "fairplay"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "accounts.authentication.CookieAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["accounts.limits.CallThrottle"],
    "DEFAULT_PARSER_CLASSES": ["accounts.api.JSONParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "accounts.api.AlwaysJSON",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "accounts.api.answer_error",
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Chaikhana",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    # The usual hook names every enum, and fails on those from msgspec, which have no `type`.
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": logs.formatter}},
    "filters": {"brief": {"()": logs.Brief}, "discreet": {"()": "chaikhana.discretion.Discreet"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "line",
            "filters": ["brief", "discreet"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused call is the caller's news, not the operator's.
        "django.request": {"level": "ERROR"},
    },
}
