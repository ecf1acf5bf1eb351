"""Why a move of tile KonKan is refused, and what a costly one would cost."""

from games.engine.refusal import Reason

CHOOSE_FIRST = Reason("choose_first", "First choose Xarbat, Joker Change or No Choice.")
NO_CHOICE = Reason("no_choice", "Only a team forced into KonKan chooses, once, after the deal.")
SEALED = Reason("sealed_throw", "The throw that eliminated a player cannot be taken.")
GHOST_TAKE_SPENT = Reason("take_undone", "You have put the ghost's tile back: draw from the pile.")
GHOST_TAKE = Reason(
    "ghost_take", "You may take a ghost's throw only to open or finish with it. Undo, and draw."
)
NOTHING_TO_UNDO = Reason(
    "nothing_to_undo", "Only melds short of the bar, and a taken tile still unused, can go back."
)
ELIMINATED = Reason("eliminated", "You are eliminated from this round: throw to end your turn.")
TOO_MANY_MOVES = Reason("too_many_moves", "This turn has had all its moves: throw to end it.")
SHORT_MELDS_DOWN = Reason(
    "not_open", "Your melds are short of the bar: reach it, or undo them, before you add or steal."
)
OPEN_TO_STEAL = Reason("not_open", "Only a player who is open or in KonKan may steal a Joker.")
NO_MELDS_IN_KONKAN = Reason(
    "in_konkan", "In KonKan you cannot open: you win only with a ten-run and one more meld."
)
NOT_A_KONKAN = Reason(
    "not_a_konkan",
    "A KonKan is a run of exactly ten, one more meld and a throw: 10 + 4, or 10 + 3 with a lock.",
)

WOULD_LOCK_IN = Reason(
    "would_start_konkan",
    "Adding before you open puts you in KonKan for this round, with this tile as your lock. "
    "You could then win only with a ten-run.",
)
WOULD_TAKE_IN = Reason(
    "would_start_konkan",
    "You took a tile and have not opened with it, so this throw puts you in KonKan for this round. "
    "You could then win only with a ten-run.",
)
WOULD_FAIL_OPENING = Reason(
    "would_eliminate",
    "Your melds make {value}, short of the bar of {bar}. "
    "Throwing now is a failed opening, and eliminates you from this round.",
)
WOULD_OVERLOCK = Reason(
    "would_eliminate", "You have no lock left: adding another tile eliminates you from this round."
)
WOULD_PICK_TWICE = Reason(
    "would_eliminate",
    "This is your second pick from a player in KonKan: "
    "unless you finish in this turn, you are eliminated from this round.",
)
