"""Writes this release's backup: `.venv/bin/python -m tests.releases.make_backup NAME`."""

import os
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

import django
from django.apps import apps
from django.core.management import call_command

PASSWORD = "seven tiles at once"
_OUR_APPS = ("competitions", "games", "puzzles", "players", "training", "words")


def _fill():
    """The demo, and a row in each table that it leaves empty."""
    from allauth.account.models import EmailAddress
    from django.utils import timezone

    from competitions.models import Pairing
    from competitions.services.corrections import correct
    from games.engine.levels import Level
    from games.models import Terms
    from games.rules.turns import Pass, Resign, Swap
    from games.services import bots, notes, reports, sharing
    from players.models import Outage, Player, PushDevice, PushOffer, SignupLink
    from players.models.friends import Newcomer
    from players.notices import choices, push
    from players.services import blocks, friends, outages, presence, renaming, vacations
    from players.services.time_zones import change_time_zone
    from puzzles.models import AnswerSighting, Puzzle
    from tests.games.reviewed import missed_bingo_game, reviewed
    from tests.games.tables import move, new_game, play_out
    from tests.players.pictures import give_photo
    from tests.training.posing import exercise, mistake
    from training.models import Solver, Try
    from words.lexicon.alphabets import ALPHABETS
    from words.lexicon.graph import WordGraph
    from words.models import BlockedWord, Dictionary, Edition, WordList
    from words.queries import editions
    from words.services import proposals, revising
    from wordsite.management.sample_data import add_demo
    from wordsite.personal_data.deletion import delete_account

    now = timezone.now()
    heron, otter, wren, badger = (player for player, _password in add_demo())
    stoat, vole = (Player.objects.create_user(name) for name in ("stoat", "vole"))
    heron.set_password(PASSWORD)
    heron.save()
    EmailAddress.objects.create(user=heron, email=heron.email, verified=True, primary=True)
    change_time_zone(heron, "Europe/Amsterdam")
    change_time_zone(heron, "Pacific/Auckland")
    give_photo(heron)
    reports.report_profile(otter, heron, "Not a heron")
    friends.link_of(heron)
    friends.send_request(stoat, heron)
    renaming.rename(stoat, "ermine")
    blocks.block(wren, stoat)
    choices.choose(heron, push=[], mail=[])
    push.public_key()
    heron.tokens.create(name="Statistics", scope="read", digest="0" * 64)
    PushOffer.objects.create(player=heron)
    PushDevice.objects.create(player=heron, endpoint="https://push.invalid/1")
    SignupLink.objects.create(note="The club")
    Newcomer.objects.create(player=stoat, token="gone")
    presence.note_present([("lobby", otter.pk)])
    vacations.book(otter, now.date() + timedelta(5), now.date() + timedelta(7))
    Outage.objects.create(began=now - timedelta(hours=1), ended=now)
    outages.note_site_is_up(now)

    correct(heron, Pairing.objects.latest("pk"), "Agreed at the board", (60, 60))

    ended = missed_bingo_game(heron, otter)
    reviewed(ended)
    sharing.share(ended)
    sharing.share_card(ended.pair[0])
    mistake(heron, ended, now.date(), step=9)
    Try.objects.create(player=heron, exercise=exercise(is_used=True))
    Solver.objects.create(player=heron, language="en")
    notes.save_note(ended.pair[0], "Look for bingos", writer="backup", edit=1, seen="")
    reports.report_opponent(ended.pair[0], "Rude")
    swapped = new_game(heron, vole)
    play_out(move(swapped, Swap(tuple(swapped.pair[0].rack[:3]))), turns=2)
    delete_account(vole)
    bots.start_bot_game(heron, Level(1), Terms(editions.current_edition("en-us").dictionary))
    AnswerSighting.objects.create(puzzle=Puzzle.objects.latest("date"), player=badger, at=now)

    revising.install_list("fi", WordGraph.build(ALPHABETS["fi"], ["sää", "yö"]))
    move(move(new_game(heron, wren, "fi"), Pass()), Resign())
    suggested = proposals.propose(otter, Dictionary.objects.get(pk="en-us"), "ZZYZX", "add")
    proposals.decide([suggested.pk], badger, accept=True)
    BlockedWord.objects.create(language="en", word="DRAT")

    # Lists that nothing here uses would be most of the file.
    unused = Dictionary.objects.exclude(pk__in=["en-us", "en-intl", "fi", "nl", "sv"])
    unused.update(current=None)
    Edition.objects.filter(dictionary__in=unused).delete()
    unused.delete()
    WordList.objects.exclude(pk__in=Edition.objects.values("word_list")).delete()


def _make(path):
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "wordsite.settings",
            "WORDSITE_DATA": folder,
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        django.setup()
        call_command("migrate", verbosity=0)
        _fill()
        models = [model for app in _OUR_APPS for model in apps.get_app_config(app).get_models()]
        if empty := [model._meta.label for model in models if not model.objects.exists()]:
            sys.exit(f"Give these a row first: {', '.join(empty)}")
        call_command("backup", str(path))


if __name__ == "__main__":
    _make(Path(__file__).with_name(f"{sys.argv[1]}.backup"))
