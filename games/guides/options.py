"""A rule set's options in plain words, read from their `Meta`."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec import inspect

from games.engine.rules import Rules


class Option(NamedTuple):
    title: str
    description: str
    choices: str
    usual: str
    chosen: str


def described(rules: Rules) -> list[Option]:
    shape = inspect.type_info(rules.options_shape)
    assert isinstance(shape, inspect.StructType)
    return [_describe(field, rules) for field in shape.fields]


def _describe(field: inspect.Field, rules: Rules) -> Option:
    meta = field.type
    assert isinstance(meta, inspect.Metadata)
    words = meta.extra_json_schema or {}
    # Where None keeps the rule set's own number, that number says more than "the usual".
    own = getattr(type(rules), field.name, None)
    choices = [value for value in _choices(meta.type) if value is not None or own is None]

    def word(value: object) -> str:
        if value is None:
            return _((meta.extra or {})["none"]) if own is None else str(own)
        if isinstance(value, bool):
            return _("On") if value else _("Off")
        return str(value)

    return Option(
        title=_(words["title"]),
        description=_(words["description"]),
        choices=", ".join(map(word, choices)),
        usual=word(field.default),
        chosen=word(getattr(rules.options, field.name)),
    )


def _choices(kind: inspect.Type) -> list[object]:
    """What there is to choose from, where that is more than on and off."""
    match kind:
        case inspect.UnionType(types=kinds):
            return [choice for each in kinds for choice in _choices(each)]
        case inspect.LiteralType(values=values):
            return list(values)
        case inspect.IntType(ge=least, le=most):
            return [f"{least}–{most}"]
        case inspect.NoneType():
            return [None]
    return []
