from celery import shared_task

from social import friends, notices, presence


@shared_task
def tidy() -> None:
    notices.forget_expired()
    friends.forget_old_requests()
    presence.forget_the_absent()
