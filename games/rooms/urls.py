from django.urls import path

from games.rooms import calls as api
from games.rooms import views

pages = [
    path("rooms/new", views.new_room, name="new-room"),
    path("rooms/summary", views.preview, name="room-summary"),
    path("rooms/invite", views.invite_friend, name="invite-to-room"),
    path("join", views.join_room, name="join-room"),
    path("r/<str:code>", views.room, name="room"),
    path("r/<str:code>/settings", views.room_settings, name="room-settings"),
]
calls = [
    path("rooms", api.Rooms.as_view()),
    path("rooms/<str:code>", api.Room.as_view()),
    path("rooms/<str:code>/join", api.Join.as_view()),
    path("rooms/<str:code>/leave", api.Leave.as_view()),
    path("rooms/<str:code>/start", api.Start.as_view()),
    path("rooms/<str:code>/settings", api.Settings.as_view()),
    path("rooms/<str:code>/move", api.Move.as_view()),
    path("rooms/<str:code>/bots", api.Bots.as_view()),
    path("rooms/<str:code>/remove", api.Remove.as_view()),
    path("rooms/<str:code>/invitations", api.Invitations.as_view()),
    path("rooms/<str:code>/invitations/<str:name>", api.Invitation.as_view()),
]
