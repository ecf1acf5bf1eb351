from celery import shared_task

from matchmaking import ledger, refunds, upkeep, waves


@shared_task
def pair() -> None:
    waves.run()


@shared_task
def rate() -> None:
    refunds.catch_up()
    ledger.catch_up()


@shared_task
def tidy() -> None:
    upkeep.tidy()
