"""The four languages."""

from django.conf.locale import LANG_INFO

from chaikhana.words import LOCALES

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ckb", "کوردی"), ("ar", "العربية"), ("es", "Español")]
LOCALE_PATHS = [LOCALES]
FORMAT_MODULE_PATH = "chaikhana.formats"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"

# Some phones ask for Sorani by these names.
for _code in ("ku-arab", "ku-arab-iq", "ku-iq", "ku-ir"):
    LANG_INFO[_code] = LANG_INFO["ckb"] | {"fallback": ["ckb"]}
