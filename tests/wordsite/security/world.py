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

from games.models import Report
from games.models.invitation import Terms
from games.rules.turns import Resign
from games.services import chat, invitations, sharing
from players import friends, groups
from players.models import Notice, Outage, SignupLink
from players.notices import push
from tests.conftest import PASSWORD
from tests.games.reviewed import reviewed
from tests.games.tables import across, move, new_game, stored
from tests.puzzles.curating import make_editor, schedule
from tests.puzzles.playing import at, befriend, day, publish
from words import proposals
from words.models import BlockedWord, Dictionary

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
    world.today = publish(day(0), day(-1))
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
    world.ended = stored(ended)
    world.game = new_game(alice, bob, seed=HEADWAY)
    for seat in world.game.pair:
        chat.send_message(seat, "Good luck")
    Report.objects.create(game=ended, reporter=alice, reported=bob)
    terms = Terms.of(ended)
    world.invitation = invitations.invite(alice, bob, terms)
    world.open_invitation = invitations.invite_by_link(world.carol, terms)


def _add_friends(world):
    befriend(world.alice, world.bob)
    world.friend_link = friends.link_of(world.carol)
    for name in VIEWERS[1:]:
        friends.link_of(getattr(world, name))
    world.group = groups.create_group(world.alice, "Family")
    groups.join_group(world.bob, world.group)
    world.open_group = groups.create_group(world.carol, "Club")
    subject = f"{world.carol.pk}:{Notice.Kind.INVITATION}"
    world.unsubscribe = signing.Signer(salt="players.unsubscribe").sign(subject)


def _add_accounts(world):
    carol = world.carol
    world.signup_link = SignupLink.objects.create(note="The club")
    address = EmailAddress.objects.create(user=carol, email="carol@example.com")
    world.confirmation = EmailConfirmationHMAC(address).key
    world.reset = [user_pk_to_url_str(carol), default_token_generator.make_token(carol)]
    world.passkey = Authenticator.objects.create(user=carol, type="webauthn", data={"name": "Key"})
    SocialAccount.objects.create(user=carol, provider="google", uid="1")
    push.public_key()


def client_of(world, viewer):
    """A client that holds the viewer's session, and no cookie from an earlier request."""
    if viewer not in world.clients:
        client = Client(raise_request_exception=False)
        if player := getattr(world, viewer):
            client.force_login(player)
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
