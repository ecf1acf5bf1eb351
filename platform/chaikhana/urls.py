from django.urls import include, path

from accounts import urls as accounts
from games.tables import urls as tables
from home import urls as home
from matchmaking import urls as matchmaking

APPS = [accounts, tables, matchmaking, home]

urlpatterns = [
    path("api/v1/", include([route for app in APPS for route in app.calls])),
    *(route for app in APPS for route in app.pages),
]
