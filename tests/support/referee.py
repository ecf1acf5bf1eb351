"""Rules tests read like a rulebook: a position, some moves, an outcome."""

from games.rules.commands import RefereeQuestion, judge


def play(rules, position, *moves, options=None):
    """The referee's answer. Each position must round-trip, and a refusal change nothing."""

    def ask(position, moves):
        question = RefereeQuestion(
            rules=rules, options=options, position=position, moves=list(moves)
        )
        return judge(question)

    answer = ask(position, moves)
    stepped = ask(position, [])
    for move in moves[: answer["played"]]:
        stepped = ask(stepped["position"], [move])
    assert stepped["position"] == answer["position"] == ask(answer["position"], [])["position"]
    return answer


def accepted(answer):
    """The position after moves that were all played."""
    assert answer["refusal"] is None
    return answer["position"]


def refused(answer):
    assert answer["refusal"] is not None
    return answer["refusal"]["code"]


def melds(answer):
    return [meld["pieces"] for meld in accepted(answer)["melds"] if not meld.get("provisional")]


def hand(answer, seat=0):
    return sorted(answer["position"]["hands"][seat].split())
