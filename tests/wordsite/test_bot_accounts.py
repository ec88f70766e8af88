"""Declaring an account a bot, and what that keeps it out of."""

from functools import partial

import pytest
from django.urls import reverse

from competitions.services import entries, organising
from core.refusals import Refused
from games.display.tallies import career_of
from games.models import Game, Invitation, Pool
from games.services import invitations, lobby, matching
from players.models import Membership, Player
from players.notices.choices import choices_of
from tests.api.clients import Program, error_of
from tests.competitions.playing import entered, plan
from tests.conftest import PASSWORD
from tests.games.tables import new_game, won_by
from tests.puzzles.notation import WIN
from tests.puzzles.playing import MONDAY, at, play, post, publish
from tests.racing import race
from tests.training.posing import exercise
from training.rules.outcomes import Step
from training.services import solving
from wordsite.personal_data.deletion import delete_account
from wordsite.services.declaring import declare_bot


@pytest.fixture
def robo(make_player):
    return make_player("robo", declared_bot=True)


def is_declared(player):
    return Player.objects.get(pk=player.pk).declared_bot


def as_read_before_declaring(player):
    declare_bot(Player.objects.get(pk=player.pk))
    return player


def refusal(call, *arguments, **more):
    with pytest.raises(Refused) as refused:
        call(*arguments, **more)
    return refused.value.code


def test_a_new_account_declares_by_token_and_a_repeat_changes_nothing(alice, bob, terms):
    assert error_of(Program(alice, "read").post("/me/bot")) == (403, "missing_scope")
    program = Program(alice)
    assert program.do("/me/bot")["kind"] == "declared_bot"
    sent = invitations.invite(bob, alice, terms)
    assert program.do("/me/bot")["bot"]
    declare_bot(alice)  # as read before
    assert Invitation.objects.open().get() == sent


def test_a_new_account_declares_in_settings(alice, client_for):
    client = client_for(alice)
    assert "reauthenticate" in client.post("/settings/bot/").url
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "cannot be undone" in client.get("/settings/bot/").text
    assert not is_declared(alice)
    assert "This account is a bot" in client.post("/settings/bot/", follow=True).text
    assert is_declared(alice)


def test_an_account_with_a_game_cannot_and_keeps_its_invitations(alice, bob, terms):
    new_game(alice, bob)
    invitations.invite(bob, alice, terms)
    assert error_of(Program(alice).post("/me/bot")) == (422, "account_not_new")
    assert not is_declared(alice)
    assert Invitation.objects.open().exists()


def test_an_entrant_cannot(db):
    _league, [member] = entered(1)
    assert refusal(declare_bot, member) == "account_not_new"


def test_wordif_and_bots_shut_each_other_out(alice, bob, client, client_for, travel):
    travel(at(0))
    publish(MONDAY)
    play(alice, WIN)
    assert refusal(declare_bot, alice) == "account_not_new"

    assert refusal(play, as_read_before_declaring(bob), WIN) == "people_only"
    page = client_for(bob).get("/wordif/")
    assert (page.status_code, "your account is a bot" in page.text) == (403, True)
    post(client, WIN)
    client.post(reverse("account_login"), {"login": bob.username, "password": PASSWORD})
    assert client.get("/settings/account/").status_code == 200
    assert not bob.attempts.exists()


def test_training_and_bots_shut_each_other_out(alice, bob, monkeypatch):
    monkeypatch.setattr(solving, "restock_stream", lambda language: None)
    posed = exercise()
    solving.deal(alice, "en")
    assert refusal(declare_bot, alice) == "account_not_new"

    assert refusal(solving.deal, as_read_before_declaring(bob), "en") == "people_only"
    assert refusal(solving.take_step, bob, posed.pk, Step.RIGHT) == "people_only"


def test_the_front_page_offers_a_bot_only_wordfeud(alice, robo, client_for):
    for card in ("Wordif in other languages", "Position of the day"):
        assert card in client_for(alice).get("/").text
        assert card not in client_for(robo).get("/").text
    for link in ('href="/wordif/"', 'href="/training/"', 'href="/wordif/statistics/"'):
        assert link in client_for(alice).get("/").text
        assert link not in client_for(robo).get("/").text


