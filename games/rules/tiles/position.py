"""A round of tile KonKan from a written position."""

from games.engine.laying import pieces_of
from games.engine.pieces import Piece
from games.engine.position import Count, Position, check_seat, set_up
from games.engine.refusal import BadInput
from games.rules.tiles import tiles
from games.rules.tiles.play import TileRound
from games.rules.tiles.state import TileProgress

# Enough that a Joker Change finds a tile which is neither an Antique nor the old Cap's twin.
LEAST_STOCK_TO_CHOOSE = 4


class TilePosition(Position, kw_only=True):
    captain: Count | None = None
    progress: TileProgress | None = None
    sealed: bool = False

    def find_captain(self) -> int:
        if self.captain is not None:
            return check_seat(self.captain, len(self.hands), "`captain`")
        sizes = [len(tiles.DECK.parse(hand or "")) for hand in self.hands]
        full = tiles.HAND + 1
        return sizes.index(full) if self.phase == "choose" and full in sizes else self.turn


def parse_cap(text: str | None) -> Piece:
    match tiles.DECK.parse(text or ""):
        case [cap] if cap in tiles.DECK.faces:
            return cap
    raise BadInput("`cap` must be one numbered tile, such as Y5.")


def arrange_round(round: TileRound, given: TilePosition) -> None:
    seats = len(given.hands)
    extra = {"play": given.turn, "choose": round.captain}.get(given.phase)
    set_up(round, given, tiles.in_play(round.cap), round.hand_sizes(seats, tiles.HAND, extra))
    round.seats = given.each_seat()
    round.progress, round.sealed = given.progress or TileProgress(), given.sealed

    laid = list(zip(given.melds, round.melds, strict=True))
    round.melds = [meld for written, meld in laid if not written.provisional]
    round.provisional = [meld.meld for written, meld in laid if written.provisional]
    round.hands[round.turn] += pieces_of(round.provisional)
    _check(round)
    if round.phase == "choose":
        round.force_konkan(round.turn)
    round.play_ghosts()


def _check(round: TileRound) -> None:
    round.check()
    if any(seat.konkan and seat.opened is not None for seat in round.seats):
        raise BadInput("A seat cannot be both open and in KonKan.")
    if round.provisional and (round.phase != "play" or round.bar(round.turn) is None):
        raise BadInput("Only an unopened player who has drawn has provisional melds.")
    if round.phase == "choose":
        untouched = not (round.melds or round.discards) and round.hands[round.captain]
        if not untouched or len(round.stock) < LEAST_STOCK_TO_CHOOSE:
            raise BadInput("Force KonKan is chosen just after the deal: no melds, no discards.")
        if any(seat.opened is not None or seat.eliminated for seat in round.seats):
            raise BadInput("Force KonKan is chosen just after the deal: nobody is open or out.")
