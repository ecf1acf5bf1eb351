"""News between processes, over Valkey. It only saves time: whatever is lost is found in the log."""

import logging
from functools import cache

import msgspec
import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.tables.replica import Row

CHANNEL = "chaikhana:tables"
PATIENCE_S = 0.5

logger = logging.getLogger(__name__)


class News(msgspec.Struct, omit_defaults=True):
    # The web process that sent it, if it came from one's sockets.
    node: str = ""
    rows: list[Row] = []
    # By table: the seats that have a socket open on that node, as bits.
    online: dict[str, int] | None = None


encode = msgspec.msgpack.encode
decode = msgspec.msgpack.Decoder(News).decode


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url,
        socket_timeout=PATIENCE_S,
        socket_connect_timeout=PATIENCE_S,
        retry=Retry(NoBackoff(), 1),
    )


def tell(row: Row) -> None:
    try:
        _client(settings.REDIS_URL).publish(CHANNEL, encode(News(rows=[row])))
    except redis.RedisError as error:
        logger.info("A move was not relayed: %s", error)
