from datetime import timedelta

from django.utils import timezone

from players.services import vacations
from players.services.blocks import block


def test_new_game_tells_when_the_opponent_is_back(alice, bob, outsider, client_for):
    today = timezone.now().date()
    vacations.book(bob, today, today)
    back = today + timedelta(days=1)
    note = f"bob is on vacation, and back on {back.day} {back:%B}."
    block(bob, outsider)

    def page(viewer, name, htmx=False):
        return client_for(viewer, htmx).get("/wordfeud/new/", {"opponent": name}).text

    assert note in page(alice, "bob")
    assert note in page(alice, "Bob", htmx=True)
    for viewer, name in [(alice, "outsider"), (alice, "nobody"), (outsider, "bob")]:
        assert page(viewer, name, htmx=True) == ""
