"""A minute for each card game."""

from django.utils.translation import gettext_noop as _

from games.lessons.script import Chapter, Lesson, Seated, idle, play, read, watch
from games.rules.chinchon.play import MOST_TO_CLOSE
from games.rules.konkan.hand import FINISHER_SCORES
from games.rules.konkan.play import UNOPENED_SCORES
from games.rules.konkan.rules import OUT_AT

TITLE = _("A one-minute lesson")
MELDS = _("A meld is a set of one rank, or a run in one suit: {set} or {run}")

KONKAN = Chapter(
    "basics",
    TITLE,
    [
        Seated("KS KH KD / 7C 8C / 9D 2S 5H JC 3D 6S QH 4C 10S"),
        Seated("2H 4S 6D 8H 9S JH 3C 5C", "10D JD QD / AS AH AC", opened=63),
    ],
    {"discards": "9C"},
    [
        read(MELDS, set="KS KH KD", run="7C 8C 9C"),
        play("take", _("Draw a card, or take the discard to lay it at once in a new meld.")),
        play("meld KS KH KD / 7C 8C 9C", _("Your first melds must add up to {bar} or more.")),
        play("add 1 9D", _("Once open, you may add a card to anyone's meld.")),
        play("discard QH", _("A discard ends your turn. Discard your last card to go out.")),
        read(
            _(
                "The others then score the cards in their hands, or {unopened} if unopened. "
                "At {out} you are out of the match."
            ),
            unopened=UNOPENED_SCORES,
            out=OUT_AT,
        ),
    ],
)

HAND = Chapter(
    "basics",
    TITLE,
    [Seated("4H 5H 6H 7H / 9S 9D 9C / JC QC KC / 2S 3S 4S / 8D"), Seated()],
    {"discards": "KH", "stock": "5S"},
    [
        read(MELDS, set="9S 9D 9C", run="JC QC KC"),
        read(
            _(
                "Open with melds worth {bar}, then get rid of your cards. "
                "Going out takes {bonus} off your score."
            ),
            "seat:0",
            bonus=-FINISHER_SCORES,
        ),
        play("draw", _("Or keep your melds, and lay all 14 cards at once. That is a Hand.")),
        play("finish 4H 5H 6H 7H / 9S 9D 9C / JC QC KC / 2S 3S 4S 5S discard 8D"),
        read(
            _("A Hand doubles every score: your opponent gets {paid}. The lowest total wins."),
            "totals",
        ),
    ],
)

CONQUIAN = Chapter(
    "basics",
    TITLE,
    [Seated("3b 4b 6b / 6o / 12e 1o 10c 2e 11o 4c"), Seated()],
    {"discards": "5b", "stock": "6c 12o 5e"},
    [
        read(MELDS, set="6b 6o 6c", run="3b 4b 5b"),
        play(
            "table 3b 4b 5b 6b",
            _("Take the face-up card only to meld it at once."),
            cards="3b 4b 6b",
        ),
        play("discard 12e", _("Then offer a card to your opponent.")),
        watch("pass", "pass"),
        play("table 3b 4b 5b / 6b 6o 6c", _("You may rearrange your own melds."), cards="6b 6o"),
        play("discard 1o"),
        watch("pass", "pass"),
        play("pass", _("This card is no use to you.")),
        read(
            _(
                "Meld {goal} cards to win. If you pass a card that fits your melds, "
                "your opponent may force it on you."
            )
        ),
    ],
)

CHINCHON = Chapter(
    "basics",
    TITLE,
    [Seated("1o 2o 3o / 12o 12c / 6c 7e"), Seated()],
    {"discards": "12e", "stock": "11b 2b"},
    [
        read(MELDS, set="12o 12c 12e", run="1o 2o 3o"),
        play("take", _("Draw a card, or take the discard. Your melds stay in your hand.")),
        play("discard 7e"),
        watch(*idle("11b")),
        play("draw"),
        play(
            "close 6c",
            _("You may close when your unmatched cards add up to {most} or less."),
            most=MOST_TO_CLOSE,
        ),
        read(_("Everyone scores their unmatched cards. You score only {mine}."), "totals"),
        read(
            _(
                "Go over {limit} and you are out. "
                "Seven cards in a row in one suit is a chinchón, and wins at once."
            )
        ),
    ],
)

LESSONS = [
    Lesson("konkan", [KONKAN], mode="konkan"),
    Lesson("hand", [HAND], mode="hand"),
    Lesson("conquian", [CONQUIAN], mode="conquian"),
    Lesson("chinchon", [CHINCHON], mode="chinchon"),
]
