from dataclasses import dataclass
from datetime import UTC, datetime

import pytest
from django.template import Context, RequestContext, Template, TemplateSyntaxError
from django.utils import timezone, translation

from players.models import Player


def _template(arguments, content):
    return Template(
        f"{{% load i18n remember %}}{{% remember {arguments} %}}{content}{{% endremember %}}"
    )


def test_it_is_drawn_once_for_each_value_and_text_stays_text():
    drawn = []

    @dataclass(frozen=True)
    class Row:
        text: str

        def shown(self):
            drawn.append(self.text)
            return self.text

    page = _template("row=row", "{{ row.shown }}")
    pages = [page.render(Context({"row": Row(text)})) for text in ("a", "<b>", "a", "<b>")]

    assert pages == ["a", "&lt;b&gt;"] * 2
    assert drawn == ["a", "<b>"]


def test_it_follows_the_language_and_the_time_zone():
    page = _template("at=at", '{% translate "Rules" %} {{ at|date:"H" }}')

    def drawn(language, zone):
        with translation.override(language), timezone.override(zone):
            return page.render(Context({"at": datetime(2030, 1, 1, 12, tzinfo=UTC)}))

    assert drawn("en", "UTC") == "Rules 12"
    assert drawn("en", "Asia/Tokyo") == "Rules 21"
    assert drawn("sv", "UTC") == "Regler 12"


def test_the_content_sees_nothing_of_the_request(rf):
    page = _template("", "[{{ secret }}{{ request.path }}{{ user }}{% csrf_token %}]")
    assert page.render(RequestContext(rf.get("/mine/"), {"secret": "rack"})) == "[]"


def test_a_model_is_refused_however_deep_it_lies():
    @dataclass(frozen=True)
    class Row:
        players: tuple

    with pytest.raises(TypeError, match="A Player is equal to its older self"):
        _template("row=row", "").render(Context({"row": Row((Player(pk=1),))}))


def test_a_value_needs_a_name():
    with pytest.raises(TemplateSyntaxError, match="only name=value"):
        _template("row", "")
