from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone, translation

from players.models import Notice
from players.models.notice import NoticeKind
from players.notices import choices, delivery, wording
from players.notices.outbox import notify, notify_all
from players.notices.wording import kinds
from players.queries.workers import pulses
from players.services import friends, sending
from players.tasks import forget_old_notices, send_notices
from tests.racing import race
from wordsite.celery import app

KIND = NoticeKind.FRIEND_REQUEST


@pytest.fixture
def keen_bob(bob, push_service, mailbox):
    """Bob, who wants everything by both channels."""
    choices.choose(bob, push=kinds(), mail=kinds())
    push_service.subscribe(bob)
    return bob


@pytest.fixture
def word_with(monkeypatch):
    def use(writer):
        for name, kind in kinds().items():
            monkeypatch.setitem(kinds(), name, replace(kind, writer=writer))

    return use


def by_key(notice):
    return wording.Wording(notice.key, "", "/")


@pytest.mark.django_db(transaction=True)
def test_notice_goes_out_after_the_commit_and_only_once(alice, keen_bob, mailbox, push_service):
    with transaction.atomic():
        friends.send_request(alice, keen_bob)
        assert not mailbox.messages
    assert (len(mailbox.messages), len(push_service.messages)) == (1, 1)
    friends.withdraw_request(alice, keen_bob)
    friends.send_request(alice, keen_bob)
    send_notices()
    assert (len(mailbox.messages), len(push_service.messages)) == (1, 1)


def test_sweep_finds_notices_on_the_queue_kept_for_them():
    task = "players.tasks.send_notices"
    assert task in app.conf.beat_schedule
    assert app.amqp.router.route({}, task)["queue"].name == "notices"


def test_defaults_push_everything_and_mail_what_each_app_says(
    bob, mailbox, push_service, word_with
):
    word_with(by_key)
    push_service.subscribe(bob)
    notify_all(Notice(player=bob, kind=kind, key=kind) for kind in kinds())
    send_notices()
    assert {push["title"] for push in push_service.messages} == set(kinds())
    mailed = {mail["Subject"].split()[1] for mail in mailbox.messages}
    assert mailed == {name for name, kind in kinds().items() if kind.mail}
    assert mailed & {"deadline", "invitation", "turn", "streak"} == {"deadline", "invitation"}


def test_settings_page_chooses_each_channel(
    client_for, keen_bob, mailbox, push_service, word_with, travel
):
    word_with(by_key)
    client_for(keen_bob).post("/settings/notices/", {"push": ["streak", "junk"], "mail": ["turn"]})
    notify_all(Notice(player=keen_bob, kind=kind, key=kind) for kind in kinds())
    send_notices()
    travel(timedelta(minutes=11))
    send_notices()
    assert [push["title"] for push in push_service.messages] == ["streak"]
    assert [mail["Subject"] for mail in mailbox.messages] == ["[Wordsite] turn"]


def test_notice_that_is_no_longer_true_is_skipped(alice, keen_bob, mailbox, push_service):
    friends.send_request(alice, keen_bob)
    friends.accept_request(keen_bob, alice)
    send_notices()
    assert not mailbox.messages + push_service.messages
    assert Notice.objects.get().outcome == Notice.Outcome.OUTDATED


def test_retry_waits_and_repeats_only_what_failed(alice, keen_bob, mailbox, push_service, travel):
    friends.send_request(alice, keen_bob)
    mailbox.refusal = "451 Try later"
    send_notices()
    mailbox.refusal = None
    send_notices()
    assert (len(mailbox.messages), len(push_service.messages)) == (0, 1)
    travel(timedelta(minutes=1))
    send_notices()
    assert (len(mailbox.messages), len(push_service.messages)) == (1, 1)
    assert Notice.objects.get().outcome == Notice.Outcome.SENT


def test_notice_that_keeps_failing_is_given_up(monkeypatch, alice, bob, push_service, travel):
    monkeypatch.setattr(delivery, "_MAX_TRIES", 3)
    push_service.subscribe(bob)
    push_service.status = 503
    friends.send_request(alice, bob)
    for _ in range(5):
        send_notices()
        travel(timedelta(hours=1))
    assert len(push_service.requests) == 3
    assert Notice.objects.get().outcome == Notice.Outcome.FAILED


