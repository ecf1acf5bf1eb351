"""Django's settings. An operator changes them only through the environment."""

import os
from pathlib import Path

import dj_database_url
from django.utils.csp import CSP
from django.utils.functional import SimpleLazyObject

from chaikhana import logs
from chaikhana.services.addresses import allowed_hosts, network_addresses, public_origins
from chaikhana.services.folder import DataFolder

PACKAGE = Path(__file__).resolve().parent
DATA = DataFolder.at()

# Lazy, so that a tool which only reads the settings creates no data folder.
SECRET_KEY = os.environ.get("CHAIKHANA_SECRET_KEY") or SimpleLazyObject(DATA.secret_key)
DEBUG = False
CSRF_TRUSTED_ORIGINS = public_origins()
ALLOWED_HOSTS = allowed_hosts()
# Where phones on the same wifi reach us, for the links to rooms.
NETWORK_HOSTS = [host for host in network_addresses() if host in ALLOWED_HOSTS]
# Phones on the same wifi speak plain HTTP, and would never send a secure cookie back.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = any(
    origin.startswith("https:") for origin in CSRF_TRUSTED_ORIGINS
)

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "chaikhana",
    "accounts",
    "games.tables",
    "games.rooms",
    "games.guides",
    "matchmaking",
    "home",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
ROOT_URLCONF = "chaikhana.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package; a checkout has them at its root.
        "DIRS": [PACKAGE / "templates", PACKAGE.parents[1] / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.csp",
                "django.contrib.auth.context_processors.auth",
            ]
        },
    }
]
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "script-src": [CSP.SELF, CSP.NONCE],
    "img-src": [CSP.SELF, "data:"],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

# Each of a few threads keeps its own connection. Django's pool backs off for seconds over every
# dead connection, which would turn a restart of PostgreSQL into a long outage.
DATABASES = {
    "default": dj_database_url.parse(
        os.environ.get("DATABASE_URL") or DATA.database_url,
        conn_max_age=600,
        conn_health_checks=True,
    )
}
DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
REDIS_URL = os.environ.get("REDIS_URL") or DATA.redis_url
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "accounts.Player"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA.static
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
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

# A task that is a second late has been overtaken by the next run of the same task.
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": every, "options": {"expires": 1 + every}}
    for task, every in [
        ("games.tables.tasks.sweep", 0.25),
        ("games.tables.tasks.compact", 30),
        ("games.rooms.tasks.tidy", 5),
        ("matchmaking.tasks.pair", 0.5),
        ("matchmaking.tasks.rate", 1),
    ]
}
CELERY_TASK_ROUTES = {
    f"games.tables.tasks.{task}": {"queue": "bots"} for task in ("think", "review")
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_BEAT_SCHEDULER = "chaikhana.beat:Scheduler"
CELERY_WORKER_CONSUMER = "chaikhana.worker:Consumer"
# Tasks are short and run in the worker's own process, so a killed worker leaves no orphans.
CELERY_WORKER_POOL = "solo"
CELERY_WORKER_CONCURRENCY = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
# A task that cannot be sent is sent again by the next sweep; its sender should not wait.
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1, "interval_start": 0}
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 5}
# Or else Celery closes the database connection around every task.
CELERY_DB_REUSE_MAX = 10_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": logs.FORMAT, "datefmt": logs.DATE_FORMAT}},
    "filters": {"brief": {"()": logs.Brief}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["brief"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused call is the caller's news, not the operator's.
        "django.request": {"level": "ERROR"},
    },
}
