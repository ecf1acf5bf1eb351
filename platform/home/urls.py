from django.urls import path

from home import views
from home.calls import MatchResult, Me
from home.data import views as data
from home.data.calls import Deletion, Export
from home.profile import views as profile
from home.profile.calls import Matches, Profile
from home.watch import views as watch
from home.watch.calls import Watch

pages = [
    path("", views.home, name="home"),
    path("after/<slug:table_id>", views.after, name="after"),
    path("players/<str:name>", profile.profile, name="profile"),
    path("players/<str:name>/matches", profile.matches, name="matches"),
    path("players/<str:name>/achievements", profile.achievements, name="achievements"),
    path("achievements", profile.own_achievements, name="my-achievements"),
    path("watch", watch.watch, name="watch"),
    path("watch/<slug:table_id>", watch.pull_up_a_chair, name="watch-table"),
    path("account/export", data.export, name="export"),
    path("account/delete", data.delete, name="delete-account"),
]
calls = [
    path("me", Me.as_view()),
    path("me/export", Export.as_view()),
    path("me/deletion", Deletion.as_view()),
    path("players/<str:name>", Profile.as_view()),
    path("players/<str:name>/matches", Matches.as_view()),
    path("tables/<slug:table_id>/result", MatchResult.as_view()),
    path("watch", Watch.as_view()),
]
