from django.urls import path

from tournaments import acts, exporting, staff_views, views
from tournaments import calls as api

EVENT = "events/<slug:event_id>"

pages = [
    path("events", views.events, name="events"),
    path("events/new", staff_views.terms, name="new-event"),
    path("events/at/<slug:table_id>", views.from_table, name="event-of-table"),
    path(EVENT, views.event, name="event"),
    path(f"{EVENT}/matches/<slug:key>", views.match, name="event-match"),
    path(f"{EVENT}/edit", staff_views.terms, name="edit-event"),
    path(f"{EVENT}/manage", staff_views.manage, name="manage-event"),
    path(f"{EVENT}/import", staff_views.import_sheet, name="import-entrants"),
    *(
        path(f"{EVENT}/{name}", views.act, {"name": name}, name=f"event-{name}")
        for name in acts.ACTS
        if name != "revise"
    ),
]
calls = [
    path("events", api.Events.as_view()),
    path("trophies", api.Trophies.as_view()),
    path(EVENT, api.Detail.as_view()),
    path(f"{EVENT}/entries", api.Entries.as_view()),
    path(f"{EVENT}/matches", api.Matches.as_view()),
    path(f"{EVENT}/standings", api.Standings.as_view()),
    path(f"{EVENT}/log", api.Log.as_view()),
    path(f"{EVENT}/import", api.Import.as_view()),
    *(
        path(f"{EVENT}/{what}.csv", api.export(what), name=f"{what}-csv")
        for what in exporting.SHEETS
    ),
    *(path(f"{EVENT}/{name}", api.act(act)) for name, act in acts.ACTS.items()),
]
