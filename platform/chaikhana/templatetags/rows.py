"""What keeps a long list quick to draw."""

from datetime import UTC, datetime

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


class Same(template.Node):
    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        # The outermost layer lasts for one page, through all its includes.
        drawn: dict[object, str] = context.render_context.dicts[0]  # type: ignore[assignment]
        if self not in drawn:
            drawn[self] = self.nodelist.render(context)
        return drawn[self]


@register.tag
def same(parser: Parser, token: Token) -> Same:
    """`{% same %}...{% endsame %}`: a part that is the same in every row is drawn once a page."""
    nodelist = parser.parse(["endsame"])
    parser.delete_first_token()
    return Same(nodelist)


@register.simple_tag
def moment(at: datetime, day_only: object) -> SafeString:
    """Without the `date` and `time` filters, which are slow."""
    written = at.astimezone(UTC).isoformat(" ")
    flag, shown = (" data-date", written[:10]) if day_only else ("", f"{written[:16]} UTC")
    return mark_safe(f'<time datetime="{at.isoformat()}"{flag}>{shown}</time>')
