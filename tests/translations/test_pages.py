"""Follows every link in English and in Swedish. The words must differ, and nothing else may.

This finds text that is not marked, a fragment cached without its language, and a number that got
a decimal comma on its way into an address or a drawing.
"""

import re
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.conf import settings
from django.test import Client
from django.urls import resolve

from games.services.invitations import invite
from players.services.groups import create_group
from scripts.catalogues import catalogues, read
from tests.games.reviewed import missed_bingo_game, reviewed
from tests.games.tables import across, move, new_game
from tests.puzzles.notation import WIN
from tests.puzzles.playing import at, befriend, day, play, publish

pytestmark = pytest.mark.one_database

_SAME_IN_SWEDISH = re.compile(r"\S*(Word(site|feud|if)|alice|bob|://)\S*|\w+ Bot|November")
_READ_OUT = {"alt", "aria-label", "placeholder", "title"}
_READ_BY_MACHINE = {"action", "d", "datetime", "href", "hx-get", "hx-post", "points"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.words, self.values, self.links = set(), [], []
        self._untranslated = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        if given.get("name") == "key":  # Random, and now and then all digits.
            return
        own_language = tag != "html" and ("lang" in given or given.get("translate") == "no")
        if own_language or tag in {"code", "kbd", "script"} or given.get("name") == "time_zone":
            self._untranslated = self._untranslated or tag
        for name, value in given.items():
            if name in _READ_OUT or (name.startswith("data-") and " " in value):
                self.handle_data(value)
            elif name in _READ_BY_MACHINE or re.fullmatch(r"[\d.,\xa0]+", value):
                self.values.append((tag, name, value))
        if tag == "a" and "href" in given and "download" not in given:
            self.links.append(given["href"])

    def handle_endtag(self, tag):
        if tag == self._untranslated:
            self._untranslated = None

    def handle_data(self, text):
        if not self._untranslated and re.search("[a-z]{3}", _SAME_IN_SWEDISH.sub("", text)):
            self.words.add(" ".join(text.split()))


def pages_in_both_languages(client, *starts):
    """One page for each view and set of parameters that can be reached from `starts`."""
    waiting, seen = list(starts), set()
    while waiting:
        address = urlsplit(waiting.pop(0))
        if address.scheme or address.path.startswith("/admin/"):
            continue
        kind = resolve(address.path).view_name, *sorted(parse_qs(address.query).keys() - {"next"})
        url = address._replace(fragment="").geturl()
        if (url if url in starts else kind) in seen:
            continue
        seen |= {url, kind}
        replies = [client.get(url, follow=True, HTTP_ACCEPT_LANGUAGE=code) for code in ("en", "sv")]
        assert [reply.status_code for reply in replies] == [200, 200], url
        if replies[0]["Content-Type"].startswith("text/html"):
            english, swedish = (Page(reply.text) for reply in replies)
            here = replies[0].request["PATH_INFO"]
            waiting += [urljoin(here, link) for link in english.links if link[0] != "#"]
            yield url, english, swedish


def assert_only_the_words_differ(client, *starts, at_least):
    same_in_both = {entry.msgstr for entry in read(catalogues()["sv"])}
    same_in_both |= {"Lobby · Wordsite", "Live, 5 + 10", "Live, 10 + 10", "Live, 20 + 0"}
    same_in_both |= {name for _code, name in settings.LANGUAGES}
    pages = list(pages_in_both_languages(client, *starts))
    left = {text: url for url, english, swedish in pages for text in english.words & swedish.words}
    unmarked = [f"{url}: {text}" for text, url in left.items() if text not in same_in_both]
    assert not unmarked, "\n".join(unmarked)
    for url, english, swedish in pages:
        assert english.values == swedish.values, url
    assert len(pages) >= at_least


@pytest.fixture(autouse=True)
def _puzzles(travel, time_machine, monkeypatch):
    # Or each language would be led to its own Wordif.
    monkeypatch.setattr("puzzles.display.addresses.get_language", lambda: "en")
    travel(at(0))
    time_machine.move_to(at(0), tick=False)  # A countdown must read the same twice.
    publish(day(-1), day(0))


def test_a_visitor_meets_no_english():
    client = Client()
    client.cookies["dictionary"] = "en-us:0"  # or each language would open its own
    assert_only_the_words_differ(client, "/", "/offline/", "/words/?word=cat", at_least=15)


def test_a_player_meets_no_english(alice, bob, terms, client_for):
    befriend(alice, bob)
    create_group(alice, "KLUBB")
    invite(bob, alice, terms)
    play(alice, WIN)
    finished = missed_bingo_game(alice, bob)
    reviewed(finished)
    running = move(new_game(bob, alice, racks=("CATSDOG", "ERNILU?")), across(7, 7, "CAT"))
    games = [game.get_absolute_url() for game in (running, finished)]
    assert_only_the_words_differ(client_for(alice), "/", *games, at_least=45)
