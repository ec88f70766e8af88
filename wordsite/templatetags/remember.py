"""`{% remember row=row %}…{% endremember %}` draws its content once for each set of values.

The content sees those values and nothing else: no request, no user, no other variable. So what is
kept cannot be out of date, or belong to someone else. It must not read the clock or the database.
"""

from collections.abc import Hashable
from dataclasses import fields, is_dataclass

from django import template
from django.db.models import Model
from django.template.base import FilterExpression, NodeList, Parser, Token, token_kwargs
from django.utils.timezone import get_current_timezone
from django.utils.translation import get_language

register = template.Library()

_MOST_KEPT = 500  # by each tag, in each process


@register.tag
def remember(parser: Parser, token: Token) -> template.Node:
    arguments = token.split_contents()[1:]
    values = token_kwargs(arguments, parser)
    if arguments:
        raise template.TemplateSyntaxError("remember takes only name=value")
    content = parser.parse(["endremember"])
    parser.delete_first_token()
    return _Remembered(values, content)


class _Remembered(template.Node):
    def __init__(self, values: dict[str, FilterExpression], content: NodeList) -> None:
        self.values, self.nodelist = values, content
        self._drawn: dict[Hashable, str] = {}

    def render(self, context: template.Context) -> str:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        # Only a value can be a time, and asking for the zone is not free.
        key = get_language(), get_current_timezone() if values else None, *values.values()
        if (html := self._drawn.get(key)) is None:
            _refuse_models(tuple(values.values()))
            bare = template.Context(values)
            bare.template, bare.render_context = context.template, context.render_context
            html = self.nodelist.render(bare)
            if len(self._drawn) >= _MOST_KEPT:
                self._drawn.clear()
            self._drawn[key] = html
        return html


def _refuse_models(value: object) -> None:
    if isinstance(value, Model):
        raise TypeError(f"A {type(value).__name__} is equal to its older self, so it is no key")
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple):
        for part in value:
            _refuse_models(part)
