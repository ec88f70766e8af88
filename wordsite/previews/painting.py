"""Draws a scene as a PNG, in the dark theme's colours, whose tiles stand out best when small."""

import math
import re
from functools import cache
from io import BytesIO
from pathlib import Path

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont

from games.rules.board import CENTRE, SIZE, SQUARES
from games.rules.layouts import Bonus
from wordsite.previews.scenes import (
    HEIGHT,
    WIDTH,
    Crossword,
    FinalBoard,
    ReviewCard,
    Scene,
    WordifCard,
)

_FONT = Path(__file__).with_name("font") / "Nunito-ExtraBold.woff"
_SCALE = 2  # Pillow does not smooth shapes, so they are drawn large and then reduced.
_TOKEN = re.compile(r"--([\w-]+):(?:[^;]*--dark,)?\s*(#[0-9a-f]{3,6})\b")


def paint(scene: Scene) -> bytes:
    match scene:
        case FinalBoard():
            return _final_board(scene).as_png()
        case Crossword():
            return _crossword(scene).as_png()
        case WordifCard():
            return _wordif_card(scene).as_png()
        case ReviewCard():
            return _review_card(scene).as_png()


class _Canvas:
    """Takes places in the finished picture's pixels, and colours by their tokens' names."""

    def __init__(self, background: str) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, HEIGHT * _SCALE), _colours()[background])
        self._pen = ImageDraw.Draw(self._image)

    def box(self, x: float, y: float, size: tuple[float, float], radius: float, fill: str) -> None:
        corners = [round(at * _SCALE) for at in (x, y, x + size[0], y + size[1])]
        self._pen.rounded_rectangle(corners, round(radius * _SCALE), _colours()[fill])

    def text(self, x: float, y: float, text: str, size: float, ink: str, anchor: str = "m") -> None:
        """`y` is the middle of a capital. The `anchor` is "l", "m" for the middle, or "r"."""
        place = (x * _SCALE, (y + size * 0.353) * _SCALE)
        self._pen.text(place, text, _colours()[ink], _font(round(size * _SCALE)), f"{anchor}s")

    def star(self, x: float, y: float, radius: float, fill: str) -> None:
        spokes = [(radius * (0.45 if n % 2 else 1), n * math.pi / 5) for n in range(10)]
        points = [(x + length * math.sin(a), y - length * math.cos(a)) for length, a in spokes]
        self._pen.polygon([(px * _SCALE, py * _SCALE) for px, py in points], _colours()[fill])

    def as_png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_SCALE).save(file, "PNG")
        return file.getvalue()


def _final_board(scene: FinalBoard) -> _Canvas:
    """The board is in the middle, which is all that apps with square pictures keep."""
    canvas, pitch, margin = _Canvas("centre"), 40, 5
    side = pitch * SIZE + 2 * margin
    canvas.box((WIDTH - side) / 2, (HEIGHT - side) / 2, (side, side), 10, "felt")
    _board(canvas, scene, pitch)
    beside = (WIDTH - side) / 4
    for seat, (x, score) in enumerate(zip((beside, WIDTH - beside), scene.scores, strict=True)):
        won = seat == scene.winner
        canvas.text(x, HEIGHT / 2, str(score), 104, "gold" if won else "centre-ink")
        if won:
            canvas.star(x, HEIGHT / 2 - 92, 30, "gold")
    return canvas


def _crossword(scene: Crossword) -> _Canvas:
    canvas = _Canvas("felt")
    _board(canvas, scene, 110)
    return canvas


def _board(canvas: _Canvas, scene: FinalBoard | Crossword, pitch: int) -> None:
    """With its centre in the picture's, and cut off where it does not fit."""
    taken = {square: (letter, value) for square, letter, value in scene.tiles}
    size = pitch * 0.94
    for square in SQUARES:
        x = WIDTH / 2 + (square.column - CENTRE.column) * pitch - size / 2
        y = HEIGHT / 2 + (square.row - CENTRE.row) * pitch - size / 2
        bonus = Bonus(scene.layout[square.number])
        if square in taken:
            _tile(canvas, x, y, size, *taken[square])
        elif square == CENTRE:
            canvas.box(x, y, (size, size), size / 8, "centre")
            canvas.star(x + size / 2, y + size / 2, size / 3, "centre-ink")
        else:
            fill = "square" if bonus == Bonus.NONE else bonus.name.lower()
            canvas.box(x, y, (size, size), size / 8, fill)


def _wordif_card(scene: WordifCard) -> _Canvas:
    canvas, pitch, size = _Canvas("centre"), 164, 150
    left = (WIDTH - 5 * pitch - size) / 2
    for place, letter in enumerate("WORDIF"):
        _tile(canvas, left + place * pitch, 170, size, letter, 0, gold=place >= 4)
    canvas.text(WIDTH / 2, 430, scene.language, 72, "centre-ink")
    return canvas


def _review_card(scene: ReviewCard) -> _Canvas:
    canvas, middle, reach = _Canvas("centre"), 838, 160
    canvas.text(WIDTH / 2, 84, scene.verdict, 54, "centre-ink")
    canvas.box(40, 160, (380, 430), 24, "page")
    canvas.box(440, 160, (720, 430), 24, "page")
    for side, (x, ink) in enumerate(((138, "gold"), (316, "ink"))):
        canvas.text(x, 222, scene.sides[side], 26, "ink-soft")
        canvas.text(x, 296, str(scene.scores[side]), 70, ink)
        canvas.text(x, 450, scene.losses[side], 56, ink)
    canvas.box(80, 374, (300, 2), 0, "line")
    canvas.text(230, 520, scene.caption, 26, "ink-soft")
    canvas.box(480, 474, (640, 2), 0, "line")
    for y, part in zip((228, 320, 412, 530), scene.parts, strict=True):
        ink, length = "danger" if part.points < 0 else "accent", reach * part.length / 100
        canvas.text(480, y, part.name, 42, "ink", "l")
        canvas.box(middle - (length if part.points < 0 else 0), y - 22, (length, 44), 0, ink)
        canvas.box(middle - 1, y - 32, (2, 64), 0, "line-strong")
        canvas.text(1128, y, part.signed, 48, ink, "r")
    return canvas


def _tile(
    canvas: _Canvas, x: float, y: float, size: float, letter: str, value: int, gold: bool = False
) -> None:
    face, side = ("gold", "gold-side") if gold else ("tile", "tile-edge")
    rim = max(1, size / 60)
    canvas.box(x, y, (size, size), size / 7, side)
    canvas.box(x + rim, y + rim, (size - 2 * rim, size * 0.95 - 2 * rim), size / 8, face)
    across, down = (0.45, 0.53) if value else (0.5, 0.49)
    height = size * (0.62 if len(letter) == 1 else 0.48)
    canvas.text(x + size * across, y + size * down, letter, height, "tile-ink")
    if value:
        canvas.text(x + size * 0.93, y + size * 0.19, str(value), size * 0.24, "tile-ink", "r")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size)


@cache
def _colours() -> dict[str, str]:
    tokens = Path(str(finders.find("css/core/tokens.css"))).read_text("utf-8")
    return dict(reversed(_TOKEN.findall(tokens)))
