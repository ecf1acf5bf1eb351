"""A client's side of the socket protocol, as docs/api.md describes it."""

NARRATION = ("by", "did", "then", "timeout", "ok")


def patched(view, event):
    assert event["seq"] == view["seq"] + 1
    view = dict(view)
    for key, value in event.items():
        if key[0] == "+":
            view[key[1:]] = f"{view[key[1:]]} {value}".strip()
        elif key[0] == "-":
            pile = view[key[1:]].split()[::-1]
            pile.remove(value)
            view[key[1:]] = " ".join(pile[::-1])
        elif key not in NARRATION:
            view[key] = value
    return view
