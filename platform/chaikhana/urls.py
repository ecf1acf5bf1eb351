from types import ModuleType

from django.urls import include, path
from django.views.i18n import set_language

from accounts import urls as accounts
from accounts.standing import open_to_banned
from chaikhana import installable, metrics, views
from games.chat import urls as chat
from games.guides import urls as guides
from games.lessons import urls as lessons
from games.rooms import urls as rooms
from games.tables import urls as tables
from home import urls as home
from matchmaking import urls as matchmaking
from moderation import urls as moderation
from social import urls as social
from tournaments import urls as tournaments

APPS: list[ModuleType] = [accounts, social, tables, chat, rooms, guides, matchmaking]
APPS += [lessons, tournaments, moderation, home]

urlpatterns = [
    path("healthz", open_to_banned(views.health)),
    path("livez", open_to_banned(views.alive)),
    path("readyz", open_to_banned(views.ready)),
    path("metrics", open_to_banned(metrics.page)),
    path("app.webmanifest", open_to_banned(installable.manifest), name="manifest"),
    path("worker.js", open_to_banned(installable.worker)),
    path("offline", open_to_banned(installable.offline), name="offline"),
    path("language", open_to_banned(set_language), name="language"),
    path(
        "words/<slug:language>.<slug:version>.js", open_to_banned(views.catalogue), name="catalogue"
    ),
    path("api/v1/schema", open_to_banned(views.Schema.as_view())),
    path("api/v1/", include([route for app in APPS for route in app.calls])),
    *(route for app in APPS for route in app.pages),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
