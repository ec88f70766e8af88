"""The other rack, the bag, the seed and the hidden word reach nobody early, staff included."""

import logging
from contextlib import contextmanager
from functools import partial

import pytest
from django.contrib import admin
from django.urls import reverse

from games.display import private
from games.models import Game
from games.rules.turns import Pass, Swap
from games.services.chat import send_message
from players.models import Notice, Player
from players.notices.choices import choose
from players.notices.wording import kinds
from puzzles.display.screen import build_screen
from puzzles.views import play as wordif_views
from tests.games.tables import best_action, move, new_game, play_out, stored
from tests.players.notices.conftest import push_service  # noqa: F401
from tests.puzzles.notation import ANSWER, GRID, SMALL_WIN, steps
from tests.puzzles.playing import day, play, url_of
from tests.training.posing import NO_WORD, RIGHT
from tests.wordsite.security.access import access_table
from tests.wordsite.security.spying import SEED, Leak, Spy, other_answer, other_tiles
from tests.wordsite.security.tour import tour
from tests.wordsite.security.world import undone
from training.models import Exercise, Mistake
from wordsite.admin import site

pytestmark = pytest.mark.one_database

SECRET_COLUMNS = {"bag", "rack", "tiles", "answer"}


@pytest.fixture
def spy_on(world, push_service, caplog):  # noqa: F811
    caplog.set_level(logging.INFO, "wordsite.requests")
    caplog.set_level(logging.INFO, "django")
    caplog.set_level(logging.DEBUG)
    Notice.objects.all().delete()

    def make(viewer):
        if player := getattr(world, viewer):
            choose(player, push=kinds(), mail=kinds())
            push_service.subscribe(player, viewer)
        return Spy(world, viewer, push_service, caplog)

    return make


@pytest.fixture
def game(world):
    world.game.delete()
    world.game = new_game(world.alice, world.bob, seed=int.from_bytes(SEED), check_words=True)
    send_message(world.game.pair[1], "Good luck")
    return world.game


def request_for(game, action):
    name, tiles = "pass", ""
    if isinstance(action, Swap):
        name, tiles = "swap", action.tiles
    elif not isinstance(action, Pass):
        squares = ((chr(65 + p.square.column), p.square.row + 1, p.tile) for p in action.placements)
        name, tiles = "play", " ".join("{}{}={}".format(*square) for square in squares)
    return reverse(f"games:{name}", args=[game.pk]), {"step": game.step, "tiles": tiles}


def watch_a_turn(game, spy):
    """The player hears of their turn, looks at the game and, unless that would end it, moves."""
    rack = game.seat_of(spy.player).rack
    action = Swap(tuple(rack[:3])) if game.step in (2, 3) else best_action(game)
    url, form = request_for(game, action)
    with undone():
        is_last = move(game, action).is_over
    in_turns = [
        partial(spy.get, game.get_absolute_url()),
        partial(spy.post, reverse("games:draft", args=[game.pk]), form),
        partial(spy.post, url, form | {"step": 999}),
    ]
    looks = [
        spy.notices,
        partial(spy.get, f"{game.get_absolute_url()}changes/?step={max(game.step - 1, 0)}"),
        in_turns[game.step % 3],
    ]
    if not is_last:
        looks.append(partial(spy.post, url, form))
    seen = spy.compare(other_tiles(game, spy.player), *looks)
    if is_last:
        spy.post(url, form)
    assert stored(game).step == game.step + 1
    return seen


def test_nothing_in_a_whole_wordfeud_game_depends_on_its_secrets(game, spy_on):
    spies = [spy_on("alice"), spy_on("bob")]
    notices = []
    while not game.is_over:
        notices.append(watch_a_turn(game, spies[game.to_move])[0])
        game = stored(game)
    assert not game.bag
    assert "/unsubscribe/" in notices[-1]
    assert "'title'" in notices[-1]
    assert SEED.hex() in spies[0].get(reverse("games:bag", args=[game.pk]))


def watch_an_attempt(spy, line):
    """Up to the last step, which makes the answer known."""
    url, typed = url_of(day(0)) + "?guest", set()
    for number, step in enumerate(steps(line)):
        form = {"number": number, "grid": GRID, "do": step.do.value, "text": step.text}
        if number == len(steps(line)) - 1:
            return spy.post(url, form)
        typed |= set(step.text)
        unknown = [letter for letter in ANSWER if letter not in typed]
        others = dict(zip(unknown, [*unknown[1:], "I"], strict=False))
        answer = "".join(others.get(letter, letter) for letter in ANSWER)
        looks = [partial(spy.post, url, form), partial(spy.get, url), partial(spy.get, "/")]
        seen = spy.compare(other_answer(answer), *looks)
        assert seen[0].startswith("200")
        assert not any(ANSWER in text for text in seen)
    return None


@pytest.mark.parametrize(
    ("viewer", "line"), [("visitor", SMALL_WIN), ("alice", "LAZY FAKE play_on AN +N reveal")]
)
def test_nothing_in_a_wordif_attempt_depends_on_letters_not_yet_tried(world, spy_on, viewer, line):
    spy = spy_on(viewer)
    if viewer == "visitor":  # A guest's first step makes their session, even if it is refused.
        spy.client.post(url_of(day(0)) + "?guest", {"number": 0, "grid": GRID, "do": "word"})
        world.clients[viewer] = spy.client, {"sessionid": spy.client.cookies["sessionid"].value}
    assert ANSWER in watch_an_attempt(spy, line)


