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
    return [_describe(field, getattr(rules.options, field.name)) for field in shape.fields]


def _describe(field: inspect.Field, chosen: object) -> Option:
    meta = field.type
    assert isinstance(meta, inspect.Metadata) and meta.extra_json_schema

    def word(value: object) -> str:
        if value is None:
            return _((meta.extra or {})["none"])
        if isinstance(value, bool):
            return _("On") if value else _("Off")
        return str(value)

    return Option(
        title=_(meta.extra_json_schema["title"]),
        description=_(meta.extra_json_schema["description"]),
        choices=", ".join(map(word, _choices(meta.type))),
        usual=word(field.default),
        chosen=word(chosen),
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
