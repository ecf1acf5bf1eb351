"""Tile KonKan, from the first tile to a stolen Joker."""

from django.utils.translation import gettext_noop as _

from games.lessons.script import Chapter, Seated, idle, play, read, watch

DRAWING = {"cap": "Y5"}
DRAWN = DRAWING | {"phase": "play"}

UNOPENED = Seated()
OPPONENT = Seated("R2 R6 B2 Y3 Y6", "K7 K8 K9 K10 K11 / R1 K1 B1 Y1", opened=84)


def opened(hand: str) -> Seated:
    return Seated(hand, "R10 R11 R12 / K10 B10 Y10 / Y7 Y8 Y9", opened=84)


def alone(learner: Seated) -> list[Seated]:
    return [learner, UNOPENED, UNOPENED, UNOPENED]


TILES = Chapter(
    "tiles",
    _("Tiles and the Cap"),
    alone(Seated("R3 R4 R5 / K9 B9 Y9 / * @ / K1 K12 B2 B6 Y11 Y7 R13")),
    DRAWN,
    [
        read(
            _(
                "Welcome! You and the player opposite are a team. "
                "The first player to get rid of every tile wins the round."
            ),
            "seat:2",
        ),
        read(
            _("This is your rack. Tiles go from 1 to 13 in four colours. There are two of each."),
            "rack",
        ),
        read(
            _("One tile is turned up and stays out of play: the Cap. Now it is the {cap}."), "cap"
        ),
        read(
            _(
                "The two tiles just below the Cap are the Jokers: now, the {joker}. "
                "A Joker can stand for any tile."
            ),
            pieces="*",
        ),
        read(
            _("Two Antiques take the Jokers' place. This one is a plain {joker}. It is not wild."),
            pieces="@",
        ),
        play("discard R13", _("You are the Captain: you have one extra tile, and throw first.")),
        read(_("Well done. The turn passes to the player on your right."), "seat:1"),
    ],
)

MELDS = Chapter(
    "melds",
    _("Melds"),
    alone(Seated("R9 B4 K13 R11 K9 B5 K1 * Y9 B6 K2 R13 Y2 B10 Y8", opened=81)),
    DRAWN,
    [
        read(_("You get rid of tiles by laying melds. A meld is laid with three to five tiles.")),
        play("meld R9 K9 Y9", _("A group is one number in different colours.")),
        play("meld B4 B5 B6", _("A run is numbers in a row, in one colour.")),
        play("meld R11 * R13", _("A Joker fills a gap.")),
        play("meld K13 K1 K2", _("Is this a run? Try it."), refused="bridge"),
        read(
            _("No. The 1 can start a run or end it: {low} or {high}"),
            low="K1 K2 K3",
            high="K12 K13 K1",
        ),
        read(
            _("Drag tiles along the rack to group them. Or tap Sort, and it finds your melds."),
            "sort",
        ),
    ],
)

TURN = Chapter(
    "turn",
    _("A turn"),
    alone(opened("B5 B6 / Y1 K2 R7")),
    DRAWING | {"stock": "Y12 K4 R2 B7"},
    [
        play("draw", _("A turn starts with one new tile.")),
        play("discard Y12", _("It ends with a throw. This tile is no use to you.")),
        watch(*idle("K4 R2 B7")),
        play("take", _("Instead of drawing, you may take the tile just thrown on your left.")),
        play("meld B5 B6 B7", _("You have opened already, so you may lay any meld.")),
        play("discard Y1"),
        read(
            _(
                "That is a turn: draw or take, lay if you can, then throw. "
                "In a match, a clock runs on your turn."
            )
        ),
    ],
)

OPENING = Chapter(
    "opening",
    _("Opening"),
    alone(Seated("R9 K9 Y9 / B10 K7 R2 B11 K8 Y3 B12 K9 B5 R6 K13 Y1")),
    DRAWN,
    [
        read(
            _("Your first melds are your opening. In one turn they must reach your bar: {bar}."),
            "seat:0",
        ),
        read(_("A tile is worth its number. The 1, 11, 12 and 13 are worth 10 each.")),
        play("meld R9 K9 Y9", _("Start with one meld.")),
        play("undo", _("{short} is below the bar, so only you see this meld. Take it back.")),
        play(
            "meld R9 K9 Y9 / B10 B11 B12 / K7 K8 K9",
            _("The circle adds up the melds on your rack. Together these reach {bar}."),
        ),
        play("discard Y1", _("You have opened with {opened}!")),
        read(_("Once open, you may lay any meld, add to melds and steal Jokers.")),
    ],
)

BAR = Chapter(
    "bar",
    _("The moving bar"),
    [
        Seated("R11 K11 Y11 / B8 B9 B10 / R3 K12 Y2 B4 K13 R8 B5 K3"),
        OPPONENT,
        Seated("K2 K5 B3 Y8 R4", "R10 R11 R12 R13 / Y9 Y10 Y11 Y12 Y13", opened=89),
        Seated("B10 B11 B12 B13 R7 B7 Y7 K4 K6 R5 R9 Y2 B1 Y6"),
    ],
    DRAWING | {"stock": "Y7 B6 R5 K2 K1"},
    [
        read(_("Your partner is open, so your bar has dropped to {bar}."), "seat:0 seat:2"),
        play("draw", _("Your melds are still a little short.")),
        play("discard Y7"),
        watch(*idle("B6 R5"), "draw", "meld B10 B11 B12 B13 / R7 B7 Y7", "discard K2"),
        read(
            _("Both opponents are open, so you must beat their best opening. Your bar is {bar}."),
            "seat:0 seat:1 seat:3",
        ),
        play("draw"),
        play("meld R11 K11 Y11 / B8 B9 B10 / K12 K13 K1", _("Just the tile you needed!")),
        read(_("You opened with {opened}. Waiting is a risk: the bar can rise.")),
    ],
)

STEALING = Chapter(
    "stealing",
    _("Stealing a Joker"),
    [
        opened("R13 / K8 / B3 B5 / Y12 K2"),
        Seated("R2 R6 B2 Y3 Y6", "K7 * K9 / R1 K1 B1 / B11 B12 B13", opened=84),
        UNOPENED,
        UNOPENED,
    ],
    DRAWN,
    [
        play("add 1 R13", _("Once open, you may add a tile to anyone's meld.")),
        play("swap 4 K8", _("You hold the tile that this Joker stands for. Steal the Joker!")),
        play("meld B3 * B5", _("The Joker is yours, to keep or to use.")),
        read(
            _("A Joker in a group of four is dead. Nobody can steal it: {dead}"),
            dead="R6 K6 B6 *",
        ),
    ],
)

CHAPTERS = [TILES, MELDS, TURN, OPENING, BAR, STEALING]
