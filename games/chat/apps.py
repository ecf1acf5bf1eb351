from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "games.chat"

    def ready(self) -> None:
        from games.chat import channels, tables

        channels.register(tables.KIND, tables.policy)
