"""A club of thirty plays two seasons and a club night, and nobody enters a result."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from competitions.models import Competition, Correction, Pairing
from competitions.services import entries
from games.models import Seat
from games.services.meeting import come_to
from players.models import Player
from tests.browser.audit import audit
from tests.competitions.playing import all_is_sound, beat, division_of, new_club, play_all, sweep
from tests.conftest import PASSWORD

NARROWEST = {"width": 320, "height": 640}
PROJECTOR = {"width": 1920, "height": 1080}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def test_two_seasons_with_promotion_and_a_live_swiss(open_page, travel):
    group, members = new_club(29)
    organiser = open_page(members[0], group.get_absolute_url(), viewport=NARROWEST)
    follow(organiser, "New league or tournament")
    organiser.get_by_label("Name", exact=True).fill("Winter league")
    audit(organiser)
    press(organiser, "Create the league")
    follow(organiser, "Organise")
    link = organiser.get_by_role("textbox", name="Link to join").input_value()
    league = Competition.objects.get()

    phone = open_page(path=link, viewport=NARROWEST)
    follow(phone, "Sign up to accept")
    for label, text in (("Name", "Nora"), ("E-mail", "nora@example.org"), ("Password", PASSWORD)):
        phone.get_by_label(label, exact=True).fill(text)
    press(phone, "Sign up")
    for member in members:
        entries.enter(member, league)
    press(phone, "Join")
    expect(phone.get_by_text("You are in.")).to_be_visible()
    nora = Player.objects.get(username="Nora")

    def next_season():
        league.refresh_from_db()
        travel(league.starts_at + timedelta(seconds=1))
        sweep()

    def strength(player):
        return player == nora, -player.pk

    next_season()
    expect(phone.get_by_role("heading", name="Division 3.1, season 1")).to_be_visible()
    expect(phone.get_by_text(re.compile(r"Win \d more games"))).to_be_visible()
    play_all(strength)
    expect(phone.get_by_text("You are sure to go up.")).to_be_visible()
    travel(league.latest_season().ends_at + timedelta(seconds=1))
    sweep()
    audit(phone)

    next_season()
    expect(
        phone.get_by_role("heading", name=re.compile(r"Division 2\.\d, season 2"))
    ).to_be_visible()
    for place in division_of(nora).places.exclude(player=nora):
        beat(nora, place.player)
    expect(phone.get_by_text("You are sure to go up.")).to_be_visible()
    organiser.reload()
    press(organiser, "Close this season")
    press(organiser, "Close it now")
    sweep()
    expect(phone.get_by_text("Season 3 starts")).to_be_visible()
    assert division_of(nora).places.get(player=nora).move == -1
    phone.locator(".cross-table [aria-current] a").first.click()
    expect(phone.locator(".board").first).to_be_visible()
    phone.goto("/players/Nora/")
    expect(phone.locator(".climb a")).to_have_text(["1", "1"])
    audit(phone)

    organiser.goto(group.get_absolute_url())
    audit(organiser)
    follow(organiser, "New league or tournament")
    organiser.get_by_role("link", name="Tournament", exact=True).click()
    organiser.get_by_label("Name", exact=True).fill("Friday night")
    press(organiser, "Create the tournament")
    projector = organiser.get_by_role("link", name="Projector").get_attribute("href")
    screen = open_page(members[0], projector, viewport=PROJECTOR)
    night = Competition.objects.get(kind="swiss")
    phone.goto(night.get_absolute_url())
    press(phone, "Check in")
    for member in members[1:]:
        entries.check_in(member, night)
    press(organiser, "Check in")
    expect(screen.get_by_text("30 checked in")).to_be_visible()

    press(organiser, "Start now")
    for number in (1, 2, 3):
        expect(screen.get_by_text(f"Round {number} of 3")).to_be_visible()
        expect(screen.locator(".board")).to_have_count(4)
        for page, player in ((phone, nora), (organiser, members[0])):
            game = player.seats.get(result="").game
            page.wait_for_url(game.get_absolute_url())
        for seat in Seat.objects.filter(result="").select_related("game"):
            come_to(seat)
        play_all(strength)
        if number < 3:
            expect(screen.get_by_text(f"Round {number + 1} starts")).to_be_visible()
            travel(timedelta(minutes=2))
    expect(screen.get_by_text(re.compile("Won by.*Nora"))).to_be_visible()
    assert screen.evaluate("document.documentElement.scrollHeight") == PROJECTOR["height"]
    assert Pairing.objects.filter(division__season__competition=night).count() == 45
    assert not Correction.objects.exists()
    assert all_is_sound()
