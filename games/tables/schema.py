"""The shapes of the tables' answers, for the OpenAPI schema. Tests hold real answers to them."""

from typing import Any, Literal

import msgspec
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.plumbing import ResolvedComponent

from games.bots.review import SeatReview
from games.engine.position import Strict
from games.engine.record import Record


class Occupant(Strict):
    name: str
    bot: str | None


class SheetLine(Strict):
    round: int
    ending: str
    finisher: int | None
    points: list[int]
    shown: list[str]
    totals: list[int]
    next: Literal["round", "determine", "forced", "over"]


class TableMeld(Strict):
    seat: int
    pieces: str
    closed: list[Literal["low", "high"]] = []
    provisional: bool = False
    value: int | None = None


class TableView(msgspec.Struct):
    """What the caller may see. Each game adds fields of its own; docs/api.md lists them."""

    table: str
    mode: str
    rules: str
    title: str
    options: dict[str, Any]
    layout: str
    players: list[Occupant]
    sides: list[int]
    status: list[Literal["here", "away", "left"]]
    commitment: str
    hints: bool
    stakes: bool
    twin: str | None
    paused: bool
    release: str
    seq: int
    seat: int | None
    turn: int | None
    phase: str
    clock: dict[str, float]
    ms: int | None
    round: int
    rounds: int | None
    out_at: int | None
    stage: str
    totals: list[int]
    sheet: list[SheetLine]
    over: bool
    aborted: bool
    winners: list[int] | None
    hand: str
    counts: list[int] = []
    cap: str | None = None
    stock_left: int = 0
    reshuffles: int = 0
    discards: str = ""
    melds: list[TableMeld] = []
    seats: list[dict[str, Any]] = []
    bar: int | None = None
    can: list[str] = []
    fits: list[str] = []


class Played(Strict):
    seq: int


class Hint(Strict):
    move: str
    why: str
    partners: str


class Weight(Strict):
    pieces: str
    value: int
    lay: str


class Weights(Strict):
    groups: list[Weight | None]


class Arrangement(Strict):
    melds: list[str]
    rest: str


class MatchRecord(Record, kw_only=True):
    table: str
    mode: str
    began_at: str
    players: list[Occupant]


class Replay(Strict):
    view: TableView
    events: list[dict[str, Any]]


class Review(Strict):
    """`seats` is empty until the review is `ready`."""

    ready: bool
    seats: list[SeatReview]


class StructSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """Lets a msgspec struct stand wherever drf-spectacular takes a serializer."""

    target_class = "msgspec.Struct"
    match_subclasses = True

    def get_name(self, auto_schema: Any, direction: str) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: Any, direction: str) -> str:
        return self.get_name(auto_schema, direction)

    def map_serializer(self, auto_schema: Any, direction: str) -> dict[str, Any]:
        _, parts = msgspec.json.schema_components(
            [self.target], ref_template="#/components/schemas/{name}"
        )
        own: dict[str, Any] = parts.pop(self.target.__name__)
        for name, part in parts.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, part, name)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
        return own
