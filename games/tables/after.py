"""The calls for a finished match. Whoever has its address may read them."""

from datetime import UTC, datetime
from typing import Any

import msgspec
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import Problem, valid
from accounts.limits import CallThrottle, Limit
from games.engine.refusal import Refusal
from games.tables import records, reviews, schema
from games.tables.api import STILL_LIVE, TableCall, described
from games.tables.replay import replay
from games.tables.replica import Replica


class ReplayFromSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField(min_value=0, default=None, help_text="Left out, a spectator.")
    open = serializers.BooleanField(default=False, help_text="Show everyone's hands.")


class AfterCall(TableCall):
    permission_classes = [AllowAny]

    def finished(self, table_id: str) -> Replica:
        replica = Replica.load(table_id)
        if replica.table.live:
            raise Refusal(STILL_LIVE)
        return replica


class Record(AfterCall):
    @described("The match record", schema.MatchRecord)
    def get(self, request: Request, table_id: str) -> Response:
        replica = self.finished(table_id)
        about = {
            "table": table_id,
            "mode": replica.table.mode,
            "began_at": datetime.fromtimestamp(replica.table.began_ms / 1000, UTC),
            "players": replica.players(),
        }
        return Response(about | msgspec.to_builtins(records.record_of(replica.table)))


class ReplayThrottle(CallThrottle):
    """A replay costs as much as dozens of other calls, and shares their threads."""

    limit = Limit(rate=2, burst=30)


class Replay(AfterCall):
    throttle_classes = [ReplayThrottle]

    @described("The match, event by event", schema.Replay, parameters=[ReplayFromSerializer])
    def get(self, request: Request, table_id: str) -> Response:
        asked = valid(ReplayFromSerializer(data=request.query_params))
        replica = self.finished(table_id)
        if (asked["seat"] or 0) >= len(replica.sitting.status):
            raise Problem(400, "invalid", "seat: This table has no such seat.")
        return Response(replay(replica, asked["seat"], asked["open"]))


class Review(AfterCall):
    @described("Each seat's luck and decisions", schema.Review)
    def get(self, request: Request, table_id: str) -> Response:
        seats = len(self.finished(table_id).sitting.status)
        review = reviews.ask_for(table_id)
        found = reviews.of_seats(review, seats) if review.done else []
        return Response({"ready": review.done, "seats": msgspec.to_builtins(found)})
