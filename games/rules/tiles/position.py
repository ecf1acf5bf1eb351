"""A round of tile KonKan from a written position."""

from games.engine.pieces import Piece
from games.engine.position import Count, Position, check_seat, set_up
from games.engine.refusal import BadInput
from games.engine.round import VOID
from games.rules.tiles import dealing, tiles
from games.rules.tiles.play import TileRound
from games.rules.tiles.state import KONKAN, KONKAN_TEN, NORMAL, SNEAKY, Progress, Seat

# Enough that a Joker Change finds a tile which is neither an Antique nor the old Cap's twin.
LEAST_STOCK_TO_CHOOSE = 4


class TilePosition(Position, kw_only=True):
    cap: str
    captain: Count | None = None
    seats: list[Seat] | None = None
    progress: Progress | None = None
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
    extra = {"draw": None, "play": given.turn, "choose": round.captain}
    if given.phase not in extra:
        raise BadInput(f"`phase` is one of: {', '.join(extra)}.")
    set_up(round, given, tiles.in_play(round.cap), dealing.hand_sizes(seats, extra[given.phase]))
    round.seats = round.seats if given.seats is None else given.seats
    round.progress, round.sealed = given.progress or Progress(), given.sealed
    if len(round.seats) != seats:
        raise BadInput(f"`seats` needs one entry for each of the {seats} hands.")

    laid = list(zip(given.melds, round.melds, strict=True))
    round.melds = [meld for written, meld in laid if not written.provisional]
    round.provisional = [meld.meld for written, meld in laid if written.provisional]
    round.hands[round.turn] += [tile for meld in round.provisional for tile in meld.pieces]
    _check(round)
    if round.phase == "choose":
        round.force_konkan(round.turn)
    round.play_ghosts()


def _check(round: TileRound) -> None:
    me, progress, hand = round.seats[round.turn], round.progress, round.hands[round.turn]
    has_drawn, ending = round.phase == "play", round.ending
    if any(seat.konkan and seat.opened is not None for seat in round.seats):
        raise BadInput("A seat cannot be both open and in KonKan.")
    if ending and ending.kind not in (NORMAL, SNEAKY, KONKAN, KONKAN_TEN, VOID):
        raise BadInput("`ending` names no way for a round of these rules to end.")
    if ending and (ending.kind == VOID) != (ending.finisher is None):
        raise BadInput("An `ending` has a finisher unless it is void.")
    if round.provisional and not (has_drawn and me.is_unopened and not me.eliminated):
        raise BadInput("Only an unopened player who has drawn has provisional melds.")
    if progress.taken and not (has_drawn and progress.taken in hand):
        raise BadInput("The taken tile must be in the hand of a player who has drawn.")
    if has_drawn and not ending and not round.rack(round.turn):
        raise BadInput("A player who has drawn holds at least one tile.")
    if round.phase == "choose":
        untouched = not (round.melds or round.discards) and round.hands[round.captain]
        if not untouched or len(round.stock) < LEAST_STOCK_TO_CHOOSE:
            raise BadInput("Force KonKan is chosen just after the deal: no melds, no discards.")
        if any(seat.opened is not None or seat.eliminated for seat in round.seats):
            raise BadInput("Force KonKan is chosen just after the deal: nobody is open or out.")
