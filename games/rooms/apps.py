from django.apps import AppConfig


class RoomsConfig(AppConfig):
    name = "games.rooms"

    def ready(self) -> None:
        from games.chat import channels
        from games.rooms import talk

        channels.register("room", talk.policy)
