"""A rule set's options in plain words."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.rules import Rules
from games.tables.options import Option, options_of

MOST_LISTED = 5


class Described(NamedTuple):
    title: str
    description: str
    choices: str
    usual: str
    chosen: str


def described(rules: Rules) -> list[Described]:
    return [_describe(option, rules) for option in options_of(type(rules))]


def _describe(option: Option, rules: Rules) -> Described:
    # Where None keeps the rule set's own number, that number says more than "the usual".
    own = getattr(type(rules), option.name, None)

    def word(value: object) -> str:
        if option.is_switch:
            return _("On") if value else _("Off")
        return option.label(own if value is None else value)

    choices = [word(value) for value in option.values if value is not None or own is None]
    return Described(
        title=_(option.title),
        description=_(option.description),
        choices=f"{choices[0]}–{choices[-1]}" if len(choices) > MOST_LISTED else ", ".join(choices),
        usual=word(option.default),
        chosen=word(getattr(rules.options, option.name)),
    )
