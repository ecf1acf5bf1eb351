from celery import shared_task

from games.chat import talk


@shared_task
def tidy() -> None:
    talk.forget_old_messages()