def test_what_was_offered_to_or_by_the_person_is_withdrawn(alice, bob, terms):
    invitations.invite(bob, alice, terms)
    invitations.invite_by_link(alice, terms)
    matching.seek(alice, terms)
    declare_bot(alice)
    assert not Invitation.objects.open().exists()


def test_a_game_that_starts_just_after_is_a_bots(alice, bob):
    assert new_game(as_read_before_declaring(alice), bob).pool == ""


def test_a_challenge_accepted_just_after_is_refused(alice, bob, terms):
    matching.seek(bob, terms)
    challenge = Invitation.objects.get()
    assert refusal(lobby.take, challenge.pk, as_read_before_declaring(alice)) == "challenge_gone"


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_declaring_as_a_game_starts_never_leaves_a_bot_in_a_rated_game(make_player, bob):
    for number in range(6):
        player = make_player(f"new{number}")
        same = Player.objects.get(pk=player.pk)
        race(partial(declare_bot, player), partial(new_game, same, bob))
        game = Game.objects.played_by(player).get()
        assert game.pool == ("" if is_declared(player) else Pool.DAILY)


def test_only_a_competition_that_admits_bots_takes_one(alice):
    league, [organiser] = entered(1)
    Membership.objects.create(group=league.group, player=alice)
    program, path = Program(as_read_before_declaring(alice)), f"/competitions/{league.pk}"
    assert refusal(entries.enter, alice, league) == "bots_not_admitted"
    assert not program.read(path)["my_part"]["can_enter"]

    organising.change(organiser, league, plan(admits_bots=True))
    assert program.do(f"{path}/enter")["my_part"]["entered"]
    assert refusal(organising.change, organiser, league, plan()) == "bots_entered"
    program.do(f"{path}/withdraw")
    organising.change(organiser, league, plan())
    assert error_of(program.post(f"{path}/enter")) == (422, "bots_not_admitted")


def test_an_organiser_admits_bots_on_the_form(client_for):
    league, [organiser] = entered(1)
    client = client_for(organiser)
    page = client.get(reverse("competitions:organise", args=[league.pk]))
    assert 'name="admits_bots"' in page.text
    assert "Bots may enter" not in client.get(league.get_absolute_url()).text
    organising.change(organiser, league, plan(admits_bots=True))
    assert "Bots may enter" in client.get(league.get_absolute_url()).text


def test_a_bot_gets_no_mail_by_default(alice, robo):
    assert choices_of(alice)["turn"].mail
    assert not any(choice.mail for choice in choices_of(robo).values())


def test_a_bot_is_on_no_leaderboard_of_people(robo, client_for):
    league, [member] = entered(1)
    Membership.objects.create(group=league.group, player=robo)
    for viewer in (member, robo):
        for game in ("wordif", "wordfeud"):
            rows = Program(viewer).read(f"/leaderboards/{game}", group=league.group_id)["items"]
            assert [row["player"]["name"] for row in rows] == [member.name]
        for name in ("leaderboard", "wordfeud_leaderboard"):
            for query in ({}, {"group": league.group_id}, {"period": "all"}):
                page = client_for(viewer).get(reverse(name), query)
                assert page.status_code == 200
                assert f'id="row-{robo.pk}"' not in page.text


def test_a_deleted_bots_games_do_not_become_a_persons(alice, robo):
    game = won_by(alice, robo)
    delete_account(robo)
    program = Program(alice)
    former = program.read(f"/games/{game.pk}")["sides"][0]["player"]
    assert (former["name"], former["kind"], former["bot"]) == ("Former player", "former_bot", True)
    assert " Former player [BOT]\n" in program.get(f"/games/{game.pk}/gcg").text
    career = career_of(alice)
    assert (career.tally.games, career.against_bot_accounts.wins) == (0, 1)
