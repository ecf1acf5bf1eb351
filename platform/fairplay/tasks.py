from celery import shared_task
from django.conf import settings

from fairplay import services

# With matches waiting, each run is followed by this many more slices, behind any bots' moves.
MORE_SLICES = 4


@shared_task
def score(more: int = MORE_SLICES) -> None:
    if services.advance() and more:
        score.apply_async((more - 1,), queue=settings.BOTS, expires=1)
