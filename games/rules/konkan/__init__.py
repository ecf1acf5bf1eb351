"""Card Konkan, and Hand as its differences."""

from games.rules.konkan.hand import Hand, HandPartners, HandSaudi
from games.rules.konkan.rules import Konkan

VARIANTS = [Konkan, Hand, HandSaudi, HandPartners]
