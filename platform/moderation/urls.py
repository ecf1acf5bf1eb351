from django.urls import URLPattern, path

from moderation import views

pages = [
    path("report/<str:name>", views.report, name="report"),
    path("sanctions", views.sanctions, name="sanctions"),
]
calls: list[URLPattern] = []
