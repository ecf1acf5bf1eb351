from django.urls import path

from games.tables import after, api, views

pages = [
    path("t/<slug:table_id>", views.table, name="table"),
    path("t/<slug:table_id>/replay", views.replay, name="replay"),
]
calls = [
    path("tables/<slug:table_id>", api.View.as_view()),
    path("tables/<slug:table_id>/moves", api.Moves.as_view()),
    path("tables/<slug:table_id>/entropy", api.Entropy.as_view()),
    path("tables/<slug:table_id>/back", api.Back.as_view()),
    path("tables/<slug:table_id>/quit", api.Quit.as_view()),
    path("tables/<slug:table_id>/rack", api.Rack.as_view()),
    path("tables/<slug:table_id>/arrangement", api.Arrangement.as_view()),
    path("tables/<slug:table_id>/hint", api.Hint.as_view()),
    path("tables/<slug:table_id>/record", after.Record.as_view()),
    path("tables/<slug:table_id>/replay", after.Replay.as_view()),
    path("tables/<slug:table_id>/review", after.Review.as_view()),
]
