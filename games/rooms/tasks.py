from celery import shared_task

from games.rooms import presence


@shared_task
def tidy() -> None:
    presence.replace_absent_hosts()
    presence.expire_idle_rooms()
