"""What clients send, over HTTP and sockets alike."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.engine.notation import LONGEST_MOVE

type Text = Annotated[str, Meta(max_length=LONGEST_MOVE)]
type Groups = Annotated[list[Text], Meta(max_length=16)]


class MoveCommand(Struct):
    seq: int
    move: str
    careful: bool = False


class SocketMove(MoveCommand):
    type: Literal["move"] = "move"


class RackQuestion(Struct):
    groups: Groups


class EntropyGift(Struct):
    entropy: Annotated[str, Meta(pattern="^([0-9a-fA-F]{2}){1,32}$")]


class Kind(Struct):
    """The first reading of a socket message, which says how to read the rest."""

    type: Literal["move", "sync", "rack", "arrange"] = "move"
