"""What the experts at Chinchón and Conquian share. With one deck, any cards are one bitmask."""

from collections.abc import Container, Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from games.bots.memory import Memory
from games.bots.options import Option
from games.engine.masks import each_bit, masks_of, places
from games.engine.melds import SHORTEST, Melding
from games.engine.pieces import Piece
from games.engine.refusal import Reason
from games.engine.round import Past, View

# However much points to it, a card that was never seen may be elsewhere.
SUREST_GUESS, LEAST_DOUBT = 0.9, 0.02

FEEDS = Reason("feeds", "The next player may well be able to meld {piece}.")
LEAST_HARM = Reason(
    "least_harm",
    "Every throw weakens your hand or may feed the next player, and {piece} does the least harm.",
)


def ranked(options: Iterable[Option], drawbacks: Container[Reason]) -> list[Option]:
    """Best first. A hint gives the first one's reason, so that must speak for its move."""
    best, *others = sorted(options, key=lambda option: -option.worth)
    return [best._replace(reason=LEAST_HARM) if best.reason in drawbacks else best, *others]


class Cards:
    """One deck's cards and shortest melds, in bits."""

    def __init__(self, terms: Melding) -> None:
        masks = masks_of(terms)
        self.terms, self.bits, self.names = terms, masks.bits, masks.pieces
        self.costs = {card: terms.costs[piece] for card, piece in self.names.items()}
        self.rank = {
            card: self.mask(
                p for p, face in terms.faces.items() if face.rank == terms.faces[piece].rank
            )
            for card, piece in self.names.items()
        }
        self.outs = lru_cache(maxsize=16384)(self._outs)
        self.trios = [sum(p.bits) for p in places(masks.shape) if len(p.bits) == SHORTEST]
        # For each card, the pairs that it melds with; for each pair, the cards that meld with it.
        self.pairs: dict[int, list[tuple[int, int]]] = {card: [] for card in self.names}
        self.thirds: dict[int, int] = {}
        self.near = dict.fromkeys(self.names, 0)
        for trio in self.trios:
            for card in each_bit(trio):
                one, other = each_bit(pair := trio ^ card)
                self.pairs[card].append((one, other))
                self.thirds[pair] = self.thirds.get(pair, 0) | card
                self.near[card] |= pair

    def mask(self, pieces: Iterable[Piece]) -> int:
        return sum({self.bits[piece] for piece in pieces})

    def named(self, mask: int) -> list[Piece]:
        return [self.names[card] for card in each_bit(mask)]

    def _outs(self, held: int) -> int:
        """The cards that meld with two of these."""
        outs = 0
        for one, other in combinations(each_bit(held), 2):
            outs |= self.thirds.get(one | other, 0)
        return outs & ~held


cards_of = cache(Cards)


class Tells(NamedTuple):
    """What a card's odds of being in a hand are multiplied by."""

    # For each card that the seat threw: of its suit and near it, or of its rank.
    shunned: float
    shunned_rank: float
    # For each throw and each point that the card costs, as costly cards go first.
    kept: float = 1
    # For a meld that would explain two of the seat's takes at once.
    sought: float = 1


class Hidden:
    """A rival's hand, guessed from what it took, threw and let go by."""

    def __init__(
        self, cards: Cards, memory: Memory, unseen: int, seat: int, count: int, tells: Tells
    ) -> None:
        self.cards = cards
        known, thrown = cards.mask(memory.held[seat]), cards.mask(memory.thrown[seat])
        self.refused = thrown | cards.mask(memory.declined[seat])
        kept = tells.kept ** len(memory.thrown[seat])
        odds = {
            card: tells.shunned ** (cards.near[card] & ~cards.rank[card] & thrown).bit_count()
            * tells.shunned_rank ** (cards.rank[card] & thrown).bit_count()
            * kept ** cards.costs[card]
            for card in each_bit(unseen)
        }
        # Each meld that a taken card may have made, with its chance.
        self.melds = list(self._explain(known, odds, tells.sought))
        melded = dict.fromkeys(odds, 0.0)
        for meld, chance in self.melds:
            for card in each_bit(meld & unseen):
                melded[card] += chance * (1 - melded[card])
        others = max(0, count - known.bit_count() - sum(melded.values()))
        scale = others / (sum(odds.values()) or 1)
        self.loose = {card: min(SUREST_GUESS, scale * each) for card, each in odds.items()}
        self.lacks = {
            card: max(LEAST_DOUBT, (1 - melded[card]) * (1 - self.loose[card])) for card in odds
        }

    def completes(self, card: int) -> float:
        """The chance that the card melds with a pair in the hand."""
        loose, misses = self.loose, 1.0
        for one, other in self.cards.pairs[card]:
            # Had it held that pair, it would not have refused another card that completes it.
            if not self.cards.thirds[one | other] & self.refused:
                misses *= 1 - loose.get(one, 0) * loose.get(other, 0)
        return 1 - misses

    def extends(self, card: int) -> float:
        """The chance that the card fits a meld that the seat made with a discard."""
        return min(1, sum(chance for meld, chance in self.melds if card & self.cards.outs(meld)))

    def _explain(
        self, known: int, odds: dict[int, float], sought: float
    ) -> Iterator[tuple[int, float]]:
        for taken in each_bit(known):
            ways = {
                taken | one | other: (sought if one & known else odds.get(one, 0))
                * (sought if other & known else odds.get(other, 0))
                for one, other in self.cards.pairs[taken]
            }
            total = sum(ways.values())
            yield from ((meld, way / total) for meld, way in ways.items() if way)


class Reading:
    """Where the cards that the seat to act has not seen are likely to be."""

    def __init__(self, cards: Cards, view: View, past: Past, tells: Tells) -> None:
        self.memory = memory = Memory(list(cards.terms.faces), view, past)
        self.unseen = cards.mask(memory.unseen)
        counts, laid = view["counts"], {meld["seat"] for meld in view["melds"]}
        others = ((view["seat"] + step) % len(counts) for step in range(1, len(counts)))
        # The other seats that are in the round, from the next one on.
        self.rivals: list[int] = [seat for seat in others if counts[seat] or seat in laid]
        self.rivals = self.rivals or [(view["seat"] + 1) % len(counts)]
        hands = [Hidden(cards, memory, self.unseen, s, counts[s], tells) for s in self.rivals]
        self.next = hands[0]
        # The chance that each unseen card is in nobody's hand.
        self.free = {card: prod(hand.lacks[card] for hand in hands) for card in self.next.lacks}
