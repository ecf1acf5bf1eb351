from django.urls import path

from moderation import views
from moderation.calls import Announcements, Appeals, Reports, Sanctions
from moderation.desk import calls as staff
from moderation.desk.site import desk

pages = [
    path("report/<str:name>", views.report, name="report"),
    path("sanctions", views.sanctions, name="sanctions"),
    path("sanctions/<int:sanction_id>/appeal", views.appeal, name="appeal"),
    path("desk/", desk.urls),
]
calls = [
    path("reports", Reports.as_view()),
    path("sanctions", Sanctions.as_view()),
    path("sanctions/<int:sanction_id>/appeal", Appeals.as_view()),
    path("announcements", Announcements.as_view()),
    *staff.calls,
]
