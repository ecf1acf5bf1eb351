"""Seat 0 is to draw. It can lay a short meld, lock, or take to go out sneakily."""

HAND = "R1 R2 R3 K10 K11"
POSITION = {
    "hands": [HAND, "B7 B8 Y1", "K1 K2 Y2", "Y8 Y9 B13"],
    "cap": "Y5",
    "stock": "B1 B2 B3 B4 B5 B6",
    "discards": "K12",
    "melds": [{"seat": 1, "pieces": "K7 K8 K9"}],
}
# Seat 0 ends the match with `discard R1`, and so would its timeout.
LAST_MOVE = POSITION | {
    "hands": ["R1", *POSITION["hands"][1:]],
    "phase": "play",
    "seats": [{"opened": 81}, {}, {}, {}],
    "round": 5,
}
