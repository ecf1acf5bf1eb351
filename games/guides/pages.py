"""Which page describes a rule set: that of its own key, or else of its nearest ancestor's."""

from django.template import Engine

from games.engine.rules import Rules
from games.rules import RULES


def template_of(variant: type[Rules]) -> str:
    keys = [vars(ancestor)["key"] for ancestor in variant.__mro__ if "key" in vars(ancestor)]
    found = Engine.get_default().select_template([f"guides/games/{key}.html" for key in keys])
    return str(found.name)


def families() -> dict[str, list[Rules]]:
    """Each page's template and its rule sets as usually played, the larger families first."""
    found: dict[str, list[Rules]] = {}
    for variant in RULES.values():
        found.setdefault(template_of(variant), []).append(variant())
    return dict(sorted(found.items(), key=lambda page: -len(page[1])))
