from typing import Any

from django.urls import path

from social import news

socket: Any = news.socket

sockets = [path("ws/news", socket)]
