"""The expert's options, each with its worth and its reason."""

from collections.abc import Iterator

from games.bots.chinchon.layouts import layout
from games.bots.chinchon.outlook import Outlook
from games.bots.chinchon.weights import WEIGHTS, Weights
from games.bots.options import Option
from games.bots.spanish import FEEDS, ranked
from games.engine.masks import each_bit
from games.engine.refusal import Reason
from games.engine.round import Past, View
from games.rules.chinchon.play import HAND_SIZE
from games.rules.chinchon.rules import Chinchon

# About what one card nearer to closing adds to a hand's expected lead.
POINTS_A_CARD = 8
# From this cost in points of feeding the next seat, a throw's reason says so.
RISKY = 3

DRAW = Reason("draw", "An unknown card is likely to do more for your hand than {piece}.")
DRAW_PAST = Reason("draw_past", "Drawing leaves {piece}, which would improve your hand.")
DRAW_ONLY = Reason("draw_only", "There is no discard to take.")
TAKE_CLOSES = Reason("take_closes", "With {piece} you can close.")
TAKE_MELDS = Reason("take_melds", "{piece} makes a meld with cards that you hold.")
TAKE_TRADES = Reason(
    "take_trades", "{piece} makes no meld yet, but is better to hold than {spare}."
)
TAKE_IDLE = Reason("take_idle", "{piece} makes no meld, and taking it gives up a draw.")
CHINCHON = Reason("chinchon", "Seven in a row is a chinchón, which wins the match.")
CLEAN = Reason("close_clean", "All seven cards are matched: closing takes 10 off your score.")
CLOSE = Reason("close", "Closing now costs you {points}, and the others pay for what they hold.")
WAIT = Reason(
    "wait", "You could close, but this plays on for a better close. It waits for: {outs}."
)
NO_CLOSE = Reason("no_close", "You could close with {piece}; this plays on for a lower count.")
BREAKS_MELD = Reason("breaks_meld", "Throwing {piece} takes a card out of a meld.")
BREAKS_PAIR = Reason("breaks_pair", "Throwing {piece} gives up waiting for {outs}.")
DEAD_PAIR = Reason("dead_pair", "The cards that {piece} was waiting for are gone: {outs}.")
SPARE = Reason("spare", "Your melds and pairs can spare {piece}, which counts {points}.")


def options(rules: Chinchon, view: View, past: Past, weights: Weights = WEIGHTS) -> list[Option]:
    outlook = Outlook(rules, view, past, weights)
    hand = outlook.cards.mask(view["hand"].split())
    found = _starts(outlook, hand, view) if "draw" in view["can"] else _throws(outlook, hand)
    return ranked(found, drawbacks=(BREAKS_MELD, BREAKS_PAIR, FEEDS))


def _starts(outlook: Outlook, hand: int, view: View) -> Iterator[Option]:
    cards, drawing = outlook.cards, outlook.drawing(hand) / POINTS_A_CARD
    if "take" not in view["can"]:
        yield Option("draw", drawing, DRAW_ONLY)
        return
    piece = view["discards"].split()[-1]
    top = cards.bits[piece]
    throws = _throws(outlook, hand | top, kept=top)
    then = max(throws, key=lambda option: option.worth)
    verb, spare = then.move.split()
    unmelded = TAKE_TRADES if then.worth > drawing else TAKE_IDLE
    reason = unmelded if layout(cards, hand | top).unmatched & top else TAKE_MELDS
    details = {"piece": piece, "spare": spare}
    yield Option("draw", drawing, DRAW if drawing >= then.worth else DRAW_PAST, details)
    yield Option("take", then.worth, TAKE_CLOSES if verb == "close" else reason, details)


def _throws(outlook: Outlook, held: int, kept: int = 0) -> Iterator[Option]:
    cards, reading = outlook.cards, outlook.reading
    for card in each_bit(held ^ kept):
        piece, hand = cards.names[card], held ^ card
        risk = outlook.feeding(card)
        worth = outlook.holding(hand) - risk
        if (closed := outlook.closing(hand)) is None:
            reason, details = _why_throw(outlook, held, card, risk)
        else:
            points = layout(cards, hand).points
            best = CHINCHON if layout(cards, hand).longest == HAND_SIZE else CLEAN
            yield Option(
                f"close {piece}",
                closed / POINTS_A_CARD,
                CLOSE if points else best,
                {"points": points},
            )
            outs = " ".join(cards.named(cards.outs(hand) & reading.unseen))
            reason, details = WAIT if outs and worth > closed else NO_CLOSE, {"outs": outs}
        yield Option(f"discard {piece}", worth / POINTS_A_CARD, reason, details | {"piece": piece})


def _why_throw(
    outlook: Outlook, held: int, card: int, risk: float
) -> tuple[Reason, dict[str, object]]:
    cards = outlook.cards
    before, after = layout(cards, held), layout(cards, held ^ card)
    lost = cards.outs(held) & ~cards.outs(held ^ card)
    if after.unmatched.bit_count() >= before.unmatched.bit_count():
        return BREAKS_MELD, {}
    if live := lost & outlook.reading.unseen:
        return BREAKS_PAIR, {"outs": " ".join(cards.named(live))}
    if risk >= RISKY:
        return FEEDS, {}
    if lost:
        return DEAD_PAIR, {"outs": " ".join(cards.named(lost))}
    return SPARE, {"points": cards.costs[card]}
