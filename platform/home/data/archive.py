"""A player's data as a ZIP file: `data.json`, and the record of each finished match."""

import io
import json
import logging
from math import ceil
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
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
# A file is built in memory, on a thread that pages share, so its size is bounded.
RECORDS_A_PART = 2000
RECORDS_A_QUERY = 200
FASTEST = 1
EXPORTS = Limit(rate=1 / 60, burst=10)

logger = logging.getLogger(__name__)


def parts(player: Player) -> int:
    return max(1, ceil(_finished(player).count() / RECORDS_A_PART))


def download(player: Player, part: int = 1) -> HttpResponse:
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
    return HttpResponse(_zipped(player, part, count), "application/zip", headers=headers)


def _zipped(player: Player, part: int, count: int) -> bytes:
    buffer, skipped = io.BytesIO(), (part - 1) * RECORDS_A_PART
    chosen = _finished(player).order_by("id").values("table")[skipped : skipped + RECORDS_A_PART]
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=FASTEST) as archive:
        if part == 1:
            about = {"format": FORMAT, "exported_at": timezone.now(), "parts": count}
            data = about | {label: app.export(player) for label, app in holders().items()}
            text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)
            # Asked to indent, `json` leaves its C encoder for one in Python.
            archive.writestr("data.json", msgspec.json.format(text, indent=1))
        for table in Table.objects.filter(id__in=chosen).iterator(RECORDS_A_QUERY):
            try:
                archive.writestr(f"records/{table.id}.json", msgspec.json.encode(record_of(table)))
            except BadInput:
                logger.exception("Table %s does not replay, so it has no record.", table.id)
    return buffer.getvalue()


def _finished(player: Player) -> QuerySet[Seat]:
    """A record tells the secret, which a duplicate table shares with its twin."""
    return Seat.objects.filter(player=player, table__live=False).exclude(table__twin__live=True)
