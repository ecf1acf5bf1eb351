from celery import shared_task


@shared_task
def tend() -> None: ...
