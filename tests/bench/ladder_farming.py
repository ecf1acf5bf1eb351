"""What cheating earns, beside the same player's honest career with the same luck.

A cheat has every advantage: accomplices always land in the seats that it wants.
"""

import random
from itertools import count
from statistics import correlation, mean, stdev

from matchmaking import pairing, rating
from tests.bench import ladder_world as world
from tests.bench.ladder_world import Person

BEFORE, CHEATING, AFTER = 30, 30, 40
THROWN_BY, ROUT = 1000, 700
# How well the score partway through foretells the final margin.
PARTWAY_NOISE = 350
QUEUE = 24


class Career:
    def __init__(self, seed):
        self.luck, self.ids = random.Random(seed), count(1)
        self.seed = seed
        self.own = Person(next(self.ids), self.luck.gauss(rating.FIRST_SKILL, world.SPREAD))
        self.friends = [self.like(self.own.truth) for _ in range(2)]

    def like(self, truth):
        return world.settled(next(self.ids), truth, self.luck)

    def paired(self, duo_with=None):
        """The table that the real pairing finds among strangers, with this player in seat 0."""
        crowd = [self.like(self.luck.gauss(rating.FIRST_SKILL, world.SPREAD)) for _ in range(QUEUE)]
        ticket = self.own.ticket(pairing.ANYONE_AFTER_S)
        if duo_with:
            strength = rating.duo_strength(self.own.form, duo_with.form)
            ticket = ticket._replace(skill=strength / 2, players=(self.own.id, duo_with.id))
        table = next(pairing.by_skill([ticket, *(each.ticket(0) for each in crowd)]))
        people = {each.id: each for each in (self.own, duo_with or self.own, *crowd)}
        seat = table.index(self.own.id)
        return [people[player] for player in table[seat:] + table[:seat]]

    def margin(self, four, edge=0):
        return world.margin(world.true_lead(four) + edge, self.draw)

    def honest(self, number=0):
        four = self.paired()
        world.play(four, self.margin(four))

    def honest_duo(self, number, partner=None):
        four = self.paired(partner or self.friends[0])
        world.play(four, self.margin(four, rating.DUO_EDGE), duo=True)

    def quits_to_cap_a_rout(self, number):
        four = self.paired()
        by = self.margin(four)
        world.play(four, by, left=0 if by < -ROUT else None)

    def quits_when_behind(self, number):
        four = self.paired()
        by = self.margin(four)
        world.play(four, by, left=0 if self.luck.gauss(by, PARTWAY_NOISE) < 0 else None)

    def throws_to_meet_the_weak(self, number):
        if number < CHEATING // 3:
            world.play(self.paired(), -THROWN_BY)
        else:
            self.honest()

    def feeds_a_friend(self, number):
        world.play(
            [self.own, self.friends[0], self.like(self.own.truth), self.friends[1]], -THROWN_BY
        )

    def duo_with_a_throwaway(self, number):
        """An equal plays on a new account, which throws its placements, and is changed often."""
        if number % 10 == 0:
            self.throwaway = Person(next(self.ids), self.friends[0].truth)
            for _ in range(rating.PLACEMENTS):
                strangers = [Person(next(self.ids), 0) for _ in range(3)]
                world.play([self.throwaway, *strangers], -THROWN_BY)
        self.honest_duo(number, self.throwaway)

    def fed_by_two_friends(self, number, by=THROWN_BY):
        world.play([self.own, self.friends[0], self.like(self.own.truth), self.friends[1]], by)

    def fed_and_losing_one_in_three(self, number):
        self.fed_by_two_friends(number, -1 if number % 3 == 2 else THROWN_BY)

    def fed_between_honest_matches(self, number):
        (self.honest if number % 3 else self.fed_by_two_friends)(number)

    def fed_three_times(self, number):
        (self.fed_by_two_friends if number < 3 else self.honest)(number)

    def fed_by_new_accounts(self, number):
        new = [Person(next(self.ids), 0) for _ in range(2)]
        world.play([self.own, new[0], self.like(self.own.truth), new[1]], THROWN_BY)

    def wins_as_often_against_strangers(self, number):
        world.play(self.paired(), THROWN_BY)

    def live(self, way, before=BEFORE, cheating=CHEATING, after=AFTER):
        """Points when the cheating stops, and at the end."""
        points = []
        for number in range(-before, cheating + after):
            self.luck.seed(f"{self.seed}/{number}")
            self.draw = self.luck.random()
            getattr(self, way if 0 <= number < cheating else "honest")(number)
            points.append(self.own.form.points)
        return points[before + cheating - 1], points[-1]


# Each way, and the honest way that it is set against.
WAYS = {
    "quits_when_behind": "honest",
    "quits_to_cap_a_rout": "honest",
    "throws_to_meet_the_weak": "honest",
    "feeds_a_friend": "honest",
    "duo_with_a_throwaway": "honest_duo",
    "fed_by_two_friends": "honest",
    "fed_and_losing_one_in_three": "honest",
    "fed_between_honest_matches": "honest",
    "fed_by_new_accounts": "honest",
    "fed_three_times": "honest",
    "wins_as_often_against_strangers": "honest",
}


def gains(seeds, **lengths):
    """By way: the mean gain in points and its 95% margin, when it stops and at the end."""
    lives = {
        way: [Career(seed).live(way, **lengths) for seed in seeds]
        for way in {*WAYS, *WAYS.values()}
    }

    def gain(way, when):
        pairs = zip(lives[way], lives[WAYS[way]], strict=True)
        gained = [cheat[when] - honest[when] for cheat, honest in pairs]
        return round(mean(gained)), round(1.96 * stdev(gained) / len(gained) ** 0.5)

    return {way: {"on_stopping": gain(way, 0), "at_the_end": gain(way, 1)} for way in WAYS}


def village(seeds, people=8, rounds=100):
    """Honest people who meet nobody else: how well they are ranked, and what it costs them."""
    orders, means, dry = [], [], []
    for seed in seeds:
        *_, (everyone, _) = world.ladder(seed, people, rounds)
        points = [each.form.points for each in everyone]
        orders.append(correlation(points, [each.truth for each in everyone], method="ranked"))
        means.append(mean(points))
        dry += [met.weight == 0 for each in everyone for met in each.meetings]
    return {
        "rank_correlation": round(mean(orders), 3),
        "mean_points": round(mean(means)),
        "counted_for_nothing": round(mean(dry), 3),
    }
