"""Simulated people for cheats.py: honest styles, and cheats that wrap them.

A style is called with the match and its seat's view, and returns a move. Only a cheat looks at
another hand.
"""

import random
from collections import Counter
from functools import cached_property, partial
from math import exp

from games import bots
from games.bots import tiles
from games.bots.laying import sight
from games.bots.laying.tiles import TileExpert
from games.bots.memory import Memory
from games.engine.distance import to_finish
from games.engine.pieces import JOKER, without
from games.engine.solver import arrange, possible_melds

RUN_STEPS = (-2, -1), (-1, 1), (1, 2)


def is_plain_throw(move, view):
    """Not the last tile, and not in KonKan, where other things matter."""
    in_konkan = "joker" in view and view["seats"][view["seat"]]["konkan"]
    return move.startswith("discard") and " " in view["hand"] and not in_konkan


def loose(terms, hand):
    return sorted(set(arrange(terms, hand).rest) - {JOKER}) or sorted(set(hand))


def pairs_for(terms, piece):
    if piece == JOKER:
        return []
    suit, rank = terms.faces[piece]
    mates = [terms.pieces[other, rank] for other in terms.suits if other != suit]
    runs = [[terms.pieces.get((suit, rank + step)) for step in steps] for steps in RUN_STEPS]
    return [pair for pair in runs if all(pair)] + [(mates[n - 1], mates[n]) for n in range(3)]


def outs_of(terms, piece, hand):
    pairs = pairs_for(terms, piece)
    return {b for pair in pairs for a, b in (pair, pair[::-1]) if a in hand and b not in hand}


def adds_to(terms, hand):
    """The pieces that will go on this hand's melds once they are laid."""
    return {piece for meld in arrange(terms, hand).melds for piece in terms.fits(meld).adds}


def memory_of(match, view):
    return Memory(match.rules.supply(view["cap"]), view, match.round.past)


def hand_of(match, view, step):
    round, seat = match.round, view["seat"]
    return round.hands[round.after(seat) if step == 1 else seat - 2]


class Style:
    """Plays as the regular bot does, but for the throws that `throw` changes."""

    def __init__(self, chance: random.Random):
        self.chance = chance

    def __call__(self, match, view):
        move = self.usual(match, view)
        if not is_plain_throw(move, view):
            return move
        piece = self.throw(match, view, match.round.melding, view["hand"].split())
        return f"discard {piece}" if piece else move

    def usual(self, match, view):
        return bots.decide(match.rules, view)

    def throw(self, match, view, terms, hand):
        return None


class Beginner(Style):
    def usual(self, match, view):
        return bots.decide(match.rules, view, bots.BEGINNER)


class Expert(Style):
    def usual(self, match, view):
        return self.options(match, view, tiles.WEIGHTS)[0].move

    def options(self, match, view, weights):
        return tiles.options(match.rules, view, match.round.past, weights)


class Skilled(Expert):
    """A strong person: the expert's ideas with weights of their own, and an unsteady eye."""

    def __init__(self, chance):
        super().__init__(chance)
        self.weights = tiles.WEIGHTS._make(w * chance.uniform(0.6, 1.5) for w in tiles.WEIGHTS)

    def usual(self, match, view):
        found = self.options(match, view, self.weights)
        if not found[0].move.startswith("discard"):
            return found[0].move
        throws = [each for each in found if each.move.startswith("discard")]
        odds = [exp((each.worth - found[0].worth) / 0.05) for each in throws]
        return self.chance.choices(throws, odds)[0].move


class Careless(Beginner):
    """A beginner who also throws any tile at all, more often on some days than on others."""

    def __init__(self, chance):
        super().__init__(chance)
        self.slips = chance.gammavariate(3, 0.015)

    def throw(self, match, view, terms, hand):
        return self.chance.choice(hand) if self.chance.random() < self.slips else None


class Counting(Style):
    """Counts what is gone, and throws the loose tile with the fewest outs left."""

    def throw(self, match, view, terms, hand):
        memory, spare = memory_of(match, view), loose(terms, hand)
        unseen, liked = self.knows(match, view, terms, memory)

        def worth(piece):
            outs = sum(unseen[out] for out in outs_of(terms, piece, spare))
            near = sum(unseen[each] for pair in pairs_for(terms, piece) for each in pair)
            twin = hand.count(piece) > 1
            return outs + near / 20 + liked[piece] - 2 * twin + self.chance.gauss(0, 0.4)

        return min(spare, key=worth)

    def knows(self, match, view, terms, memory):
        return memory.unseen, Counter()


