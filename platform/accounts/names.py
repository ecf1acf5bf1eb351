"""What a player may be called, and when two names are the same name."""

import re
import secrets
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 30
ZWNJ, TATWEEL = "\u200c", "\u0640"
PUNCTUATION = " _-.@+'"
MOST_STACKED_MARKS = 3

# Arabic, Persian and Kurdish keyboards type these letters differently.
SAME_LETTER = str.maketrans("كڪيىەھہةı", "ککییههههi", ZWNJ + TATWEEL)
# Greek, Cyrillic and digits that pass for the letters of "bot" and "guest".
DISGUISES = str.maketrans("вβьоο0тτеεѕ", "bbbooottees")
# Characters that are drawn alike, in the case in which they are: Cyrillic, Greek, then the rest.
SAME_SHAPE = str.maketrans(
    "АВЕКМНОРСТХУЅІЈаеорсхуѕіјһԁԛԝӏ" "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοινρυ" "Iɑɡǀ٥۵",
    "ABEKMHOPCTXYSlJaeopcxysijhdqwl" "ABEZHlKMNOPTYXoivpu" "laglهه",
)  # fmt: skip
SAME_STROKE = str.maketrans("01اٱ", "olll")
LATIN_LOOK_ALIKES = {"CYRILLIC", "GREEK", "CHEROKEE"}

GUEST_WORDS = (
    *("Almond", "Apricot", "Cardamom", "Cedar", "Cinnamon", "Falcon", "Fig", "Gazelle"),
    *("Heron", "Hoopoe", "Ibex", "Jasmine", "Lark", "Lynx", "Mint", "Mulberry"),
    *("Olive", "Pistachio", "Poppy", "Quince", "Saffron", "Sparrow", "Tulip", "Walnut"),
)
RESERVED = re.compile(
    rf"(bot|guest)( .*)?|bot[\W_]*[\do]{{1,2}}|guest[\W_]*({'|'.join(GUEST_WORDS)})?[\W_]*[\do]*",
    re.IGNORECASE,
)


def tidy(name: str) -> str:
    """The name as it is stored and shown."""
    return " ".join(unicodedata.normalize("NFKC", name).split())


def fold(name: str) -> str:
    """The key that every way of typing this name shares."""
    letters = unicodedata.normalize("NFKD", tidy(name).casefold()).translate(SAME_LETTER)
    bare = (str(unicodedata.decimal(each, each)) for each in letters if not _is_mark(each))
    return " ".join("".join(bare).split())


def look(name: str) -> str:
    """The key that a name shares with its disguises, such as `DiIan` for `Dilan`."""
    return fold(unicodedata.normalize("NFKD", name).translate(SAME_SHAPE)).translate(SAME_STROKE)


def validate(name: str) -> None:
    """Refuse a tidy name that nobody may register."""
    if len(name) > LONGEST:
        raise ValidationError(_("A name has at most %d characters.") % LONGEST, "too_long")
    stacked = "m" * (MOST_STACKED_MARKS + 1) in "".join(" m"[_is_mark(each)] for each in name)
    if stacked or not all(map(_is_allowed, name)):
        raise ValidationError(_("Use only letters, digits, spaces and _ - . @ + '"), "invalid")
    key = fold(name)
    if not any(each.isalnum() for each in key):
        raise ValidationError(_("A name needs a letter or a digit."), "invalid")
    if RESERVED.fullmatch(key.translate(DISGUISES)):
        raise ValidationError(_("That name is kept for bots and guests."), "reserved")
    scripts = {unicodedata.name(each, "").partition(" ")[0] for each in key}
    if "LATIN" in scripts and scripts & LATIN_LOOK_ALIKES:
        raise ValidationError(_("Do not mix Latin letters with Greek or Cyrillic."), "invalid")


def for_guest(digits: int) -> str:
    return f"Guest {secrets.choice(GUEST_WORDS)} {secrets.randbelow(10**digits):0{digits}}"


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc")


def _is_allowed(character: str) -> bool:
    if character.isalpha():
        # Hangul's fillers count as letters, and draw nothing.
        return "FILLER" not in unicodedata.name(character, "")
    return character.isdecimal() or character in PUNCTUATION + ZWNJ or _is_mark(character)