def test_broken_notice_does_not_stop_the_rest(keen_bob, push_service, word_with):
    word_with(lambda notice: wording.Wording(notice.about["title"], "", "/"))
    notify(keen_bob.pk, KIND, "broken")
    notify(keen_bob.pk, KIND, "sound", title="Sound")
    send_notices()
    assert [push["title"] for push in push_service.messages] == ["Sound"]
    assert Notice.objects.get(key="broken").due_at > timezone.now()


def test_notice_of_a_killed_worker_is_sent_later(alice, keen_bob, mailbox, travel):
    friends.send_request(alice, keen_bob)
    delivery._claim(Notice.objects.get())
    send_notices()
    assert not mailbox.messages
    travel(timedelta(minutes=5))
    send_notices()
    assert len(mailbox.messages) == 1


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_each_notice_once(keen_bob, mailbox, word_with):
    word_with(by_key)
    Notice.objects.bulk_create(Notice(player=keen_bob, kind=KIND, key=n) for n in range(8))
    race(send_notices, send_notices)
    subjects = sorted(mail["Subject"] for mail in mailbox.messages)
    assert subjects == [f"[Wordsite] {n}" for n in range(8)]


@pytest.mark.parametrize("field", ["language", "browser_language"])
def test_notice_is_worded_in_its_players_language_and_zone(keen_bob, mailbox, word_with, field):
    setattr(keen_bob, field, "sv")
    keen_bob.time_zone = "Asia/Tokyo"
    keen_bob.save()
    spoken = translation.get_language, timezone.get_current_timezone_name
    word_with(lambda notice: wording.Wording(" ".join(get() for get in spoken), "", "/"))
    notify(keen_bob.pk, KIND, "key")
    send_notices()
    assert mailbox.messages[0]["Subject"] == "[Wordsite] sv Asia/Tokyo"


def test_suspended_player_is_sent_nothing(alice, keen_bob, mailbox, push_service):
    friends.send_request(alice, keen_bob)
    keen_bob.is_active = False
    keen_bob.save()
    send_notices()
    assert not mailbox.messages + push_service.messages


def test_unwanted_notices_are_closed_in_bulk(bob, django_assert_max_num_queries):
    notify_all(Notice(player=bob, kind="game_end", key=str(n)) for n in range(400))
    with django_assert_max_num_queries(12):
        send_notices()
    assert Notice.objects.filter(outcome=Notice.Outcome.UNWANTED).count() == 400


def test_notices_are_forgotten_after_a_month(bob, travel):
    notify(bob.pk, KIND, "old")
    travel(timedelta(days=31))
    notify(bob.pk, KIND, "new")
    forget_old_notices()
    assert Notice.objects.get().key == "new"


def test_a_long_run_does_not_look_like_a_stalled_worker(bob, mailbox, word_with, travel):
    stalled = []

    def slowly(notice):
        travel(timedelta(minutes=2))
        stalled.append(pulses(timezone.now())["notices"].stalled)
        return by_key(notice)

    word_with(slowly)
    notify_all(Notice(player=bob, kind="deadline", key=key) for key in "abcd")
    send_notices()
    assert stalled == [True, False, False, False]  # Before the first, it has never worked.


def test_failures_are_counted_for_the_host(keen_bob, mailbox, push_service, word_with, travel):
    def counted():
        return {sending.failures(channel, timezone.now()) for channel in sending.CHANNELS}

    word_with(by_key)
    mailbox.refusal, push_service.status = "451 Later", 500
    notify(keen_bob.pk, KIND, "one")
    send_notices()
    assert counted() == {sending.Failures(in_a_day=1, in_a_row=1)}
    mailbox.refusal, push_service.status = None, 201
    travel(timedelta(minutes=2))
    send_notices()
    assert counted() == {sending.Failures(in_a_day=1, in_a_row=0)}
