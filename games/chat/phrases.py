"""Quick phrases and reactions. All are courtesies: none is a yes, a no, a number or a mood."""

from django.utils.translation import pgettext_lazy

PHRASES = {
    "hello": pgettext_lazy("quick phrase", "Hello!"),
    "luck": pgettext_lazy("quick phrase", "Good luck!"),
    "well_played": pgettext_lazy("quick phrase", "Well played!"),
    "thanks": pgettext_lazy("quick phrase", "Thank you!"),
    "sorry": pgettext_lazy("quick phrase", "Sorry!"),
    "good_game": pgettext_lazy("quick phrase", "Good game!"),
}
REACTIONS = {
    "tea": ("☕", pgettext_lazy("reaction", "Tea")),
    "applause": ("👏", pgettext_lazy("reaction", "Applause")),
    "handshake": ("🤝", pgettext_lazy("reaction", "Handshake")),
    "rose": ("🌹", pgettext_lazy("reaction", "Rose")),
    "wave": ("👋", pgettext_lazy("reaction", "Wave")),
}
KEYS = [*PHRASES, *REACTIONS]


def worded(key: str) -> str:
    return REACTIONS[key][0] if key in REACTIONS else str(PHRASES.get(key, ""))


def offered() -> list[dict[str, str | None]]:
    labels = {key: str(label) for key, (_, label) in REACTIONS.items()}
    return [{"key": key, "text": worded(key), "label": labels.get(key)} for key in KEYS]
