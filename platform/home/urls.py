from django.urls import path

from home import views
from home.calls import Me

pages = [
    path("", views.home, name="home"),
    path("after/<slug:table_id>", views.after, name="after"),
    path("players/<str:name>", views.soon, name="profile"),
    path("watch", views.soon, name="watch"),
    path("account/export", views.soon, name="export"),
    path("account/delete", views.soon, name="delete-account"),
]
calls = [path("me", Me.as_view())]
