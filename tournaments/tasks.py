from celery import shared_task

from tournaments import running, scores


@shared_task
def advance() -> None:
    running.advance()
    scores.refresh()
