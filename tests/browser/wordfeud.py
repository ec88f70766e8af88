"""Drives the game page as a player would."""

import time

from playwright.sync_api import expect

from games.rules.board import Square


def square(page, name):
    row, column = int(name[1:]), ord(name[0]) - ord("A") + 1
    return page.locator(f"#board tr:nth-child({row}) td:nth-child({column})")


def rack_tile(page, letter):
    return page.locator(f'#rack [data-letter="{letter}"]:not([data-away])').first


def rack(page):
    """The letters still on the rack, in order."""
    tiles = page.locator("#rack button:not([data-away])")
    return "".join(tiles.evaluate_all("tiles => tiles.map(tile => tile.dataset.letter)"))


def expect_draft(page, notation):
    """Squares and tiles, in the order of their places on the rack."""
    expect(page.locator("#draft")).to_have_value(notation)


def lay(page, placements):
    """Tap each tile, then its square."""
    for at, tile in placements:
        rack_tile(page, tile.on_rack).click()
        square(page, Square(*at).name).click()
        if tile.blank:
            page.locator(f'#blank-dialog [value="{tile.letter}"]').click()
            expect(square(page, at.name).locator(".drafted")).to_be_visible()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Fingers:
    """Touches sent through the browser's own input path, so that it may scroll or zoom instead."""

    def __init__(self, page):
        self._browser = page.context.new_cdp_session(page)

    def _send(self, kind, *points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self._browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def slide(self, *paths, lift=True):
        """Move one finger along each (start, end) path."""
        self._send("touchStart", *(start for start, _ in paths))
        for part in (0.25, 0.5, 0.75, 1):
            self._send(
                "touchMove",
                *((x + (to_x - x) * part, y + (to_y - y) * part) for (x, y), (to_x, to_y) in paths),
            )
        if lift:
            self.lift()

    def drag(self, source, target, lift=True):
        self.slide((middle(source), middle(target)), lift=lift)

    def lift(self):
        self._send("touchEnd")

    def double_tap(self, x, y):
        # Each touch says when it happened, so a busy machine cannot slow the taps down.
        start = time.time()
        for number, touches in enumerate([[{"x": x, "y": y}], []] * 2):
            self._browser.send(
                "Input.dispatchTouchEvent",
                {
                    "type": "touchStart" if touches else "touchEnd",
                    "touchPoints": touches,
                    "timestamp": start + number * 0.05,
                },
            )