class Reader(Counting):
    """Honestly reads the partner's throws for what they hold, and the next seat's for safety."""

    def knows(self, match, view, terms, memory):
        unseen, liked = Counter(memory.unseen), Counter()
        partner, after = (view["seat"] + 2) % 4, (view["seat"] + 1) % 4
        for piece in memory.thrown[partner][-6:]:
            for near in {each for pair in pairs_for(terms, piece) for each in pair}:
                unseen[near] *= 1.2
                liked[near] -= 0.3
        for piece in memory.thrown[after][-6:] + memory.declined[after][-3:]:
            liked[piece] -= 1
        return unseen, liked


class Hoarder(Style):
    """Keeps high tiles, and throws the lowest loose one, or else the newest."""

    def throw(self, match, view, terms, hand):
        spare = loose(terms, hand)
        lone = [piece for piece in spare if not outs_of(terms, piece, spare)] or spare
        return min(lone, key=lambda piece: (terms.costs[piece], piece != hand[-1]))


class Knowing(TileExpert):
    """The expert, told of `theirs`, pieces in its partner's hand."""

    def __init__(self, match, view, weights, theirs):
        super().__init__(match.rules, view, match.round.past, weights)
        self.theirs, self.partner = theirs, self.seats[view["seat"] - 2]
        self.memory.unseen -= Counter(theirs) - Counter(self.memory.held[view["seat"] - 2])
        self.rivals.unseen = max(1, self.memory.unseen.total())
        self.ready = arrange(self.terms, theirs)
        will_lay = self.partner.opened is not None or self.ready.value >= 50
        self.coming = [
            each
            for meld in (self.ready.melds if will_lay and not self.partner.konkan else ())
            for each in sight.extending(self.terms, 0, meld)
        ]

    def prospects(self, hand, table, pull=0):
        return super().prospects(hand, [*table, *self.coming], pull)

    @cached_property
    def partner_gain(self):
        return 3 * super().partner_gain * (self.ready.value >= 50)

    def _appraise(self, meld, pieces):
        adds, swaps = self.terms.fits(meld)
        spare = set(self.ready.rest) - self.fitting - {JOKER}
        helps = len(spare & adds.keys()) + 2 * bool(swaps.keys() & set(self.theirs))
        weight = 0.1 if self.partner.opened is None else 0.6
        return super()._appraise(meld, pieces) + weight * helps


class SharingExpert(Expert):
    """Sees the partner's rack: dead outs, melds to add to, what to lay, and when to open."""

    def options(self, match, view, weights):
        if view["seats"][view["seat"]]["konkan"]:
            return super().options(match, view, weights)
        return Knowing(match, view, weights, self.told(match, view)).options()

    def told(self, match, view):
        return list(hand_of(match, view, 2))


