from celery import shared_task

from moderation import banner, matches, retention, samples, sanctions


@shared_task
def tend() -> None:
    sanctions.sweep()
    matches.catch_up()
    banner.publish()
    if samples.take():
        retention.forget()
