from django.urls import include, path

from accounts import urls as accounts
from chaikhana import views
from games.guides import urls as guides
from games.rooms import urls as rooms
from games.tables import urls as tables
from home import urls as home
from matchmaking import urls as matchmaking

APPS = [accounts, tables, rooms, guides, matchmaking, home]

urlpatterns = [
    path("healthz", views.health),
    path("api/v1/schema", views.Schema.as_view()),
    path("api/v1/", include([route for app in APPS for route in app.calls])),
    *(route for app in APPS for route in app.pages),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
