from django.urls import URLPattern, path

from games.guides import views

calls: list[URLPattern] = []
pages = [
    path("rules", views.index, name="rules-index"),
    path("rules/<slug:key>", views.page, name="rules"),
]
