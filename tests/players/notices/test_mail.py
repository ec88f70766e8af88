import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.core.signing import Signer
from django.test import Client

from games.models.notice_kinds import NoticeKind
from games.services.invitations import invite
from players.models import Notice
from players.notices import choices, wording
from players.notices.outbox import notify
from players.notices.push import public_key
from players.tasks import send_notices


@pytest.fixture
def tell(monkeypatch, bob, mailbox):
    """Sends Bob a notice that is mailed by default."""

    def send(title="Hurry", kind=NoticeKind.DEADLINE):
        words = wording.Wording(title, "Tom & <Jerry> wait.", "/wordfeud/7/")
        known = wording.kinds()
        monkeypatch.setitem(known, kind, replace(known[kind], writer=lambda notice: words))
        notify(bob.pk, kind, title)
        send_notices()

    return send


def unsubscribe_path(mailbox):
    # From the raw header: a mail program does not decode one that was folded as encoded words.
    return urlsplit(re.search(r"List-Unsubscribe:\s+<(\S+)>", mailbox.raw[0].decode())[1]).path


def mailed_kinds(player):
    return {kind for kind, choice in choices.choices_of(player).items() if choice.mail}


def test_mail_is_plain_text_that_opens_the_page(tell, mailbox, settings):
    settings.SITE_URL = "https://words.example.org"
    tell("Åsa\nBcc: eve@example.org")
    [mail] = mailbox.messages
    assert (mail["To"], mail["Bcc"]) == ("bob@example.org", None)
    assert mail["Subject"] == "[Wordsite] Åsa Bcc: eve@example.org"
    assert mail.get_content_type() == "text/plain"
    assert "Tom & <Jerry> wait." in mail.get_content()
    assert "https://words.example.org/wordfeud/7/" in mail.get_content()


def test_unverified_address_gets_no_mail(tell, client_for, bob, mailbox):
    bob.emailaddress_set.update(verified=False)
    tell()
    assert not mailbox.messages
    assert "until your address is confirmed" in client_for(bob).get("/settings/notices/").text


def test_one_click_from_a_mail_program_stops_that_kind(tell, bob, mailbox):
    tell()
    assert mailbox.messages[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    program = Client(enforce_csrf_checks=True)
    reply = program.post(unsubscribe_path(mailbox), {"List-Unsubscribe": "One-Click"})
    assert reply.status_code == 200
    tell("Again")
    assert len(mailbox.messages) == 1
    assert mailed_kinds(bob) == {"turn", "invitation", "season_start", "moderated"}


def test_link_in_the_mail_asks_first_and_can_stop_everything(tell, client, bob, mailbox):
    tell()
    path = unsubscribe_path(mailbox)
    assert path in mailbox.messages[0].get_content()
    assert "Stop these e-mails" in client.get(path).text
    assert mailed_kinds(bob) == {"turn", "invitation", "deadline", "season_start", "moderated"}
    client.post(path, {"all": ""})
    assert mailed_kinds(bob) == set()


def test_altered_link_unsubscribes_nobody(tell, client, mailbox):
    tell()
    altered = unsubscribe_path(mailbox).replace("deadline", "invitation")
    assert client.post(altered).status_code == 404


def test_unknown_mailbox_is_not_tried_again_or_logged(tell, mailbox, caplog):
    mailbox.refusal = "550 No bob@example.org here"
    tell()
    assert Notice.objects.get().outcome == Notice.Outcome.FAILED
    assert "refused with 550" in caplog.text
    assert "bob@" not in caplog.text


def test_unsubscribe_link_outlives_the_secret_key(alice, bob, terms, client, settings, mailoutbox):
    invite(alice, bob, terms)
    send_notices()
    settings.SECRET_KEY = "another key, on another machine"
    link = mailoutbox[0].extra_headers["List-Unsubscribe"].strip("<>")
    assert client.post(link).status_code == 200


def test_unsubscribe_link_signed_with_the_secret_key_works(bob, client):
    token = Signer(salt="players.unsubscribe").sign(f"{bob.pk}:invitation")
    public_key()
    assert client.post(f"/unsubscribe/{token}/").status_code == 200


@pytest.mark.parametrize("rest", ["", " invites you to play a long game of Wordfeud with Åsa"])
def test_a_name_that_looks_encoded_stays_as_it_was_typed(tell, mailbox, rest):
    tell(title := f"=?utf-8?q?=40staff?= (@eve){rest}")
    assert mailbox.messages[0]["Subject"].strip() == f"[Wordsite] {title}"
