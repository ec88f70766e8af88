from datetime import UTC, datetime

import pytest
from django.test import Client
from django.utils import translation
from django.utils.formats import localize

from games.models.notice_kinds import NoticeKind
from games.rules.turns import Resign
from games.services.turns import act
from players.notices import choices
from players.tasks import send_notices
from tests.games.tables import new_game
from tests.puzzles.playing import at, day, publish


def language_of(client, browser):
    page = client.get("/wordfeud/rules/", headers={"Accept-Language": browser})
    language = page["Content-Language"]
    assert f'<html lang="{language}"' in page.text
    heading = {"en": "The rules of", "nl": "De spelregels van", "sv": "Reglerna i"}[language]
    assert f"<h1>{heading} Wordfeud</h1>" in page.text
    return language


@pytest.mark.parametrize(
    ("browser", "language"),
    [("nl-BE,en;q=0.8", "nl"), ("fi,sv-FI;q=0.9,en;q=0.8", "sv"), ("de", "en"), (";q=,%", "en")],
)
def test_a_visitor_gets_the_first_language_of_their_browser_that_we_have(db, browser, language):
    assert language_of(Client(), browser) == language


def test_the_profile_outranks_the_browser_until_it_is_cleared(alice, client_for):
    client = client_for(alice)

    def choose(language):
        form = {"time_zone": "UTC", "language": language}
        return client.post("/settings/", form, follow=True, headers={"Accept-Language": "nl"}).text

    assert "Dina inställningar är sparade." in choose("sv")
    assert language_of(client, "nl") == "sv"
    assert "model-translated" in choose("en")
    assert "Je instellingen zijn opgeslagen." in choose("")
    assert language_of(client, "nl") == "nl"


@pytest.mark.parametrize(("browser", "date"), [("en", "2 Nov 2026"), ("nl", "2 nov 2026")])
def test_a_date_is_written_as_the_language_writes_it(alice, client_for, travel, browser, date):
    travel(at(0))
    publish(day(0))
    page = client_for(alice).get("/wordif/", follow=True, headers={"Accept-Language": browser})
    assert f'<time datetime="2026-11-02">{date}</time>' in page.text


def test_an_oversized_request_is_not_refused_in_the_last_visitors_language(db):
    translation.activate("sv")
    reply = Client().post("/", CONTENT_LENGTH=str(2**30), headers={"Accept-Language": "nl"})
    assert (reply.status_code, "Dat is te veel" in reply.text) == (413, True)


def test_a_notice_is_in_the_language_of_its_reader_not_of_its_cause(
    alice, bob, client_for, mailoutbox
):
    client_for(bob).get("/privacy/", headers={"Accept-Language": "sv"})
    choices.choose(bob, push=[], mail=[NoticeKind.GAME_END])
    with translation.override("nl"):
        act(new_game(alice, bob).pk, alice, Resign())
        send_notices()
    [mail] = mailoutbox
    assert mail.subject == "[Wordsite] Du vann mot alice"
    assert "Stoppa mejl som det här:" in mail.body


@pytest.mark.parametrize(
    ("chosen", "subject"), [("sv", "Välj ett nytt lösenord"), ("", "Kies een nieuw wachtwoord")]
)
def test_an_account_mail_follows_the_profile_or_else_the_browser(
    make_player, mailoutbox, chosen, subject
):
    player = make_player("alice", language=chosen)
    client = Client(headers={"Accept-Language": "nl"})
    client.post("/accounts/password/reset/", {"email": player.email})
    assert [mail.subject for mail in mailoutbox] == [f"[Wordsite] {subject}"]


@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "4 March 2027, 15:30"), ("nl", "4 maart 2027 15:30"), ("sv", "4 mars 2027 15:30")],
)
def test_a_time_with_no_pattern_of_its_own_has_its_day_first(language, written):
    with translation.override(language):
        assert localize(datetime(2027, 3, 4, 15, 30, tzinfo=UTC)) == written
