from django.urls import path

from social import barriers, views
from social import calls as api

pages = [
    path("friends", views.friends_page, name="friends"),
    path("friends/blocked", views.barriers_page, {"kind": barriers.BLOCK}, name="blocked"),
    path("friends/muted", views.barriers_page, {"kind": barriers.MUTE}, name="muted"),
    path("friends/change", views.relate, name="relate"),
    path("notices", views.notices_page, name="notices"),
]
calls = [
    path("people", api.People.as_view()),
    path("friends", api.Friends.as_view()),
    path("friends/<str:name>", api.Friend.as_view()),
    path("blocks", api.Blocks.as_view()),
    path("blocks/<str:name>", api.Block.as_view()),
    path("mutes", api.Mutes.as_view()),
    path("mutes/<str:name>", api.Mute.as_view()),
    path("notices", api.Notices.as_view()),
    path("notices/read", api.Read.as_view()),
]
