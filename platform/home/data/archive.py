"""A player's data as a ZIP file: `data.json`, and the record of each finished match."""

import json
import logging
from collections.abc import Iterator
from io import RawIOBase
from math import ceil
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.http import Http404, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import Player
from games.engine.refusal import BadInput
from games.tables.models import Seat, Table
from games.tables.records import record_of
from home.data.holders import holders
from social import pace

FORMAT = 1
# A file is made on a thread that pages share, and waits in memory for a slow reader.
RECORDS_A_PART = 2000
RECORDS_A_QUERY = 200
FASTEST = 1
PIECE_BYTES = 64 * 1024
EXPORTS = Limit(rate=1 / 60, burst=10)

logger = logging.getLogger(__name__)


def parts(player: Player) -> int:
    return max(1, ceil(_finished(player).count() / RECORDS_A_PART))


def download(player: Player, part: int = 1) -> StreamingHttpResponse:
    if part > (count := parts(player)):
        raise Http404
    pace.charge(EXPORTS, player.pk, _("Too many downloads. Try again in a minute."))
    name = f"chaikhana-{part}-of-{count}.zip" if count > 1 else "chaikhana.zip"
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        # Or else the middleware compresses it a second time.
        "Content-Encoding": "identity",
        "Cache-Control": "no-store",
        "Chaikhana-Parts": count,
    }
    return StreamingHttpResponse(_zipped(player, part, count), "application/zip", headers=headers)


class Outbox(RawIOBase):
    """What has been written and not yet sent. It cannot seek, so `ZipFile` never goes back."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self.waiting = self.waiting, bytearray()
        return bytes(taken)


def _zipped(player: Player, part: int, count: int) -> Iterator[bytes]:
    outbox = Outbox()
    with ZipFile(outbox, "w", ZIP_DEFLATED, compresslevel=FASTEST) as archive:
        for name, content in _files(player, part, count):
            archive.writestr(name, content)
            if len(outbox.waiting) >= PIECE_BYTES:
                yield outbox.take()
    yield outbox.take()


def _files(player: Player, part: int, count: int) -> Iterator[tuple[str, str | bytes]]:
    if part == 1:
        about = {"format": FORMAT, "exported_at": timezone.now(), "parts": count}
        data = about | {label: app.export(player) for label, app in holders().items()}
        text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)
        # Asked to indent, `json` leaves its C encoder for one in Python.
        yield "data.json", msgspec.json.format(text, indent=1)
    skipped = (part - 1) * RECORDS_A_PART
    chosen = _finished(player).order_by("id").values("table")[skipped : skipped + RECORDS_A_PART]
    for table in Table.objects.filter(id__in=chosen).iterator(RECORDS_A_QUERY):
        try:
            yield f"records/{table.id}.json", msgspec.json.encode(record_of(table))
        except BadInput:
            logger.exception("Table %s does not replay, so it has no record.", table.id)


def _finished(player: Player) -> QuerySet[Seat]:
    """A record tells the secret, which a duplicate table shares with its twin."""
    return Seat.objects.filter(player=player, table__live=False).exclude(table__twin__live=True)
