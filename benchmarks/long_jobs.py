"""The part of the locks benchmark that runs in the site's Django shell."""

from copy import copy
from datetime import timedelta
from itertools import islice, product
from pathlib import Path
from string import ascii_uppercase

from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from games.models import Game, Seat
from games.rules.turns import Ending
from games.services.starting import start_game
from players.models import Notice, Player
from players.notices import delivery
from puzzles.curation.importing import import_puzzles
from puzzles.models import Puzzle
from puzzles.rules.languages import ENGLISH
from puzzles.services import publishing
from words.models import BlockedWord, Proposal
from words.queries.editions import current_edition, graph_of
from words.services import proposals
from wordsite import tasks

_GAMES, _OLD_ROWS, _WORDS = 10_000, 100_000, 2_000


def populate() -> None:
    long_ago = timezone.now() - timedelta(days=400)
    people = Player.objects.bulk_create(Player(username=f"player{n}") for n in range(2_000))
    game = start_game(people[0], people[1], current_edition("en-us"))
    games, seats = [], []
    for number in range(1, _GAMES + 1):
        games.append(overdue := copy(game))
        overdue.pk, overdue.deadline = game.pk + number, long_ago
        for seat in map(copy, game.pair):
            seat.pk, seat.game = None, overdue
            seat.player = people[(2 * number + seat.number) % len(people)]
            seats.append(seat)
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seats)
    Session.objects.bulk_create(
        Session(session_key=f"old{n}", expire_date=long_ago) for n in range(_OLD_ROWS)
    )
    Notice.objects.bulk_create(
        Notice(player=people[0], kind="streak", key=str(n), created_at=long_ago)
        for n in range(_OLD_ROWS)
    )
    Proposal.objects.bulk_create(
        Proposal(dictionary_id="en-intl", word="ZQ" + "".join(end), kind="add", player=people[0])
        for end in islice(product(ascii_uppercase, repeat=4), _WORDS)
    )


def block_a_word() -> None:
    BlockedWord.objects.create(word=Puzzle.objects.of(ENGLISH).latest("date").answer)
    publishing.sweep()


def import_rows(count: int, answer: str) -> None:
    days = (timezone.now().date() + timedelta(5 + n) for n in range(count))
    text = "\n".join(f"{day},{answer},ACEFGHIKLNORSTYZ" for day in days)
    import_puzzles(ENGLISH, text.encode(), None, replace=True)


def accept_words() -> None:
    ids = Proposal.objects.values_list("pk", flat=True)
    assert proposals.decide(ids, Player.objects.earliest("pk"), accept=True) == _WORDS


def load_dictionary() -> None:
    words = graph_of(current_edition("en-us").pk)
    Path("words.txt").write_text("\n".join(map("".join, words)))
    call_command("load_dictionary", "en-intl", "words.txt", tiles="en")


def resign() -> None:
    tasks.sweep()
    assert Game.objects.filter(ending=Ending.TIMED_OUT).count() == _GAMES


def forget() -> None:
    tasks.clear_sessions()
    delivery.forget_old()
