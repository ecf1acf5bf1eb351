from django.apps import AppConfig


class Tournaments(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.chat import channels
        from tournaments import chat

        channels.register("event", chat.voice)
