"""An editor's whole flow, from an empty admin to a withdrawn puzzle."""

import re

from playwright.sync_api import expect

from puzzles.models import Attempt, Puzzle
from puzzles.rules.languages import ENGLISH
from puzzles.services.publishing import keep_up
from tests.browser.audit import audit
from tests.browser.conftest import DESKTOP, SMALL_PHONE
from tests.browser.wordif import play_by_hand
from tests.puzzles.curating import NOW, TODAY, calendar, day, make_editor, schedule
from tests.puzzles.notation import GRID, WIN
from tests.puzzles.playing import play


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def test_editor_plans_tests_imports_and_withdraws(open_page, travel, alice, bob, tmp_path):
    travel(NOW)
    schedule(TODAY)
    schedule(day(1), "STORY")
    keep_up(ENGLISH)
    play(bob, WIN)
    page = open_page(make_editor(alice), "/admin/", viewport=DESKTOP)
    shown = page.locator("#main")

    # Look the calendar over, and uncover one answer.
    follow(page, "Puzzles")
    assert not any(answer in shown.inner_text() for answer in calendar().values())
    audit(page)
    friday = page.locator(".day", has_text="Fri 12 Mar")
    friday.get_by_role("button", name="Show answer").click()
    expect(friday).to_contain_text(calendar()[day(2)])

    # Make a puzzle for an empty date: one is refused, one gets two grids, one is typed in full.
    follow(page, "Thu 1 Apr")
    page.get_by_label("Answer", exact=True).fill("quote")
    page.get_by_label("Grid").fill("quote abcdh lmnprs")
    press(page, "Save")
    expect(shown).to_contain_text("The puzzle has a dead end.")
    page.get_by_label("Answer", exact=True).fill("horns")
    page.get_by_label("Answer", exact=True).press("Enter")
    expect(shown).to_contain_text("It can still be published.")
    first_ring = page.locator(".preview-ring").inner_text()
    press(page, "Draw another grid")
    assert page.locator(".preview-ring").inner_text() != first_ring
    page.get_by_label("Grid").fill(GRID)
    press(page, "Save")
    expect(page.locator(".preview-ring .tile")).to_have_text([re.compile(c) for c in GRID])
    page.set_viewport_size(SMALL_PHONE)
    audit(page)

    # Test-play it.
    press(page, "Test-play")
    play_by_hand(page, "FANCY +N COZY +O CRAZY +R HEFTY +H SKY +S")
    expect(page.locator(".wordif-outcome")).to_contain_text("1,520")
    assert not Attempt.objects.filter(player=alice).exists()
    follow(page, "Done")

    # Exchange it with tomorrow's.
    page.get_by_label("New date").fill(str(day(1)))
    press(page, "Move")
    expect(shown).to_contain_text("exchanged dates")
    assert (calendar()[day(1)], calendar()[day(22)]) == ("HORNS", "STORY")

    # Import a sheet that raises both questions.
    (tmp_path / "april.csv").write_text("April\nDate;Answer\n01/04/2027;chess", "utf-8-sig")
    follow(page, "Puzzle calendar")
    follow(page, "Import")
    page.get_by_label("Spreadsheet").set_input_files(tmp_path / "april.csv")
    press(page, "Import")
    press(page, "1 April 2027")
    press(page, "Replace them, and keep them as drafts")
    expect(shown).to_contain_text("Row 3: The answer repeats a letter.")
    follow(page, "Back to the calendar")
    expect(page.locator(".day", has_text="Thu 1 Apr")).to_contain_text("CHESS")
    expect(page.locator(".day", has_text="Draft")).to_contain_text("Show answer")

    # Today's has been played, so it can only be withdrawn.
    follow(page, "Wed 10 Mar")
    expect(shown).to_contain_text("can only be withdrawn")
    expect(page.locator(".figures-row")).to_contain_text("100%")
    audit(page)
    page.get_by_text("Withdraw", exact=True).click()
    press(page, "Withdraw this puzzle")
    assert Puzzle.objects.get(date=TODAY).status == "withdrawn"

    # Export what will run.
    follow(page, "Puzzle calendar")
    follow(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download all puzzles").click()
    assert f"2027-03-11,HORNS,{GRID}" in download.value.path().read_text().splitlines()
