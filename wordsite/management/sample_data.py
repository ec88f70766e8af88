"""Sample players, games, competitions and puzzles, made by the same services as real ones."""

import secrets
from datetime import UTC, date, datetime, time, timedelta
from itertools import combinations, count
from random import Random

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from core.batches import paced
from games.engine.moves import best_plays
from games.engine.position import Position
from games.engine.vocabulary import known_words
from games.models import Game, Terms
from games.rules.layouts import STANDARD, random_layout
from games.rules.turns import Pass, Play
from games.services.chat import send_message
from games.services.invitations import invite
from games.services.starting import start_game
from games.services.turns import act
from players.models import Player
from players.services import friends, groups
from puzzles.models import Attempt, AttemptStep, Puzzle
from puzzles.queries.lexicons import lexicon_for
from puzzles.rules.attempt import replay
from puzzles.rules.languages import LANGUAGES, Language
from puzzles.rules.solver import solve
from puzzles.rules.vocabulary import Vocabulary
from puzzles.services import publishing
from puzzles.services.records import refresh_record
from puzzles.services.tallies import recount
from training.rules.familiar import familiar_words
from training.rules.mining import words_formed
from words.lexicon.alphabets import ALPHABETS
from words.queries.editions import current_edition, graph_of
from wordsite.management.sample_competitions import add_competitions

_NAMES = ("heron", "otter", "wren", "badger")
_PAST_DAYS = 10


def add_demo() -> list[tuple[Player, str]]:
    """The new players with their passwords. The last of them is staff."""
    random = Random(0)
    logins = _add_players()
    players = [player for player, _password in logins]
    _add_games(players, random)
    add_competitions(players, lambda game, turns: _play(game, turns, random))
    for language in LANGUAGES.values():
        _add_puzzles(language, players, random)
    return logins


def _add_players() -> list[tuple[Player, str]]:
    names = next(
        names
        for number in count(1)
        if (names := [f"{name}{number if number > 1 else ''}" for name in _NAMES])
        and not any(Player.objects.filter(username__iexact=name).exists() for name in names)
    )
    logins = []
    for name in names:
        password, staff = secrets.token_hex(6), name == names[-1]
        player = Player.objects.create_user(
            name, f"{name}@demo.invalid", password, is_staff=staff, is_superuser=staff
        )
        logins.append((player, password))
    group = groups.create_group(logins[0][0], "Riverbank")
    for player, _password in logins[1:]:
        groups.join_group(player, group)
    for (one, _), (other, _) in combinations(logins, 2):
        friends.send_request(one, other)
        friends.accept_request(other, one)
    return logins


def _add_games(players: list[Player], random: Random) -> None:
    heron, otter, wren, badger = players
    us, international = current_edition("en-us"), current_edition("en-intl")
    games = [
        _play(start_game(first, second, edition, layout=layout), turns, random)
        for first, second, edition, layout, turns in [
            (heron, otter, us, STANDARD, 10),
            (wren, heron, international, random_layout(random), 19),
            (heron, badger, us, STANDARD, 3),
            (otter, wren, us, STANDARD, 0),
            (otter, heron, international, STANDARD, 100),
            (badger, wren, us, STANDARD, 100),
        ]
    ]
    _move_back_a_day(games[4])  # Once it is reviewed, heron's worst miss in it is due at once.
    send_message(games[0].pair[1], "Good luck!")
    invite(badger, heron, Terms(international.dictionary, random_board=True))


def _move_back_a_day(game: Game) -> None:
    day, times = timedelta(days=1), ("started_at", "moved_at", "ended_at")
    Game.objects.filter(pk=game.pk).update(**{name: F(name) - day for name in times})
    game.moves.update(made_at=F("made_at") - day)


def _play(game: Game, turns: int, random: Random) -> Game:
    everyday = known_words(graph_of(game.edition_id), 35)
    familiar = familiar_words(ALPHABETS[game.language])
    for _turn in paced(range(turns)):
        if game.is_over:
            break
        position = Position.to_move(game.state())
        best = best_plays(position, everyday, limit=50)
        fit = [
            it for it in best if familiar.issuperset(words_formed(position.board, it.placements))
        ]
        plays = (fit or best)[:5]
        action = Play(random.choice(plays).placements) if plays else Pass()
        game = act(game.pk, game.pair[game.to_move].player, action, game.step)
    return game


def _add_puzzles(language: Language, players: list[Player], random: Random) -> None:
    now = timezone.now()
    # Dates that are still today somewhere are left for real play.
    todays = publishing.coming_days(0, now)
    past = [todays[0] - timedelta(days) for days in range(1, _PAST_DAYS + 1)]
    had = list(Puzzle.objects.values_list("pk", flat=True))
    publishing.fill_gaps(language, past + todays)
    for puzzle in Puzzle.objects.of(language).playable().filter(date__in=past):
        if puzzle.pk not in had:
            puzzle.published_at = _morning_of(puzzle.start.date) - timedelta(days=2)
            puzzle.save(update_fields=["published_at"])
        words = sorted(lexicon_for(puzzle).common.words)
        for player in players:
            if random.random() < 0.85:
                _add_attempt(
                    player, puzzle, Vocabulary(language, random.sample(words, len(words) // 12))
                )
    for player in players:
        refresh_record(language, player.pk)
    recount(language)


def _add_attempt(player: Player, puzzle: Puzzle, known: Vocabulary) -> None:
    """Stored directly, since the services would take a past date for archive play."""
    if not (solution := solve(puzzle.start, known)):
        return
    began = _morning_of(puzzle.start.date)
    attempt = Attempt(
        puzzle=puzzle,
        language=puzzle.language,
        date=puzzle.start.date,
        player=player,
        counts=True,
        started_at=began,
        expires_at=began + timedelta(days=1),
        step_count=len(solution.steps),
    )
    attempt.state = replay(puzzle.start, solution.steps)
    with transaction.atomic():
        attempt.save()
        AttemptStep.objects.bulk_create(
            AttemptStep(attempt=attempt, number=number, do=step.do.value, text=step.text, at=began)
            for number, step in enumerate(solution.steps)
        )


def _morning_of(day: date) -> datetime:
    return datetime.combine(day, time(8), UTC)
