from django.urls import path

from matchmaking import views
from matchmaking.calls import Change, Leaderboard, Practice, Queue, Ready

pages = [
    path("play/<slug:key>", views.play, name="play"),
    path("duo", views.duo, name="duo"),
    path("leaderboard", views.leaderboard, name="leaderboard"),
]
calls = [
    path("queue", Queue.as_view()),
    path("queue/ready", Ready.as_view()),
    path("queue/practice", Practice.as_view()),
    path("tables/<slug:table_id>/rank", Change.as_view()),
    path("leaderboard", Leaderboard.as_view()),
]
