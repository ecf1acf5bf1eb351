from celery import shared_task

from games.stats import counting


@shared_task
def count() -> None:
    counting.catch_up()
