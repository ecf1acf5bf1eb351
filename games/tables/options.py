"""A game's house rules, as its `options_shape` describes them."""

from functools import cache
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from msgspec import inspect

from games.engine.rules import Rules


class Option(NamedTuple):
    name: str
    title: str
    description: str
    default: Any
    values: tuple[Any, ...]
    # What None is called, where it is one of the values.
    none: str

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def label(self, value: Any) -> str:
        return _(self.none) if value is None else str(value)


@cache
def options_of(variant: type[Rules]) -> tuple[Option, ...]:
    """The switches come last."""
    shape = inspect.type_info(variant.options_shape)
    assert isinstance(shape, inspect.StructType)
    return tuple(sorted(map(_option, shape.fields), key=lambda option: option.is_switch))


def _option(field: inspect.Field) -> Option:
    meta = field.type
    if not (isinstance(meta, inspect.Metadata) and meta.extra_json_schema):
        raise TypeError(f"The option `{field.name}` needs a Meta with a title and a description.")
    words = meta.extra_json_schema
    values = tuple(sorted(_values(meta.type), key=lambda value: value is not None))
    none = (meta.extra or {}).get("none", "")
    return Option(field.name, words["title"], words["description"], field.default, values, none)


def _values(kind: inspect.Type) -> list[Any]:
    match kind:
        case inspect.BoolType():
            return [False, True]
        case inspect.NoneType():
            return [None]
        case inspect.LiteralType():
            return list(kind.values)
        case inspect.IntType(ge=int(least), le=int(most)):
            return list(range(least, most + 1))
        case inspect.UnionType():
            return [value for each in kind.types for value in _values(each)]
    raise TypeError(f"A host chooses from a list of values, which {kind} does not give.")
