"""What a rules page is written with."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django import template
from django.template import Context
from django.template.loader import render_to_string

from games.guides import examples, narration, pictures
from games.rules.tiles import tiles
from games.tables import wording

register = template.Library()


@register.inclusion_tag("guides/parts/pieces.html", takes_context=True)
def pieces(context: Context, written: str) -> dict[str, Any]:
    """One picture of pieces side by side."""
    rules = context["rules"]
    are_tiles = rules.grammar.deck is tiles.DECK
    drawn = [(pictures.tile if are_tiles else pictures.card)(piece) for piece in written.split()]
    return {"tiles" if are_tiles else "cards": drawn, "names": [each.name for each in drawn]}


@register.inclusion_tag("guides/parts/meld.html", takes_context=True)
def meld(context: Context, written: str, expect: int | str, caption: str) -> dict[str, Any]:
    """A meld with the engine's reading of it, which must be this value or this refusal's code."""
    rules = context["rules"]
    reading = examples.read_meld(rules, written, expect)
    why = wording.message(reading.refusal) if reading.refusal else ""
    return {"rules": rules, "reading": reading, "why": why, "caption": caption}


@register.inclusion_tag("guides/parts/costs.html", takes_context=True)
def costs(context: Context, written: str) -> dict[str, Any]:
    """Pieces, each over what it costs when left in hand."""
    priced = [(piece, context["terms"].costs[piece]) for piece in written.split()]
    return {"rules": context["rules"], "priced": priced}


@register.simple_block_tag(takes_context=True)
def example(context: Context, content: str, caption: str, show: str = "") -> str:
    """The block is what `examples.checked` reads, and is played under the usual options."""
    rules = context["rules"]
    source = content.encode()
    played = examples.checked(rules.key, source)
    options = msgspec.json.encode(rules.options)
    return render_to_string(
        "guides/parts/example.html",
        {
            "rules": rules,
            "caption": caption,
            "rows": narration.rows(played, show.split()),
            "scores": list(narration.scores(played)),
            "outcome": narration.outcome(played),
            "warns": played.refusal or played.verdict.get("eliminated"),
            "differs": not examples.holds_with(rules.key, source, options),
        },
    )


@register.inclusion_tag("guides/parts/figure.html")
def figure(value: object, label: str) -> dict[str, object]:
    return {"value": value, "label": label}


@register.inclusion_tag("guides/parts/ours.html")
def ours() -> dict[str, object]:
    """Marks the sentence before it as our own ruling."""
    return {}


@register.simple_tag(takes_context=True)
def ask(context: Context, method: str, *arguments: object) -> Any:
    """A template cannot pass arguments to the rule set's methods."""
    return getattr(context["rules"], method)(*arguments)


@register.filter
def at(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping[key]


@register.filter
def minus(number: int) -> str:
    """A true minus sign, which a left-to-right mark keeps before its digits in any language."""
    return str(number).replace("-", "\u200e−")
