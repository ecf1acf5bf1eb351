import hmac
from collections import Counter

from games.engine.shuffle import Shuffler, deal_key
from games.engine.sitting import Entry
from tests.support import playouts

SIZE, SHUFFLES = 12, 6000
# The 0.1% and 99.9% points of chi-square with 121 degrees of freedom.
CHI_SQUARE = (78, 175)


def test_weak_shuffle_every_piece_is_as_likely_in_every_place():
    seen = Counter(
        placed
        for deal in range(SHUFFLES)
        for placed in enumerate(Shuffler(playouts.secret(1), deal).shuffled(range(SIZE), "deal"))
    )
    expected = SHUFFLES / SIZE
    chi = sum((seen[a, b] - expected) ** 2 / expected for a in range(SIZE) for b in range(SIZE))
    assert CHI_SQUARE[0] < chi * (SIZE - 1) / SIZE < CHI_SQUARE[1]


def test_weak_shuffle_every_byte_of_the_secret_and_every_players_bytes_count():
    secret = playouts.secret(1)
    flipped = [secret[:n] + bytes([secret[n] ^ 1]) + secret[n + 1 :] for n in range(32)]
    keys = [deal_key(each, ["", ""]) for each in (secret, *flipped)]
    keys += [deal_key(secret, ["ab", ""]), deal_key(secret, ["", "ab"])]
    assert len({tuple(Shuffler(key, 1).shuffled(range(106), "deal")) for key in keys}) == len(keys)


def test_the_documented_method_gives_the_deal():
    key = hmac.digest(playouts.secret(7), b"0a0b,,,", "sha256")

    def below(bound, stream):
        return next(word for word in stream if word < 2**32 - 2**32 % bound) % bound

    def stream(name):
        data = b"".join(hmac.digest(key, f"1/{name}/{n}".encode(), "sha256") for n in range(20))
        return (int.from_bytes(data[n : n + 4]) for n in range(0, len(data), 4))

    pile, words = [f"{c}{n}" for c in "RKBY" for n in range(1, 14)] * 2 + ["@"] * 2, stream("deal")
    for last in range(105, 0, -1):
        other = below(last + 1, words)
        pile[last], pile[other] = pile[other], pile[last]

    at = playouts.sitting(7)
    at.apply(Entry(0, 0, "table", "entropy 0a0b"))
    at.apply(Entry(0, None, "table", "deal"))
    view = at.match.view(0)
    assert view["captain"] == below(4, stream("lead"))
    assert view["cap"] == next(tile for tile in pile[57:] if tile != "@")
    assert view["hand"].replace("*", view["joker"]).split() == pile[: view["counts"][0]]


def test_reshuffle_by_restart_a_refolded_log_draws_the_same_tiles():
    position = {"hands": [None] * 4, "cap": "Y5", "stock_left": 2, "discards": "R1"}
    at, log = playouts.sitting(position=position), [Entry(0, None, "table", "deal")]
    at.apply(log[0])
    while round := at.match.playing:
        log.append(Entry(0, round.turn, "bot", "timeout"))
        at.apply(log[-1])
        restored = playouts.sitting(position=position)
        for entry in log:
            restored.apply(entry)
        assert restored.match.position() == at.match.position()
    assert at.match.position()["reshuffles"] == 3
