"""What a hand is worth: the lead in points that it can expect from the round.

A hand waits until one of its outs comes or a rival closes, so it is worth the average of those
ends, each by its chance. The hand that an out would make is judged at a glance.
"""

from collections.abc import Iterator
from math import exp

from games.bots.chinchon.layouts import Layout, around, layout, meldable
from games.bots.chinchon.weights import Weights
from games.bots.spanish import Reading, Tells, cards_of
from games.engine.masks import each_bit
from games.engine.melds import SHORTEST
from games.engine.round import Past, View
from games.rules.chinchon.play import CLEAN_CLOSE_SCORES, HAND_SIZE, MOST_TO_CLOSE
from games.rules.chinchon.rules import Chinchon

TWO_MELDS = 2 * SHORTEST


class Outlook:
    def __init__(self, rules: Chinchon, view: View, past: Past, weights: Weights) -> None:
        self.weights = weights
        self.cards = cards = cards_of(rules.melding())
        tells = Tells(weights.shunned, weights.shunned_rank, exp(-weights.sheds), weights.sought)
        self.reading = reading = Reading(cards, view, past, tells)
        stock = sum(reading.free.values())
        self.drawn = {card: free / stock for card, free in reading.free.items()}
        self.low = sum(card for card, cost in cards.costs.items() if cost <= MOST_TO_CLOSE)
        # The points that each seat can still take without going out.
        rooms = [rules.options.limit - total for total in view["totals"]]
        self.room: int = rooms[view["seat"]]
        ahead = (self.room - max(rooms[seat] for seat in reading.rivals)) / rules.options.limit
        self.chinchon = weights.chinchon * max(0, 1 - ahead)
        self.danger = self._danger()
        self.caught, self.caught_later = self._caught(rooms, 0), self._caught(rooms, weights.wait)
        self._chances: dict[int, float] = {}

    def closing(self, hand: int) -> float | None:
        """The worth of closing with these seven cards, if they may."""
        laid = layout(self.cards, hand)
        if laid.points > MOST_TO_CLOSE:
            return None
        return self.caught + self._closed(laid.points, laid.longest) - self.weights.patience

    def holding(self, hand: int) -> float:
        """The worth of playing on with these seven cards."""
        weights, laid = self.weights, layout(self.cards, hand)
        total, chances = -self.danger * weights.unmatched * laid.points, self.danger
        in_hand = self.caught_later - laid.points if laid.points <= MOST_TO_CLOSE else None
        for card, worth in self._improvements(hand, laid):
            if in_hand is None or worth > in_hand:
                chance = weights.arrives * self.drawn[card] * (1 - self.danger)
                total, chances = total + chance * worth, chances + chance
        if not laid.melded:
            return total / chances - weights.unmelded * laid.points
        return total / chances + weights.two_melds * (laid.melded.bit_count() >= TWO_MELDS)

    def drawing(self, hand: int) -> float:
        """The worth of these seven cards and the top of the stock."""
        now, closed = self.holding(hand), self.closing(hand)
        now = now if closed is None else max(now, closed)
        sooner = self.caught - self.caught_later
        weights, laid = self.weights, layout(self.cards, hand)
        better = self._improvements(hand, laid)
        gain = sum(self.drawn[card] * max(0, worth + sooner - now) for card, worth in better)
        if laid.melded.bit_count() >= TWO_MELDS:
            return now + weights.last_draw_outs * gain + weights.last_draw
        return (
            now + weights.draw_outs * gain + (weights.draw if laid.melded else weights.first_draw)
        )

    def feeding(self, card: int) -> float:
        """What it costs to offer the card to the next seat."""
        weights, reading = self.weights, self.reading
        takes = len(reading.memory.taken[reading.rivals[0]])
        melding = weights.feeding + weights.feeding_late * takes
        melding *= 1 + weights.feeding_cost * self.cards.costs[card]
        extending = weights.feeding_meld * reading.next.extends(card)
        return melding * reading.next.completes(card) + extending

    def _improvements(self, hand: int, laid: Layout) -> Iterator[tuple[int, float]]:
        """Each live card that melds or lets the hand close, with what the hand is then worth."""
        cards, others, core = self.cards, self.reading.unseen, meldable(self.cards, hand)
        for card in each_bit(cards.outs(hand) & others):
            grown = core | card
            for one, other in cards.pairs[card]:
                if one & hand and other & hand:
                    grown |= one | other
            if (after := around(cards, hand | card, grown)).melded & card:
                others ^= card
                yield card, self._glance(after)
        if laid.unmatched and (kept := laid.points - laid.costliest) < MOST_TO_CLOSE:
            for card in each_bit(others & self.low):
                if (points := kept + cards.costs[card]) <= MOST_TO_CLOSE:
                    yield card, self.caught_later + self._closed(points, 0)

    def _glance(self, laid: Layout) -> float:
        """The worth of eight cards that are about to throw their costliest."""
        weights, size, points = self.weights, laid.melded.bit_count(), laid.points - laid.costliest
        if size >= HAND_SIZE:
            return self.caught_later + self._closed(0, laid.longest)
        worth = -weights.left * points
        if size < TWO_MELDS:
            worth += self.caught_later * weights.four * (size > SHORTEST)
            worth += weights.pairs * self._chance(laid.unmatched)
            worth += weights.low * bool(laid.unmatched & self.low)
        else:
            worth += self.caught_later * weights.six
        if points <= MOST_TO_CLOSE:
            worth = max(worth, self.caught_later + self._closed(points, 0))
        if laid.longest == HAND_SIZE - 1:
            worth += weights.long_run * self.chinchon * self._chance(laid.melded)
        return worth

    def _chance(self, held: int) -> float:
        """That one draw melds with two of these cards."""
        if held not in self._chances:
            outs = self.cards.outs(held) & self.reading.unseen
            self._chances[held] = sum(map(self.drawn.__getitem__, each_bit(outs)))
        return self._chances[held]

    def _closed(self, points: int, longest: int) -> float:
        if points:
            return -points - self.weights.knocked_out * (points > self.room)
        return self.chinchon * (longest >= HAND_SIZE) - CLEAN_CLOSE_SCORES

    def _progress(self, seat: int) -> float:
        memory = self.reading.memory
        return len(memory.thrown[seat]) + self.weights.take_turns * len(memory.taken[seat])

    def _danger(self) -> float:
        """The chance that a rival closes before the next turn."""
        weights, safe = self.weights, 1.0
        for seat in self.reading.rivals:
            closes = min(weights.most_danger, weights.danger * (self._progress(seat) + 1))
            safe *= 1 - closes - weights.two_takes * (len(self.reading.memory.taken[seat]) > 1)
        return 1 - safe

    def _caught(self, rooms: list[int], later: float) -> float:
        """What a close so many turns from now would cost the average rival."""
        weights, rivals, caught = self.weights, self.reading.rivals, 0.0
        for seat in rivals:
            fade = exp(-weights.fading * (self._progress(seat) + later))
            points = weights.caught_least + weights.caught * fade
            caught += points + weights.knockout * exp(-((rooms[seat] / points) ** 2))
        return caught / len(rivals)
