import re

from playwright.sync_api import expect

from games.models import Game
from games.services.invitations import withdraw
from tests.browser.audit import audit
from tests.games.lobby.challenges import PAGE, challenge, club_of
from tests.streaming import streaming_server


def test_a_maker_who_plays_the_computer_is_taken_to_the_game_that_one_tap_began(
    open_page, alice, make_player
):
    widest = make_player("W" * 30)
    club = club_of(widest, alice, name="M" * 40)
    with streaming_server() as url:
        taker = open_page(alice, PAGE, base_url=url, viewport={"width": 320, "height": 640})
        expect(taker.get_by_role("heading", name="Nobody is waiting")).to_be_visible()
        daily = challenge(widest, "24h+5d", group=club)
        expect(taker.locator("#announcer")).to_contain_text(f"New challenge: {widest.name}")

        maker = open_page(widest, PAGE, base_url=url)
        maker.get_by_label("Clock").select_option("5+10")
        maker.get_by_role("button", name="Find an opponent").click()
        expect(taker.locator(".challenge")).to_have_count(2)
        audit(maker)
        audit(taker)
        withdraw(daily)
        expect(taker.locator(".challenge")).to_have_count(1)

        with maker.expect_request(re.compile("/live/here")):
            maker.get_by_role("button", name="Beginner").click()
            expect(maker).to_have_url(re.compile(r"/wordfeud/\d+/$"))
        taker.get_by_role("button", name=re.compile(r"5 \+ 10.*Accept")).click()
        expect(taker).to_have_url(re.compile(r"/wordfeud/\d+/$"))
        expect(maker).to_have_url(url + Game.objects.played_by(alice).get().get_absolute_url())
        maker.close()
        taker.close()
