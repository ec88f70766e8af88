"""The pages and states that no other browser test audits, on the smallest phone."""

import re

import pytest
from django.contrib import admin
from django.core import mail
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from games.services.invitations import invite, invite_by_link
from games.services.reports import report_opponent
from players.services import groups
from tests.browser.audit import audit
from tests.browser.conftest import SMALL_PHONE
from tests.conftest import PASSWORD
from tests.games.tables import new_game, won_by
from tests.puzzles.notation import WIN
from tests.puzzles.playing import MONDAY, at, befriend, day, play, publish, url_of

LONGEST_NAME = "W" * 30


def tour(page, *paths, status=200):
    for path in paths:
        assert page.goto(path).status == status, path
        audit(page)


def link_in_last_mail():
    return re.search(r"https?://[^/]+(/\S+)", mail.outbox[-1].body)[1]


def test_the_audit_finds_faults_in_either_theme_and_sideways_scrolling(open_page, db):
    page = open_page(path="/offline/", viewport=SMALL_PHONE)
    for style, fault in [
        ("color: #22292b", "dark:\n\ncolor-contrast"),
        ("color: #ece9e1", "light:\n\ncolor-contrast"),
        ("width: 200vw", "scrolls sideways"),
    ]:
        page.locator("h1").evaluate("(h1, style) => h1.style.cssText = style", style)
        with pytest.raises(AssertionError, match=fault):
            audit(page)


def test_a_visitors_pages(open_page, alice, terms, settings):
    page = open_page(viewport=SMALL_PHONE)
    tour(page, "/", "/wordfeud/fair-bag/", invite_by_link(alice, terms).get_absolute_url())
    tour(page, "/nowhere/", status=404)
    tour(page, "/privacy/")
    page.locator(".menu-button").click()
    audit(page)

    page.goto("/accounts/login/")
    page.get_by_label("Name or e-mail").fill("alice")
    page.get_by_label("Password").fill("not hers")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That name or password is wrong.")).to_be_visible()
    audit(page)

    settings.OPEN_SIGNUP = False
    tour(page, "/accounts/signup/")


def test_the_pages_that_mail_leads_to(open_page, db):
    newcomer = {"username": LONGEST_NAME, "email": "ada@example.org", "password1": PASSWORD}
    Client().post("/accounts/signup/", newcomer)
    page = open_page(viewport=SMALL_PHONE)
    tour(page, link_in_last_mail(), "/accounts/confirm-email/", "/accounts/password/reset/")
    page.get_by_label("E-mail").fill("ada@example.org")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading")).to_have_text("Check your e-mail")
    tour(page, link_in_last_mail())
    expect(page.get_by_label("New password again")).to_be_visible()


def test_the_settings(open_page, alice):
    alice.emailaddress_set.create(email=f"{'a' * 60}@example.org")
    page = open_page(alice, viewport=SMALL_PHONE)
    tour(page, "/settings/account/", "/accounts/email/", "/accounts/password/change/")
    tour(page, "/accounts/2fa/", "/settings/data/", "/settings/data/delete/")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url("/settings/data/delete/")
    audit(page)


def test_a_players_pages_empty_and_full(open_page, alice, make_player, terms, travel):
    travel(at(0))
    publish(MONDAY)
    page = open_page(alice, viewport=SMALL_PHONE)
    tour(page, "/", "/wordfeud/", "/friends/", "/groups/new/")

    friend = make_player(LONGEST_NAME)
    befriend(alice, friend)
    groups.create_group(alice, LONGEST_NAME)
    new_game(alice, friend)
    invite(friend, alice, terms)
    play(alice, WIN)
    page.goto(url_of(day(1)))
    audit(page)
    tour(page, "/", "/leaderboard/?period=week")
    page.locator("main .picker summary").click()
    audit(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name=LONGEST_NAME)).to_have_count(1)


def test_the_admin(open_page, make_player, alice, bob):
    report_opponent(won_by(alice, bob).pair[0], "Rude")
    publish(MONDAY)
    page = open_page(make_player("root", is_staff=True, is_superuser=True), viewport=SMALL_PHONE)
    paths = ["/admin/", "/admin/players/signuplink/add/", "/admin/words/blockedword/add/"]
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        paths.append(reverse(f"{name}_changelist"))
        if row := model.objects.first():
            paths.append(reverse(f"{name}_change", args=[row.pk]))
    tour(page, *paths)
