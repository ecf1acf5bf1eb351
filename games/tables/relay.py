"""News between processes, over Valkey. It only saves time: whatever is lost is found in the log."""

import msgspec

from accounts import pokes
from games.tables.replica import Row

CHANNEL = "chaikhana:tables"


class News(msgspec.Struct, omit_defaults=True):
    # The web process that sent it, if it came from one's sockets.
    node: str = ""
    rows: list[Row] = []
    # By table: the seats that have a socket open on that node, as bits.
    online: dict[str, int] | None = None


encode = msgspec.msgpack.encode
decode = msgspec.msgpack.Decoder(News).decode


def tell(rows: list[Row]) -> None:
    pokes.publish(CHANNEL, encode(News(rows=rows)))
