"""A club night's screens stay on for as long as there is something to wait for."""

from playwright.sync_api import expect

from competitions.services import entries
from games.models import Game
from games.rules.turns import Resign
from games.services.turns import act
from tests.competitions.playing import entered

COUNT_LOCKS = """{
  const count = (by) => {
    const { dataset } = document.documentElement;
    dataset.locks = Number(dataset.locks ?? 0) + by;
  };
  navigator.wakeLock.request = async () => (count(1), { release: () => count(-1) });
}"""


def test_from_check_in_to_the_break_and_on_the_projector(open_page, settings):
    settings.LIVE_POLL_MS = 200
    night, members = entered(4, "swiss", clock="5+10", rounds=2, starts_at=None)
    phone = open_page(members[0])
    phone.add_init_script(COUNT_LOCKS)

    def expect_locks(count):
        expect(phone.locator("html")).to_have_attribute("data-locks", str(count))

    for path in (night.get_absolute_url() + "projector/", night.get_absolute_url()):
        phone.goto(path)
        expect_locks(1)

    phone.get_by_role("button", name="Start now").click()
    expect(phone.locator(".game-label")).to_be_visible()
    expect_locks(1)
    game = Game.objects.played_by(members[0]).get()
    act(game.pk, game.seat_of(members[0]).other.player, Resign())
    expect(phone.get_by_text("If another round follows")).to_be_visible()
    expect_locks(1)
    expect(phone.get_by_role("button", name="Rematch")).to_have_count(0)

    phone.get_by_role("link", name="Back to the table").click()
    expect(phone.get_by_text("Round 1 of 2")).to_be_visible()
    expect_locks(1)
    entries.check_out(members[0], night)
    expect_locks(0)
