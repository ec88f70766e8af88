"""A finished game in GCG, the text format that crossword-game programs exchange.

What GCG has no line for goes in #note lines, which other readers keep as comments and
games/check_bag.py verifies.
"""

import re
from collections.abc import Iterable, Iterator

from games.models import Game, Move, Seat
from games.queries.history import Replayed, first_state, replay
from games.rules.bag import seed_hash
from games.rules.board import SIZE, runs_formed


def write_gcg(game: Game) -> str:
    nicks = _nicks(game)
    lines = [
        "#character-encoding UTF-8",
        *(
            f"#player{n + 1} {nick} {_one_line(game.pair[n].player.marked_name)}"
            for n, nick in enumerate(nicks)
        ),
        f"#title Wordfeud, {game.started_at:%Y-%m-%d}",
        f"#lexicon {game.edition.dictionary_id}",
    ]
    for step in replay(game):
        lines += _move(step, nicks[step.move.seat])
    lines += _settlement(game, nicks)
    lines += (f"#note {note}" for note in _notes(game, nicks))
    return "\n".join(lines) + "\n"


def _nicks(game: Game) -> list[str]:
    first, second = (re.sub(r"[^\w.-]+", "_", seat.player.name) for seat in game.pair)
    # Two deleted accounts have the same name.
    return [first, second] if first != second else [f"{first}_1", f"{second}_2"]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _tiles(letters: Iterable[str]) -> str:
    return "".join(f"[{letter}]" if len(letter) > 1 else letter for letter in letters)


def _move(step: Replayed, nick: str) -> Iterator[str]:
    move, before = step.move, step.before
    if move.kind == Move.Kind.PLAY:
        action = _play(step)
    elif move.kind == Move.Kind.SWAP:
        action = f"-{_tiles(move.tiles)}"
    elif move.kind == Move.Kind.PASS:
        action = "-"
    else:
        return
    rack, total = _tiles(sorted(before.racks[move.seat])), before.scores[move.seat] + move.points
    yield f">{nick}: {rack} {action} +{move.points} {total}"
    if step.turn.drawn:
        yield f"#note drew {_tiles(step.turn.drawn)}"


def _play(step: Replayed) -> str:
    """The row comes first for a word across, and a dot is a tile that was already there."""
    board = step.before.board
    run = runs_formed(board, step.move.placements)[0]
    start = run[0].square
    across = run[1].square.row == start.row
    position = start.name[1:] + start.name[0] if across else start.name
    return f"{position} {_tiles('.' if square in board else str(tile) for square, tile in run)}"


def _settlement(game: Game, nicks: list[str]) -> Iterator[str]:
    for seat in sorted(game.pair, key=lambda seat: -seat.adjustment):
        start, own = f">{nicks[seat.number]}:", _tiles(sorted(seat.rack))
        if seat.adjustment > 0:
            yield f"{start} ({_tiles(sorted(seat.other.rack))}) +{seat.adjustment} {seat.score}"
        elif seat.adjustment < 0:
            yield f"{start} {own} ({own}) {seat.adjustment} {seat.score}"


def _notes(game: Game, nicks: list[str]) -> Iterator[str]:
    seed = bytes(game.seed)
    yield f"ending {game.ending}"
    if game.winner is not None:
        yield f"winner {nicks[game.winner]}"
    else:
        yield "draw" if game.pair[0].result == Seat.Result.DRAWN else "no-winner"
    yield "board " + "/".join(game.layout[at : at + SIZE] for at in range(0, SIZE * SIZE, SIZE))
    yield f"tile-set {game.language}"
    yield f"draw-version {game.draw_version}"
    yield f"seed-hash {seed_hash(seed)}"
    yield f"seed {seed.hex()}"
    for number, rack in enumerate(first_state(game).racks, start=1):
        yield f"dealt{number} {_tiles(rack)}"
    for number, seat in enumerate(game.pair, start=1):
        yield f"left{number} {_tiles(sorted(seat.rack)) or '-'}"
