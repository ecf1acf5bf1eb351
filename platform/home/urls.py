from django.urls import path

from home import views
from home.calls import Me

pages = [
    path("", views.home, name="home"),
    path("after/<slug:table_id>", views.after, name="after"),
]
calls = [path("me", Me.as_view())]
