"""Photographs a new demo site for the README. Tiles are dealt afresh, so no two runs are alike."""

import io
import tempfile
from pathlib import Path
from typing import Any

import numpy
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

from tests.browser.chromium import find_chromium
from tests.processes.site import ROOT, scratch_site

_FOLDER = ROOT / "docs" / "screenshots"
_PHONE = ViewportSize(width=390, height=760)
_DESKTOP = ViewportSize(width=1040, height=760)
_SCALE = 1.5
_BEZEL, _CORNER, _GAP = 8, 36, 28  # in pixels of the picture
_WORKER_MILLISECONDS = 300_000  # A new site has its engine to compile first.
_FLAT_COLOURS = 64
_CLEAR = 255  # its place in the palette

# What the demo's first player could do next in each game.
_PLAN = """
import json
from django.test import Client
from django.utils import timezone
from games.engine.moves import best_plays
from games.engine.position import Position
from games.engine.vocabulary import known_words
from games.models import Game
from players.models import Player
from puzzles.queries.lexicons import lexicon_for
from puzzles.models import Puzzle
from puzzles.rules.solver import solve
from words.queries.editions import graph_of

client = Client()
client.force_login(Player.objects.get(username="heron"))
game = Game.objects.earliest("pk")
plays = best_plays(Position.to_move(game.state()), known_words(graph_of(game.edition_id), 35), 50)
play = next(play for play in plays if not any(tile.blank for _, tile in play.placements))
puzzle = Puzzle.objects.get(language="en", date=timezone.now().date())
steps = solve(puzzle.start, lexicon_for(puzzle).common).steps
print(json.dumps({
    "session": client.cookies["sessionid"].value,
    "game": game.get_absolute_url(),
    "review": Game.objects.finished().earliest("pk").get_absolute_url() + "review/",
    "play": [[*square, tile.on_rack] for square, tile in play.placements],
    "steps": [[step.do.value, step.text] for step in steps],
}))
"""


def _photograph(page: Page, size: ViewportSize, dark: bool = False) -> Image.Image:
    page.set_viewport_size(size)
    page.emulate_media(color_scheme="dark" if dark else "light")
    page.evaluate("document.activeElement.blur()")
    page.mouse.move(0, 0)
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def _in_few_colours(picture: Image.Image) -> Image.Image:
    """With a palette, for a small file. Flat areas keep colours that an octree would merge."""
    opaque = picture.convert("RGB")
    counted = sorted(opaque.getcolors(opaque.width * opaque.height) or [], reverse=True)
    flat = numpy.array([colour for _, colour in counted[:_FLAT_COLOURS]]).ravel().tolist()
    rest = opaque.quantize(_CLEAR - _FLAT_COLOURS, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(flat + rest)
    reduced = opaque.quantize(palette=palette, dither=Image.Dither.NONE)
    reduced.putpalette((flat + rest + [0] * 768)[:768])
    reduced.paste(_CLEAR, mask=ImageOps.invert(picture.getchannel("A")))
    return reduced


def _save(name: str, *screens: Image.Image) -> None:
    """Side by side, each in a rounded frame, on a clear ground that suits either theme."""
    framed = [screen.width + 2 * _BEZEL for screen in screens]
    height = screens[0].height + 2 * _BEZEL
    picture = Image.new("RGBA", (sum(framed) + _GAP * (len(screens) - 1), height))
    left = 0
    for screen, width in zip(screens, framed, strict=True):
        frame = (left, 0, left + width - 1, height - 1)
        ImageDraw.Draw(picture).rounded_rectangle(frame, _CORNER, "#4a575c")
        mask = Image.new("L", screen.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, *screen.size), _CORNER - _BEZEL, 255)
        picture.paste(screen, (left + _BEZEL, _BEZEL), mask)
        left += width + _GAP
    path = _FOLDER / f"{name}.png"
    _in_few_colours(picture).save(path, optimize=True, transparency=_CLEAR)
    print(f"{path.relative_to(ROOT)}  {path.stat().st_size // 1000} kB")


def _draft_a_play(page: Page, play: list[tuple[int, int, str]]) -> None:
    for row, column, letter in play:
        page.locator(f'#rack [data-letter="{letter}"]:not([data-away])').first.click()
        page.locator("#board tr").nth(row).locator("td").nth(column).click()
    expect(page.locator("#preview:not([data-stale]) .draft-word").first).to_be_visible()


def _take_steps(page: Page, steps: list[tuple[str, str]]) -> None:
    number = page.locator("[name=number]")
    for do, text in steps:
        before = number.input_value()
        page.keyboard.type({"word": f"{text}\n", "collect": text, "guess": f"?{text}"}[do])
        if do == "guess":
            page.locator("[data-part=guess]").click()
        expect(number).not_to_have_value(before)


def _tour(browser: Browser, url: str, plan: dict[str, Any]) -> None:
    context = browser.new_context(
        base_url=url, device_scale_factor=_SCALE, timezone_id="UTC", reduced_motion="reduce"
    )
    context.add_cookies([{"name": "sessionid", "value": plan["session"], "url": url}])
    page = context.new_page()

    page.goto(plan["game"])
    _draft_a_play(page, plan["play"])
    game_on_desktop, game_on_phone = _photograph(page, _DESKTOP), _photograph(page, _PHONE, True)

    page.goto("/wordif/")
    steps = plan["steps"]
    fourth_word = [number for number, (do, _) in enumerate(steps) if do == "word"][3]
    _take_steps(page, steps[:fourth_word])
    page.keyboard.type(steps[fourth_word][1])
    _save("wordsite", _photograph(page, _PHONE), game_on_desktop, game_on_phone)

    page.keyboard.press("Escape")
    _take_steps(page, steps[fourth_word:])
    screens = [_photograph(page, _PHONE, dark=True)]
    page.goto("/leaderboard/?period=week")
    screens.append(_photograph(page, _PHONE))
    for path, ready, dark in (
        (plan["review"], ".review-card", False),
        ("/training/daily/en/", "#board", True),
    ):
        page.goto(path)
        page.locator(ready).wait_for(timeout=_WORKER_MILLISECONDS)
        screens.append(_photograph(page, _PHONE, dark))
    _save("pages", *screens)


def main() -> None:
    _FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, scratch_site(Path(folder)) as site:
        site.run("demo")
        site.start()
        plan = site.python(_PLAN)
        with sync_playwright() as playwright:
            _tour(playwright.chromium.launch(executable_path=find_chromium()), site.url, plan)


if __name__ == "__main__":
    main()
