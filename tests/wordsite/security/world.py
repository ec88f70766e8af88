"""A small site with one of everything, and a way to make a request that leaves no trace."""

from contextlib import contextmanager
from http.cookies import SimpleCookie
from types import SimpleNamespace

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.core import signing
from django.db import transaction
from django.test import Client

from games.models import Report, Watchers
from games.models.notice_kinds import NoticeKind
from games.rules.turns import Resign
from games.services import chat, invitations, notes, sharing
from players.models import Outage, SignupLink
from players.notices import push
from players.services import faces, friends, groups
from tests.competitions.playing import beat, begun, pairing_of
from tests.conftest import PASSWORD
from tests.games.lobby.challenges import challenge
from tests.games.reviewed import reviewed
from tests.games.tables import across, move, new_game, stored
from tests.players.pictures import give_photo
from tests.puzzles.abroad import DUTCH, publish_in
from tests.puzzles.curating import make_editor, schedule
from tests.puzzles.notation import ANSWER, GRID
from tests.puzzles.playing import at, befriend, day, publish
from tests.training.posing import exercise, mistake
from training.models import Try
from words.models import BlockedWord, Dictionary
from words.services import proposals

VIEWERS = ["visitor", "outsider", "alice", "bob", "editor", "superuser"]
HEADWAY = 143  # the seed that deals those letters to the first player


def build_world(make_player):
    """Alice and Bob are friends, and Alice is to move. It is noon on `day(0)`."""
    people = {name: make_player(name) for name in ("outsider", "alice", "bob", "carol")}
    people["editor"] = make_editor(make_player("editor"))
    people["superuser"] = make_player("superuser", is_staff=True, is_superuser=True)
    world = SimpleNamespace(**people, visitor=None, clients={})
    _add_games(world)
    _add_friends(world)
    _add_accounts(world)
    _add_league(world)
    _add_training(world)
    world.today = publish(day(0), day(-1))
    publish_in(DUTCH, day(0), grid=GRID, answer=ANSWER)
    world.coming = schedule(day(5))
    world.dictionary = Dictionary.objects.get(pk="en-us")
    proposals.propose(world.carol, world.dictionary, "ZZYZX", "add", "A place")
    BlockedWord.objects.create(language="en", word="DRAT")
    Outage.objects.create(began=at(-9), ended=at(-8))
    return world


def _add_games(world):
    alice, bob = world.alice, world.bob
    ended = move(move(new_game(alice, bob, seed=HEADWAY), across(7, 7, "HEAD")), Resign())
    sharing.share(ended)
    reviewed(ended)
    world.card, _bobs = map(sharing.share_card, ended.pair)
    world.ended = stored(ended)
    world.game = new_game(alice, bob, seed=HEADWAY, watchers=Watchers.LINK)
    for seat in world.game.pair:
        chat.send_message(seat, "Good luck")
        notes.save_note(seat, "Watch the corner", writer="world", edit=1, seen="")
    Report.objects.create(game=ended, reporter=alice, reported=bob)
    terms = ended.terms
    world.invitation = invitations.invite(alice, bob, terms)
    world.open_invitation = invitations.invite_by_link(world.carol, terms)
    world.challenge = challenge(alice, "24h")
    world.open_challenge = challenge(world.carol, "7d")


def _add_friends(world):
    befriend(world.alice, world.bob)
    world.friend_link = friends.link_of(world.carol)
    for name in VIEWERS[1:]:
        friends.link_of(getattr(world, name))
    world.group = groups.create_group(world.alice, "Family")
    groups.join_group(world.bob, world.group)
    world.open_group = groups.create_group(world.carol, "Club")
    subject = f"{world.carol.pk}:{NoticeKind.INVITATION}"
    world.unsubscribe = signing.Signer(salt="players.unsubscribe").sign(subject)


def _add_league(world):
    world.league, players = begun(4)
    club = world.league.group
    for player in (world.alice, world.bob):
        groups.join_group(player, club)
    groups.set_organiser(players[0], club, world.alice, True)
    beat(*players[:2])
    world.pairing = pairing_of(*players[:2])


def _add_training(world):
    world.daily, world.dealt = exercise(day(0)), exercise(is_used=True)
    Try.objects.create(player=world.alice, exercise=world.dealt, outcome="missed")
    for _ in range(20):  # Enough that dealing one begins no mining.
        exercise()
    world.mistake = mistake(world.alice, world.ended, day(0), step=9)


def _add_accounts(world):
    carol = world.carol
    give_photo(carol)
    faces.set_display_name(carol, "Carolina Åkerström de Vries")
    world.signup_link = SignupLink.objects.create(note="The club")
    address = EmailAddress.objects.create(user=carol, email="carol@example.com")
    world.confirmation = EmailConfirmationHMAC(address).key
    world.reset = [user_pk_to_url_str(carol), default_token_generator.make_token(carol)]
    world.passkey = Authenticator.objects.create(user=carol, type="webauthn", data={"name": "Key"})
    SocialAccount.objects.create(user=carol, provider="google", uid="1")
    world.token = world.alice.tokens.create(name="Statistics", scope="read", digest="0")
    push.public_key()


def client_of(world, viewer):
    """A client that holds the viewer's session, and no cookie from an earlier request."""
    if viewer not in world.clients:
        client = Client(raise_request_exception=False)
        if player := getattr(world, viewer):
            client.force_login(player)
            client.get("/privacy/")  # The first page of a day renews the session.
            client.post("/accounts/reauthenticate/", {"password": PASSWORD})
        world.clients[viewer] = client, {name: c.value for name, c in client.cookies.items()}
    client, cookies = world.clients[viewer]
    client.cookies = SimpleCookie(cookies)
    return client


@contextmanager
def undone():
    """Whatever the block does to the database is rolled back."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