def secret_lookups(model, path=(), passed=()):
    """Each way from `model` to a secret column through at most two relations."""
    for field in model._meta.get_fields():
        if field.name in SECRET_COLUMNS:
            yield "__".join([*path, field.name])
        elif field.related_model and len(path) < 2 and field.related_model not in passed:
            yield from secret_lookups(field.related_model, (*path, field.name), (*passed, model))


def questions_for_the_admin(game):
    """Filters, searches and orderings whose results would tell of the secrets."""
    values = {"bag": game.bag[0], "rack": game.pair[1].rack[0], "answer": ANSWER}
    values["tiles"] = game.moves.get(kind="swap").tiles[0]
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for lookup in secret_lookups(model):
            column = lookup.split("__")[-1]
            yield f"{url}?{lookup}{'' if column == 'answer' else '__0'}={values[column]}"
        if model._meta.app_label in ("games", "puzzles"):
            yield f"{url}?q={ANSWER}&o=-3.2&_facets"
            yield f"{url}?q={game.bag[0]}&_to_field=bag&_popup=1"


@pytest.fixture
def midway(world, game, spy_on):
    """Alice, now a superuser, is midway in both games; Bob has swapped, and won today's Wordif."""
    Player.objects.filter(pk=world.alice.pk).update(is_staff=True, is_superuser=True)
    play_out(game, turns=3)
    game = move(game, Swap(tuple(stored(game).pair[1].rack[:2])))
    play(world.alice, "AN +N")
    play(world.bob, SMALL_WIN)

    @contextmanager
    def other_secrets():
        with other_tiles(game, world.alice), other_answer("NOISE"):
            yield

    return stored(game), spy_on("alice"), other_secrets()


def test_no_page_export_or_admin_question_depends_on_the_secrets(world, midway):
    game, spy, other_secrets = midway
    table = access_table()
    # allauth's pages know nothing of games, and some hold a fresh random challenge.
    stops = [s for s in tour(world) if table[s.name][0] and not s.route.startswith("accounts/")]
    urls = [stop.url for stop in stops]
    urls += [f"/admin/games/game/{game.pk}/{page}/" for page in ("change", "history", "delete")]
    urls += [f"/admin/puzzles/puzzle/{world.today.pk}/{page}/" for page in ("change", "test-play")]
    urls += [f"/wordfeud/{game.pk}/{page}" for page in ("replay/", "review/", "game.gcg")]
    urls += ["/players/bob/", "/players/alice/", f"/leaderboard/?group={world.group.pk}"]
    looks = [partial(spy.get, url) for url in urls]
    looks += [partial(spy.get, u, HTTP_HX_REQUEST="true") for u in questions_for_the_admin(game)]
    looks.append(partial(spy.post, reverse("admin:puzzles_puzzle_export"), {}))
    spy.compare(other_secrets, *looks)


def test_a_planted_leak_of_the_other_rack_is_found(game, spy_on, monkeypatch):
    """The tracker of unseen tiles leaves out the opponent's: no search for the rack finds that."""
    unseen = private.unseen_tiles

    def leaky(tile_set, board, rack):
        return unseen(tile_set, board, [*rack, *Game.objects.get(pk=game.pk).pair[1].rack])

    monkeypatch.setattr(private, "unseen_tiles", leaky)
    with pytest.raises(Leak):
        watch_a_turn(game, spy_on("alice"))


def test_a_planted_leak_of_a_hidden_letter_to_the_log_is_found(spy_on, monkeypatch):
    def leaky(state, *arguments, **options):
        logging.getLogger("puzzles").debug("Ends in %s", state.answer[-1])
        return build_screen(state, *arguments, **options)

    monkeypatch.setattr(wordif_views, "build_screen", leaky)
    with pytest.raises(Leak):
        watch_an_attempt(spy_on("alice"), SMALL_WIN)


def test_the_admins_stock_filters_would_tell_of_the_bag(midway, monkeypatch):
    game, spy, other_secrets = midway
    monkeypatch.setattr(site, "_check_list_request", lambda request, pages: None)
    urls = [url for url in questions_for_the_admin(game) if url.startswith("/admin/games/game/")]
    with pytest.raises(Leak):
        spy.compare(other_secrets, *(partial(spy.get, url) for url in urls))


@contextmanager
def other_best_play():
    for model in (Exercise, Mistake):
        model.objects.update(answers=["G8=f"], points=2)
    Exercise.objects.update(words=" AT FAT ")
    yield


@pytest.mark.parametrize("viewer", ["visitor", "alice"])
def test_nothing_before_a_first_play_depends_on_a_positions_answer(world, spy_on, viewer):
    spy, daily = spy_on(viewer), world.daily.get_absolute_url()
    urls, addresses = ["/", "/training/", "/training/daily/en/"], [daily]
    if spy.player:
        addresses += [world.dealt.get_absolute_url(), world.mistake.get_absolute_url()]
        urls += ["/training/mistakes/", reverse("download_data")]
    looks = [partial(spy.get, url) for url in urls + addresses]
    for address in addresses:
        looks.append(partial(spy.post, f"{address}draft/", {"tiles": RIGHT}))
        looks.append(partial(spy.post, address, {"tiles": NO_WORD}))
    assert {text[:3] for text in spy.compare(other_best_play(), *looks)} == {"200", "422"}
    with pytest.raises(Leak):
        spy.compare(other_best_play(), partial(spy.post, daily, {"show": 1}))
