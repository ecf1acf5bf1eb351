"""Starting a chapter, and playing the other seats at its table."""

from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import Player
from games.bots import REGULAR
from games.engine.sitting import IDLE_MS, Entry
from games.lessons import rehearsal
from games.lessons.models import Attempt, Passed
from games.lessons.script import LEARNER, Chapter, Lesson
from games.tables import services, steering
from games.tables.replica import Replica
from games.tables.seating import LESSON, start_table
from social import pace

STARTS = Limit(rate=1 / 5, burst=60)


class Place(NamedTuple):
    lesson: Lesson
    chapter: Chapter
    table: str

    def beat(self, replica: Replica) -> rehearsal.Beat | None:
        """None once the table has left the script, or is over."""
        sitting = replica.sitting
        seq, view = sitting.seq(LEARNER), sitting.match.view(LEARNER)
        return rehearsal.beat_at(self.lesson, self.chapter, seq, view)


def place_in(player: Player, lesson: Lesson) -> Place | None:
    attempt = Attempt.objects.filter(player=player, lesson=lesson.key, table__live=True).first()
    chapter = attempt and lesson.chapter(attempt.chapter)
    return Place(lesson, chapter, attempt.table_id) if attempt and chapter else None


def passed(player_id: int | None) -> set[tuple[str, str]]:
    rows = Passed.objects.filter(player=player_id).values_list("lesson", "chapter")
    return set(rows) if player_id else set()


def has_passed(player_id: int, lesson: Lesson) -> bool:
    return passed(player_id) >= {(lesson.key, each.key) for each in lesson.chapters}


def enter(player: Player, lesson: Lesson, chapter: Chapter | None = None) -> Place:
    """With no chapter: where they left off, or else the first that they have not passed."""
    if chapter:
        return _start(player, lesson, chapter)
    if place := place_in(player, lesson):
        with services.opened(place.table) as replica:
            if (beat := place.beat(replica)) and beat.move:
                return place
        if beat:
            _pass(player, place)
    done = passed(player.pk)
    left = (each for each in lesson.chapters if (lesson.key, each.key) not in done)
    return _start(player, lesson, next(left, lesson.chapters[0]))


@transaction.atomic
def _start(player: Player, lesson: Lesson, chapter: Chapter) -> Place:
    pace.charge(STARTS, player.pk, _("Too many lessons started. Try again in a few seconds."))
    # Orders a player's devices, so that they leave one table open between them.
    Player.objects.select_for_update(no_key=True).values_list("pk").get(pk=player.pk)
    leave(player)
    table = start_table(
        mode=LESSON,
        rules=lesson.key,
        players=[player, *[REGULAR] * (len(chapter.seats) - 1)],
        clock={},
        position=chapter.position,
        # Nothing falls due before the table counts as left: no bot's own move, and no next deal.
        bot_ms=IDLE_MS,
        pause_ms=IDLE_MS,
    )
    services.submit(table.id, lambda replica: replica.entry(None, "table", "deal"))
    Attempt(player=player, table=table, lesson=lesson.key, chapter=chapter.key).save()
    return Place(lesson, chapter, table.id)


def advance(player: Player, place: Place) -> None:
    """Play the script for the bot whose turn it is; at the script's end, pass the chapter."""
    with services.opened(place.table) as replica:
        beat = place.beat(replica)
    if beat is None:
        return
    if not beat.move:
        _pass(player, place)
        return
    seat = beat.view["turn"]

    def scripted(replica: Replica) -> Entry | None:
        now = place.beat(replica)
        is_theirs = now and now.move and now.view["turn"] == seat != LEARNER
        return replica.entry(seat, "bot", now.move) if now and is_theirs else None

    while services.submit(place.table, scripted):
        pass


def leave(player: Player) -> None:
    for table in Attempt.objects.filter(player=player).values_list("table", flat=True):
        steering.abort(table)


def _pass(player: Player, place: Place) -> None:
    Passed.objects.get_or_create(player=player, lesson=place.lesson.key, chapter=place.chapter.key)
