"""What the Wordif screen says: refusals, prompts, hints and reports for screen readers."""

from django.utils.translation import gettext as _

from puzzles.rules.attempt import Do, Loss, Result, State, Step, Token, placed_by
from puzzles.rules.refusals import Illegal, Reason
from puzzles.rules.scoring import (
    GOLD_BONUS,
    LETTER_VALUES,
    Award,
    Medal,
    award_for,
    medal_for,
    word_points,
)


def refusal(illegal: Illegal) -> str:
    texts = {
        Reason.FINISHED: _("This puzzle is finished."),
        Reason.LOST: _("This attempt is lost. Play on, or reveal the word."),
        Reason.NOT_LOST: _("You can still win this puzzle. Keep going."),
        Reason.ALREADY_PLAYING_ON: _("You are already playing on."),
        Reason.GOLD_PENDING: _("Tap a gold letter first."),
        Reason.NO_TURNS: _("You have no turns left. Use your Guess Token."),
        Reason.EMPTY: _("Tap some tiles to make a word first."),
        Reason.TOO_LONG: _("A word has at most five letters."),
        Reason.NO_TILE: _("There is no active tile for “%(value)s”."),
        Reason.TILE_REUSED: _("Each tile can be used once in a word, and %(value)s is used up."),
        Reason.REPEATED: _("You have already played %(value)s. No turn was used."),
        Reason.UNKNOWN_WORD: _("%(value)s is not in the dictionary. No turn was used."),
        Reason.NOT_GOLD: _("Only a gold letter can be placed."),
        Reason.TOKEN_LOCKED: _("The Guess Token becomes active after your first miss."),
        Reason.TOKEN_GONE: _("The Guess Token can no longer be used."),
    }
    return texts[illegal.reason] % {"value": illegal.value}


def prize_name(kind: str) -> str:
    names: dict[str, str] = {
        Medal.GOLD: _("Gold medal"),
        Medal.SILVER: _("Silver medal"),
        Medal.BRONZE: _("Bronze medal"),
        Medal.DUCK: _("Duck"),
        Award.ROSETTE: _("Won"),
        Award.TROPHY: _("Trophy"),
        Award.CROWN: _("Crown"),
        "flame": _("Streak"),
        "token": _("Guess Token"),
    }
    return names[kind]


def tile_label(letter: str, look: str) -> str:
    return {
        "plain": _("%(letter)s, %(points)s points"),
        "gold": _("%(letter)s, %(points)s points, gold"),
        "outlined": _("%(letter)s, %(points)s points, outlined: in the hidden word"),
        "grey": _("%(letter)s, %(points)s points, grey: already placed"),
    }[look] % {"letter": letter, "points": LETTER_VALUES[letter]}


def prompt(state: State) -> str:
    """Where the attempt stands, and what to do next."""
    if state.answer_known:
        return _ending(state)
    if state.loss and not state.playing_on:
        return {
            Loss.SECOND_MISS: _("A second miss leaves too few turns, so this one is lost."),
            Loss.WRONG_GUESS: _("That letter was not needed, so this one is lost."),
            Loss.EXPIRED: _("The time to finish has run out, so this one is lost."),
        }[state.loss]
    if state.gold:
        return _("Tap a gold letter to place it.")
    if state.playing_on:
        return _("Playing on, for no points. Take as many turns as you like.")
    if not state.turns_left:
        return _("Last chance: use your Guess Token to find the last letter.")
    if state.token is Token.ACTIVE:
        return _("You have missed once, and another miss loses. Your Guess Token is active.")
    if state.token is Token.SPENT:
        return _("Your token is spent, so every word must find a letter.")
    return _("Make your next word.") if state.words else _("Make a word of up to five letters.")


def _ending(state: State) -> str:
    if state.revealed:
        text = _("The word was %(answer)s.")
    elif state.result is Result.LOST:
        text = _("You found %(answer)s in the end. Well persevered.")
    else:
        text = {
            Award.ROSETTE: _("You found %(answer)s!"),
            Award.TROPHY: _("You found %(answer)s and earned a trophy!"),
            Award.CROWN: _("Magnificent! %(answer)s earns you a trophy and the crown."),
        }[award_for(state.score)]
    return text % {"answer": state.answer}


def hint(state: State) -> str:
    """A beginner's longer prompt, where something is new. Empty otherwise."""
    if state.result is not Result.PLAYING or not state.turns_left:
        return ""
    if not state.words:
        return _("Uncover the hidden word in five turns. Tap tiles to make any word, then submit.")
    if state.gold:
        text = _("Gold letters are in the hidden word. Tap one to place it for %(bonus)s points.")
        return "" if any(map(str.isalpha, state.boxes)) else text % {"bonus": GOLD_BONUS}
    if state.token is Token.ACTIVE:
        return _("A word with no gold is a miss, and two lose. Your token can guess one letter.")
    if state.outlined:
        return _("An outlined letter is in the hidden word too. Use it in a word to collect it.")
    if len(state.words) == 1:
        return _("Each word places one letter. Rare letters score more and win better medals.")
    return ""


def report(state: State, latest: Step) -> list[str]:
    """In sentences, what a sighted player sees the latest step do."""
    if letter := placed_by(state, latest):
        box = state.boxes.rfind(letter) + 1
        said = [_("%(letter)s goes into box %(box)s.") % {"letter": letter, "box": box}]
        if state.outlined:
            said.append(_("Outlined: %(letters)s.") % {"letters": _listed(state.outlined)})
        if not state.loss:
            said.append(_("Score: %(score)s.") % {"score": state.score})
        return said
    if latest.do is not Do.WORD:
        return []
    gold = _("Gold letters: %(letters)s.") % {"letters": _listed(state.gold)}
    found = gold if state.gold else _("No gold letters.")
    if state.playing_on:
        return [found]
    points = word_points(latest.text)
    values = {"word": latest.text, "points": points, "medal": prize_name(medal_for(points))}
    return [_("%(word)s scores %(points)s. %(medal)s.") % values, found]


def _listed(letters: frozenset[str]) -> str:
    return ", ".join(sorted(letters))
