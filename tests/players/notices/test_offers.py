from players.notices import choices


def offered(client, standing="tab"):
    return client.post("/settings/notices/offer/", {"as": standing}).text


def test_push_is_offered_once_in_any_browser(alice, client_for):
    assert "Turn on" in offered(client_for(alice))
    assert not any(offered(client_for(alice), one) for one in ("tab", "ios-tab", "installed"))


def test_the_installed_site_finishes_an_offer_that_began_in_safari(alice, client_for):
    client = client_for(alice)
    assert "Choose Add to Home Screen" in offered(client, "ios-tab")
    assert not any(offered(client, one) for one in ("ios-tab", "tab"))
    assert "data-accepts" in offered(client, "installed")
    assert not offered(client, "installed")


def test_a_player_who_has_chosen_is_not_asked(alice, bob, client_for, push_service):
    choices.choose(alice, push=["deadline"], mail=[])
    push_service.subscribe(bob)
    bob.push_devices.all().delete()
    assert not offered(client_for(alice))
    assert not offered(client_for(bob))
