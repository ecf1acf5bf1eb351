from celery import shared_task

from games.tables import clocks, pulse, records, reviews


def sweep() -> None:
    if for_bots := clocks.sweep():
        # The next sweep asks again, so a request that has waited is worth nothing.
        think.apply_async((for_bots,), expires=1)
    if reviews.any_due():
        review.apply_async(expires=0.25)


@shared_task
def think(table_ids: list[str]) -> None:
    clocks.think(table_ids)


@shared_task
def review() -> None:
    reviews.advance()


@shared_task
def compact() -> None:
    records.compact()
    pulse.tidy()
