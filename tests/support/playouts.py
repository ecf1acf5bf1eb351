"""Seeded play of any game: a bot's moves, mixed with moves that no bot would make."""

import copy
import random

from games.bots import move_in
from games.engine.notation import slashed
from games.engine.record import sit_down
from games.engine.refusal import Refusal
from games.engine.sitting import Entry
from games.engine.solver import possible_melds
from games.rules import find


def settings(rules="erbil", seats=4, **more):
    seated = [f"player:{seat}" for seat in range(seats)]
    clock = {"draw": 15, "throw": 30}
    return {"rules": rules, "version": 1, "seats": seated, "clock": clock} | more


def secret(seed):
    return random.Random(seed).randbytes(32)


def sitting(seed=0, **given):
    return sit_down(find, settings(**given), secret(seed))


def wild_move(chance, match):
    """Often legal, seldom wise."""
    round = match.round
    view = match.view(round.turn)
    hand = view["hand"].split() or ["*"]
    # Conquian melds the face-up card with those that are down.
    mine = [laid.meld for laid in round.melds if laid.seat == round.turn]
    top = round.discards[-1:] if "table" in view["can"] else []
    melds = possible_melds(round.melding, round.rack(round.turn) + top)
    verb = chance.choice([*view["can"], *view["can"], *match.rules.grammar.verbs])
    laid = slashed(chance.sample(melds, min(len(melds), chance.randint(1, 2))))
    onto = f"{chance.randint(1, len(view['melds']) + 1)} {chance.choice(hand)}"
    if view.get("fits") and chance.random() < 0.3:
        return chance.choice(view["fits"])
    rest = {
        "meld": laid if chance.random() < 0.8 else " ".join(chance.choices(hand, k=3)),
        "add": onto,
        "swap": onto,
        "table": slashed([*mine[chance.random() < 0.2 :], laid]),
        "close": chance.choice(hand),
        "discard": chance.choice(hand),
        "finish": f"{laid} discard {chance.choice(hand)}",
        "choose": chance.choice(["xarbat", "joker", "none"]),
    }
    return f"{verb} {rest.get(verb, '')}".strip()


def entries(at, seed, wildness=0.25, levels=("regular",) * 4):
    """Proposes entries for the sitting until it is over; the caller applies them."""
    chance, now = random.Random(seed), 0
    while not at.over:
        now += chance.randrange(3000)
        round, luck = at.match.playing, chance.random()
        if round is None:
            yield Entry(now, None, "table", "deal")
        elif luck < wildness / 20 and at.status[round.turn] == "here":
            yield Entry(now, round.turn, "clock", "timeout")
        elif luck < wildness:
            yield Entry(now, round.turn, "player", wild_move(chance, at.match))
        else:
            yield Entry(now, round.turn, "player", move_in(at.match, levels[round.turn]))


def play_out(at, seed, wildness=0.25, **how):
    """The log of a whole match."""
    log = []
    for entry in entries(at, seed, wildness, **how):
        try:
            at.apply(entry)
            log.append(entry)
        except Refusal:
            pass
    return log


def with_other_secrets(at, viewer, chance):
    """A copy of the sitting that differs only in what the viewer may not see."""
    round = at.match.round
    shared = (at.match.rules, round.melding, at.settings)
    twin = copy.deepcopy(at, {id(each): each for each in shared})
    round = twin.match.round
    others = [hand for seat, hand in enumerate(round.hands) if seat != viewer]
    hidden = [piece for pile in (*others, round.stock) for piece in pile]
    chance.shuffle(hidden)
    for pile in (*others, round.stock):
        pile[:] = [hidden.pop() for _ in pile]
    round.shuffler = round.shuffler._replace(key=b"another")
    if viewer != round.turn and getattr(round, "provisional", None):
        round.provisional = []
    return twin
