from django.urls import URLPattern, path

from games.chat.calls import Chat

pages: list[URLPattern] = []
calls = [path("chat/<str:channel>", Chat.as_view())]
