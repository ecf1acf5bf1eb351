from django.urls import path

from matchmaking import views
from matchmaking.calls import Leaderboard, Queue

pages = [
    path("play/<slug:key>", views.play, name="play"),
    path("leaderboard", views.leaderboard, name="leaderboard"),
]
calls = [path("queue", Queue.as_view()), path("leaderboard", Leaderboard.as_view())]
