"""A match as it is played at a table: a fold over a log of timed entries.

People, bots and the clock all act by adding an entry. Time comes in with the entries, so a log
gives the same state, deadlines included, wherever and whenever it is folded.
"""

import re
from array import array
from bisect import bisect_left
from typing import Annotated, Any, Literal

import msgspec

from games.engine.duplicate import DuplicateMatch, can_play
from games.engine.match import Match
from games.engine.refusal import BadInput, Reason, Refusal
from games.engine.round import Round, Seen
from games.engine.rules import Rules
from games.engine.shuffle import deal_key

type Actor = Literal["player", "bot", "clock", "table"]

HERE, AWAY, LEFT = "here", "away", "left"
BOT = "bot:"
ENTROPY_MS = 2000
# With no clock, this long without a move means that everyone has gone. No pause is longer.
IDLE_MS = 60 * 60 * 1000
TIMEOUTS_UNTIL_AWAY = 2
TURNS_UNTIL_LEFT = 6
TOTAL = re.compile("-?[0-9]{1,9}")

MATCH_OVER = Reason("match_over", "This match is over.")
BETWEEN_ROUNDS = Reason("between_rounds", "Wait for the deal.")
NOT_YOUR_TURN = Reason("not_your_turn", "It is not your turn.")
HAS_LEFT = Reason("left", "You have left this match, and a bot is finishing it for you.")
CLOCKS_MOVE = Reason("clock_only", "Only the clock plays a timeout.")
TOO_LATE = Reason("too_late", "Random bytes count only once, and only before the first deal.")
PAUSED = Reason("paused", "A moderator has paused this table.")
OUT_OF_PLACE = Reason("out_of_place", 'The table cannot note "{text}" now.')


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the server commits to, with its secret, before the match."""

    rules: str
    version: int
    options: dict[str, Any] = {}
    # "player:ID" or "bot:LEVEL"
    seats: list[str]
    # Seconds, by the name of the clock.
    clock: dict[str, Annotated[float, msgspec.Meta(gt=0, le=IDLE_MS / 1000)]]
    # The first deal waits this long for everyone's random bytes.
    gather_ms: int = ENTROPY_MS
    bot_ms: int = 600
    pause_ms: int = 5000
    # Rank is at stake, so the bot that sits in for an absent player only draws and throws.
    stakes: bool = False
    # Without it, there are hints only for a player among bots.
    hints: bool = False
    # A match that would be drawn plays on.
    decisive: bool = False
    # Another table plays the same deals.
    duplicate: bool = False
    # The first round starts from here instead of a deal.
    position: dict[str, Any] | None = None


class Entry(msgspec.Struct, frozen=True, array_like=True):
    """A move or, from the `table`, a note; docs/commands.md lists those."""

    ms: int
    seat: int | None
    actor: Actor
    text: str


class Effect(msgspec.Struct):
    """What an entry showed: `seen` to everyone, or else `secret` to its own seat."""

    seen: Seen
    secret: str = ""


class Sitting:
    """Times are milliseconds since the table was made."""

    def __init__(self, rules: Rules, settings: Settings, secret: bytes) -> None:
        self.settings = settings
        if settings.duplicate and not can_play(rules):
            raise BadInput("Duplicate takes two pairs and a fixed number of rounds.")
        kind = DuplicateMatch if settings.duplicate else Match
        self.match = kind(rules, decisive=settings.decisive)
        self.paused = False
        self.length = 0
        self.entropy = [""] * rules.seats
        self.status = [HERE] * rules.seats
        self.bots = [s.removeprefix(BOT) if s.startswith(BOT) else None for s in settings.seats]
        # When the running clock, or the wait for the next deal, ends.
        self.deadline: int | None = settings.gather_ms
        self._secret = secret
        self._since = 0
        self._moved_at = 0
        self._decision: object = None
        self._clocks: dict[str, tuple[int, int | None]] = {}
        self._timeouts = [0] * rules.seats
        self._absent_turns = [0] * rules.seats
        self._public_events = 0
        self._secret_events = [0] * rules.seats
        self._played = [(array("I"), list[str]()) for _ in range(rules.seats)]

    @property
    def over(self) -> bool:
        return self.match.winners is not None

    @property
    def abandoned(self) -> bool:
        people = [status for status, bot in zip(self.status, self.bots, strict=True) if not bot]
        return set(people) == {LEFT}

    @property
    def is_pooled(self) -> bool:
        """Whether `entropy` has become that of both tables of a duplicate match."""
        return len(self.entropy) > len(self.status)

    @property
    def _has_all_entropy(self) -> bool:
        return self.is_pooled or all(map(any, zip(self.bots, self.entropy, strict=True)))

    @property
    def bot_to_move(self) -> bool:
        round = self.match.playing
        return bool(
            round and not self.paused and (self.bots[round.turn] or self.status[round.turn] != HERE)
        )

    @property
    def due(self) -> int | None:
        """When the server next has to act, unless a player does first."""
        if self.paused:
            return self._moved_at + IDLE_MS
        if self.bot_to_move:
            return self._moved_at + self.settings.bot_ms
        return (
            self._moved_at + IDLE_MS if self.deadline is None and not self.over else self.deadline
        )

    @property
    def clock_since(self) -> int | None:
        """Since when the table has been waiting for a person."""
        waiting = self.match.playing and not (self.bot_to_move or self.paused)
        return self._since if waiting else None

    def seq(self, seat: int | None) -> int:
        return self._public_events + (0 if seat is None else self._secret_events[seat])

    def has_played(self, seat: int, seq: int, text: str) -> bool:
        seqs, texts = self._played[seat]
        place = bisect_left(seqs, seq)
        return place < len(seqs) and seqs[place] == seq and texts[place] == text

    def apply(self, entry: Entry, *, careful: bool = False) -> Effect:
        if self.match.winners is not None:
            raise Refusal(MATCH_OVER)
        if entry.seat is not None and self.status[entry.seat] == LEFT and entry.actor != "bot":
            raise Refusal(HAS_LEFT)
        effect = self._note(entry) if entry.actor == "table" else self._move(entry, careful)
        # At a duplicate table the bots play on, since the other table needs its scores.
        if LEFT in self.status and self.abandoned and not (self.over or self.settings.duplicate):
            self.match.abandon()
            effect = Effect([*effect.seen, (None, "end")])
        if effect.seen:
            self._public_events += 1
        if self.match.winners is not None:
            self.deadline, self.paused = None, False
        self.length += 1
        return effect

    def _move(self, entry: Entry, careful: bool) -> Effect:
        round = self.match.playing
        if round is None or self.paused:
            raise Refusal(PAUSED if self.paused else BETWEEN_ROUNDS)
        seat, by_player = round.turn, entry.actor == "player"
        if entry.seat != seat:
            raise Refusal(NOT_YOUR_TURN)
        move = self.match.rules.grammar.parse(entry.text)
        if by_player and move.verb == "timeout":
            raise Refusal(CLOCKS_MOVE)
        seen = self.match.play(move, careful=careful)

        if by_player:
            seqs, texts = self._played[seat]
            seqs.append(self.seq(seat))
            texts.append(move.text)
            self._return(seat)
        elif not self.bots[seat]:
            self._count_absence(seat, entry.actor, turn_ended=round.turn != seat)
        if seen:
            self._run_clock(round, entry.ms)
            return Effect(seen)
        self._secret_events[seat] += 1
        return Effect(seen, move.text)

    def _return(self, seat: int) -> None:
        self.status[seat], self._timeouts[seat], self._absent_turns[seat] = HERE, 0, 0

    def _count_absence(self, seat: int, actor: Actor, turn_ended: bool) -> None:
        self._timeouts[seat] += actor == "clock"
        self._absent_turns[seat] += turn_ended and self.status[seat] == AWAY
        if self.status[seat] == HERE and self._timeouts[seat] >= TIMEOUTS_UNTIL_AWAY:
            self.status[seat] = AWAY
        if self.status[seat] == AWAY and self._absent_turns[seat] >= TURNS_UNTIL_LEFT:
            self.status[seat] = LEFT

    def _note(self, entry: Entry) -> Effect:
        round, seat = self.match.playing, entry.seat
        match entry.text.split():
            case ["entropy", given] if seat is not None:
                if self.match.round or self.is_pooled or self.entropy[seat]:
                    raise Refusal(TOO_LATE)
                self.entropy[seat] = given
                if self._has_all_entropy and not self.paused:
                    self.deadline = entry.ms
            case ["deal"] if not (round or self.paused):
                self._decision = None
                self._run_clock(self._deal(), entry.ms)
                return Effect([(None, "deal")])
            case ["extend"] if round and not self.paused:
                self._decision = None
                self._run_clock(round, entry.ms)
            case ["back"] if seat is not None and self.status[seat] == AWAY:
                if round and round.turn == seat and (self.deadline or entry.ms) < entry.ms:
                    self._decision = None
                    self._run_clock(round, entry.ms)
                self._return(seat)
            case ["quit"] if seat is not None:
                self.status[seat] = LEFT
            case ["expire"] if self.deadline is None and not self.paused:
                self.status = [HERE if bot else LEFT for bot in self.bots]
            case _:
                return self._steer(entry)
        return Effect([])

    def _steer(self, entry: Entry) -> Effect:
        """The notes that come from outside the table: from staff, or from its twin."""
        match, round = self.match, self.match.playing
        match entry.text.split():
            case ["pause"] if not self.paused:
                self.paused, self.deadline, self._moved_at = True, None, entry.ms
            case ["resume"] if self.paused:
                self.paused, self._decision = False, None
                is_gathering = match.round is None and not self._has_all_entropy
                wait = max(self.settings.gather_ms * is_gathering, self.settings.pause_ms)
                self.deadline = entry.ms + wait
                if round:
                    self._run_clock(round, entry.ms)
            case ["abort"]:
                if entry.seat is not None:
                    self.status[entry.seat] = LEFT
                match.abandon(aborted=True)
                return Effect([(None, "end")])
            case ["pool", given] if (
                self.settings.duplicate
                and not (self.is_pooled or match.round)
                and given.count(",") + 1 == 2 * len(self.status)
            ):
                self.entropy = given.split(",")
            case ["tally", *totals] if (
                isinstance(match, DuplicateMatch)
                and len(totals) == 2
                and all(map(TOTAL.fullmatch, totals))
                and match.is_decided(there := list(map(int, totals)))
            ):
                match.tally(there)
                return Effect([(None, "end")])
            case _:
                raise Refusal(OUT_OF_PLACE, text=entry.text[:40])
        return Effect([])

    def _deal(self) -> Round:
        key = deal_key(self._secret, self.entropy)
        if self.settings.position and not self.match.round:
            return self.match.set_up(self.settings.position, key)
        return self.match.deal(key)

    def _run_clock(self, round: Round, now: int) -> None:
        """Each clock starts once in a turn: going back to it does not renew it."""
        self._moved_at = now
        if round.ending:
            self.deadline = now + self.settings.pause_ms
            return
        if round.decision != self._decision:
            self._decision, self._clocks = round.decision, {}
        clock = round.clock
        if clock not in self._clocks:
            seconds = self.settings.clock.get(clock)
            self._clocks[clock] = now, None if seconds is None else now + int(1000 * seconds)
        self._since, self.deadline = self._clocks[clock]
