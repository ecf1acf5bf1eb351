"""Tile KonKan: the ways to finish, what they cost, and what goes wrong."""

from django.utils.translation import gettext_noop as _

from games.lessons.courses.basics import DRAWING, DRAWN, OPPONENT, UNOPENED, alone, opened
from games.lessons.script import Chapter, Seated, idle, play, read, watch
from games.rules.tiles.rules import Erbil, Quick
from games.rules.tiles.state import STOLEN_JOKER_COST, UNOPENED_PAYS, UNOPENED_PAYS_KONKAN
from games.rules.tiles.tiles import JOKER_COST

SNEAKY = Chapter(
    "sneaky",
    _("The sneaky finish"),
    alone(Seated("B6 B7 B8 B9 / R1 R2 R3 / K4 B4 R4 / Y1 Y2 Y3 / K13")),
    DRAWING | {"stock": "@"},
    [
        read(
            _(
                "These melds are below the bar. But if 14 of your tiles are in melds, "
                "you can finish without opening."
            ),
            "rack",
        ),
        play("draw", _("You need just one more.")),
        play(
            "finish B6 B7 B8 B9 / R1 R2 R3 / K4 B4 R4 / Y1 Y2 Y3 @ discard K13",
            _("The Antique is a {joker}. Now only one tile is left over."),
        ),
        read(_("That is the sneaky finish. Nobody saw it coming, and you collect {total}.")),
    ],
)

TEN_RUN = "B2 B3 B4 B5 B6 B7 B8 B9 B10 B11"
KONKAN = Chapter(
    "konkan",
    _("KonKan and locks"),
    [Seated("B2 B3 B4 B5 B6 B7 B8 B9 B10 / R7 K7 Y7 / K12 / Y13"), OPPONENT, UNOPENED, UNOPENED],
    DRAWING | {"discards": "B11", "stock": "R8 Y2 K3 R13"},
    [
        read(
            _("KonKan is the big win: a run of ten in one colour, one more meld, and a throw."),
            "rack",
        ),
        play("take", _("This tile makes your run ten long.")),
        read(
            _("If you take a tile and do not open with it, you are in KonKan for the round."),
            rack=f"{TEN_RUN} / R7 K7 Y7",
        ),
        play("discard Y13"),
        watch(*idle("R8 Y2 K3"), say=_("You are in KonKan. Now you can win in no other way.")),
        play("draw"),
        read(_("You need 10 + 4 tiles, or 10 + 3 and a lock. A lock is one tile added to a meld.")),
        play("add 1 K12"),
        read(_("The lock closes that end of the run to everyone. You have only one."), "meld:1"),
        play(f"finish {TEN_RUN} / R7 K7 Y7 discard R13"),
        read(
            _("KonKan! An opponent who has not opened pays {double}, not {usual}."),
            "totals",
            double=UNOPENED_PAYS_KONKAN,
            usual=UNOPENED_PAYS,
        ),
    ],
)

PICKS = Chapter(
    "picks",
    _("Picks"),
    [opened("B7 B8 / B10 / Y1 K2"), UNOPENED, UNOPENED, Seated(konkan=True)],
    DRAWING | {"discards": "R13", "stock": "R4 Y2 B9"},
    [
        read(_("The player on your left is in KonKan. Taking their throw is a pick."), "seat:3"),
        play("take", _("Your first pick in a round is free.")),
        play("add 1 R13"),
        play("discard K2"),
        watch(*idle("R4 Y2 B9")),
        read(_("After a second pick you must finish in that turn, or be eliminated. You can!")),
        play("take"),
        play("meld B7 B8 B9 B10"),
        play("discard Y1", _("Your last throw finishes the round.")),
        read(_("Well done. Pick a second time only when you are sure to finish.")),
    ],
)

ELIMINATION = Chapter(
    "elimination",
    _("Elimination"),
    alone(Seated("R9 K9 Y9 / B10 K7 R2 B1 K4 Y3 B12 Y7 B5 R6 K13 Y1")),
    DRAWN | {"stock": "R4 Y2 B8 K11"},
    [
        play("meld R9 K9 Y9", _("Let us make a mistake on purpose.")),
        read(_("You have {short} of {bar}. Throwing now is a failed opening."), "seat:0"),
        play("discard Y1"),
        watch(*idle("R4 Y2 B8"), say=_("You are eliminated, and your meld is back on your rack.")),
        read(
            _("You are a ghost until the round ends. The table draws and throws for you."),
            "seat:0",
        ),
        read(
            _(
                "Three things eliminate you: a failed opening, "
                "a second pick without finishing, and a second lock."
            )
        ),
    ],
)

SCORING = Chapter(
    "scoring",
    _("Scoring"),
    [opened("K6 / Y12"), OPPONENT._replace(hand="R3 K11"), UNOPENED, UNOPENED],
    DRAWN,
    [
        play("add 4 K6", _("To finish, get every tile but one onto the table.")),
        play("discard Y12", _("Your last throw finishes the round.")),
        read(_("An open opponent pays for the tiles still in hand: {left} is {paid}."), "seat:1"),
        read(
            _("An opponent who is unopened, in KonKan or eliminated pays {usual}."),
            "seat:3",
            usual=UNOPENED_PAYS,
        ),
        read(
            _("A Joker left in hand costs {dealt}, or only {stolen} if it was stolen."),
            dealt=JOKER_COST,
            stolen=STOLEN_JOKER_COST,
        ),
        read(
            _("Your team collects {total}. The team that collects more wins the match."), "totals"
        ),
        read(
            _(
                "Quick Play has {quick} rounds. Ranked has {ranked}, "
                "and one more if the scores are close."
            ),
            quick=Quick.rounds,
            ranked=Erbil.rounds,
        ),
    ],
)

MISTAKES = Chapter(
    "mistakes",
    _("Common mistakes"),
    [Seated("R4 R5 / R8 B8 / * * / K12 Y2 B13 K3 Y9 B3 Y11 B6"), OPPONENT, UNOPENED, UNOPENED],
    DRAWING | {"discards": "R3", "stock": "Y13"},
    [
        play("take", _("This tile makes a run for you. Tempting!")),
        play("undo", _("But you cannot open with it, so keeping it would put you in KonKan.")),
        play("draw"),
        play("meld B6 * *", _("Two Jokers and one tile? Try it."), refused="too_many_jokers"),
        read(_("No. A meld of three can have only one Joker.")),
        read(
            _("Your {piece} fits this run. But adding it before you open puts you in KonKan too."),
            "meld:1",
            "K12",
            piece="K12",
        ),
        play("discard Y13", _("When in doubt, throw a high tile that fits nothing.")),
        read(_("You are ready! Play a quick game against bots. Tap Hint whenever you need help.")),
    ],
)

CHAPTERS = [SNEAKY, KONKAN, PICKS, ELIMINATION, SCORING, MISTAKES]
