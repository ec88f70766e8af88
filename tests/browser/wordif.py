"""Plays Wordif in a browser page."""

from playwright.sync_api import expect

from puzzles.rules.attempt import Do
from tests.puzzles.notation import steps


def tile(page, letter):
    return page.locator(f'.wordif-tile[data-letter="{letter}"]').first


def part(page, name):
    return page.locator(f'[data-part="{name}"]')


def wait_for_step(page, number):
    expect(page.locator("[name=number]")).to_have_value(str(number))


def play_by_hand(page, line, press="click"):
    """Take each step with the mouse, or with `press="tap"` a finger."""

    def touch(target):
        getattr(target, press)()

    taken = int(page.locator("[name=number]").input_value())
    for number, step in enumerate(steps(line), start=taken + 1):
        if step.do is Do.GUESS:
            touch(part(page, "token"))
        for letter in step.text:
            touch(tile(page, letter))
        if step.do is not Do.COLLECT:
            touch(part(page, "submit" if step.do is Do.WORD else step.do))
        wait_for_step(page, number)