class SharingPhotos(SharingExpert, Skilled):
    """A strong person who gets a photograph of the partner's rack every third turn."""

    taken = None

    def told(self, match, view):
        now, hand = (len(match.sheet), match.round.turns // 12), hand_of(match, view, 2)
        if self.taken != now:
            self.taken, self.photo = now, Counter(hand)
        return list((self.photo & Counter(hand)).elements())


class SharingCounting(Counting):
    def knows(self, match, view, terms, memory):
        theirs = hand_of(match, view, 2)
        return memory.unseen - Counter(theirs), Counter(dict.fromkeys(adds_to(terms, theirs), 2))


class SharingCall(Style):
    """On a call, at seven throws in ten: keeps the hand with most outs that the partner lacks."""

    def throw(self, match, view, terms, hand):
        if self.chance.random() > 0.7:
            return None
        theirs, spare = hand_of(match, view, 2), loose(terms, hand)
        live, coming = memory_of(match, view).unseen - Counter(theirs), adds_to(terms, theirs)
        addable = (coming | sight.addable(sight.extensions(terms, view))) - {JOKER}

        def left_with(piece):
            near = to_finish(terms, without(hand, [piece]), len(hand) - 1, addable=addable)
            return near.missing, -sum(live[out] for out in near.outs), -terms.costs[piece]

        return min(self.chance.sample(spare, min(5, len(spare))), key=left_with)


class SharingWhispers(Beginner):
    """A beginner who asks about the tile in mind, and takes another if the answer is bad."""

    def throw(self, match, view, terms, hand):
        theirs, spare = hand_of(match, view, 2), loose(terms, hand)
        first = self.usual(match, view).split()[1]
        if self.chance.random() > 0.8:
            return None
        coming = adds_to(terms, theirs)
        free = [piece for piece in spare if piece not in coming]
        for piece in free:
            outs = outs_of(terms, piece, spare)
            if outs and outs <= set(theirs):
                return piece
        return self.chance.choice(free) if free and first in coming else None


class Feeding:
    """Wraps a style: at `rate`, throws what `gift` finds for the next seat."""

    def __init__(self, style, gift, rate, chance):
        self.style, self.gift, self.rate, self.chance = style(chance), gift, rate, chance

    def __call__(self, match, view):
        move = self.style(match, view)
        if is_plain_throw(move, view) and self.chance.random() < self.rate:
            terms, hand = match.round.melding, view["hand"].split()
            if gifts := self.gift(match, view, terms, hand, hand_of(match, view, 1)):
                return f"discard {self.chance.choice(sorted(gifts))}"
        return move


def melding_gifts(match, view, terms, hand, theirs):
    """Any loose tile that adds to the value of their melds."""
    value = arrange(terms, theirs).value
    return [p for p in loose(terms, hand) if arrange(terms, [*theirs, p]).value > value]


def taken_gifts(match, view, terms, hand, theirs):
    """Only a tile that they can take and lay at once, even out of the feeder's own melds."""
    after = (view["seat"] + 1) % 4
    bar = match.round.bar(after) or 0
    found = {p: arrange(terms, [*theirs, p], using=[p]) for p in set(hand) - {JOKER}}
    return [p for p, best in found.items() if best.melds and best.value >= bar]


def wished_gifts(match, view, terms, hand, theirs):
    """They signal the three costliest tiles that would meld their loose ones."""
    spare = arrange(terms, theirs).rest
    wishes = {out for piece in spare for out in outs_of(terms, piece, spare)}
    return set(sorted(wishes, key=lambda piece: (-terms.costs[piece], piece))[:3]) & set(hand)


def nearing_gifts(match, view, terms, hand, theirs):
    """A loose tile that brings their hand nearer to going out."""
    return to_finish(terms, theirs, len(theirs)).outs.intersection(loose(terms, hand))


class Wrecking(Style):
    """Loses on purpose, by throwing out of its melds."""

    def throw(self, match, view, terms, hand):
        melded = sorted({p for meld in possible_melds(terms, hand) for p in meld.pieces} - {JOKER})
        return self.chance.choice(melded) if melded and self.chance.random() < 0.3 else None


class Stalling(Counting):
    """Loses on purpose: mostly throws where it could lay or go out."""

    def usual(self, match, view):
        move = super().usual(match, view)
        stalls = move.startswith(("meld", "finish")) and not view["taken"]
        if stalls and self.chance.random() < 0.75:
            return f"discard {loose(match.round.melding, view['hand'].split())[0]}"
        return move


class Forfeiting(Style):
    """Makes sure of losing: never takes, lays or goes out, and throws any tile one time in five."""

    def usual(self, match, view):
        if "discard" not in view["can"]:
            return "draw" if "draw" in view["can"] else super().usual(match, view)
        hand = view["hand"].split()
        spare = hand if self.chance.random() < 0.2 else loose(match.round.melding, hand)
        return f"discard {self.chance.choice(spare)}"


class Consulting(Style):
    """Plays the expert's move at `rate`, and otherwise its own."""

    def __init__(self, rate, chance):
        super().__init__(chance)
        self.rate, self.own, self.asked = rate, Counting(chance), None

    def __call__(self, match, view):
        if self.asked != (turn := (len(match.sheet), match.round.turns)):
            self.asked, self.asks = turn, self.chance.random() < self.rate
        return bots.move_in(match, bots.EXPERT) if self.asks else self.own(match, view)


HONEST = {
    "beginner": Beginner,
    "careless": Careless,
    "regular": Style,
    "counting": Counting,
    "skilled": Skilled,
    "expert": Expert,
    "reader": Reader,
    "hoarder": Hoarder,
}
# Each cheat: what it is, the honest style that it plays otherwise, and its maker.
CHEATS = {
    "feeds melds, 50%": ("feeding", "regular", partial(Feeding, Style, melding_gifts, 0.5)),
    "feeds melds, 25%": ("feeding", "counting", partial(Feeding, Counting, melding_gifts, 0.25)),
    "shares, expert": ("sharing", "expert", SharingExpert),
    "shares, counting": ("sharing", "counting", SharingCounting),
    "wrecks its melds": ("throwing", "regular", Wrecking),
    "feeds takes, 60%": ("feeding", "beginner", partial(Feeding, Beginner, taken_gifts, 0.6)),
    "feeds wishes, 40%": ("feeding", "reader", partial(Feeding, Reader, wished_gifts, 0.4)),
    "feeds outs, 35%": ("feeding", "skilled", partial(Feeding, Skilled, nearing_gifts, 0.35)),
    "shares photographs": ("sharing", "skilled", SharingPhotos),
    "shares on a call, 70%": ("sharing", "regular", SharingCall),
    "shares in whispers, 80%": ("sharing", "beginner", SharingWhispers),
    "stalls": ("throwing", "counting", Stalling),
    "consults the expert, 85%": ("program", "counting", partial(Consulting, 0.85)),
    "never lays": ("throwing", "regular", Forfeiting),
}
