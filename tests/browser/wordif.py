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


def _numbered(page, line):
    return enumerate(steps(line), start=int(page.locator("[name=number]").input_value()) + 1)


def play_by_hand(page, line, press="click"):
    """Take each step with the mouse, or with `press="tap"` a finger."""
    for number, step in _numbered(page, line):
        targets = [tile(page, letter) for letter in step.text]
        if step.do is Do.GUESS:
            targets.insert(0, part(page, "token"))
        if step.do is not Do.COLLECT:
            targets.append(part(page, "submit" if step.do is Do.WORD else step.do))
        for target in targets:
            getattr(target, press)()
        wait_for_step(page, number)


def play_by_typing(page, line):
    """Type the words and gold letters, and press the button of any other step."""
    for number, step in _numbered(page, line):
        if step.text:
            page.keyboard.type(step.text + ("\n" if step.do is Do.WORD else ""))
        else:
            part(page, step.do).press("Space")
        wait_for_step(page, number)
