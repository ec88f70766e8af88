"""What the Wordif screen says: refusals, prompts, hints and reports for screen readers."""

import unicodedata

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from puzzles.rules.attempt import WORD_LENGTH, Do, Loss, Result, State, Step, Token, placed_by
from puzzles.rules.clues import Clues
from puzzles.rules.languages import Language
from puzzles.rules.scoring import (
    GOLD_BONUS,
    Award,
    Medal,
    award_for,
    medal_for,
    miss_clears_bonus,
)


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


def spoken(language: Language, letter: str) -> str:
    """A letter for a screen reader, whose voice may say Å, Ä and A alike in another language."""
    plain, *accents = list(unicodedata.normalize("NFD", letter))
    if not accents or language.code == get_language():
        return letter
    names = {
        "\N{COMBINING RING ABOVE}": _("%(letter)s (%(plain)s with a ring)"),
        "\N{COMBINING DIAERESIS}": _("%(letter)s (%(plain)s with two dots)"),
    }
    return names.get(accents[0], "%(letter)s") % {"letter": letter, "plain": plain}


def tile_label(language: Language, letter: str, look: str) -> str:
    return {
        "plain": _("%(letter)s, %(points)s points"),
        "gold": _("%(letter)s, %(points)s points, gold"),
        "outlined": _("%(letter)s, %(points)s points, outlined: in the hidden word"),
        "ruled_out": _("%(letter)s, %(points)s points, ruled out"),
        "grey": _("%(letter)s, %(points)s points, grey: already placed"),
    }[look] % {"letter": spoken(language, letter), "points": language.values[letter]}


def has_five_golds(state: State) -> bool:
    word = (state.words + state.extra_words)[-1] if state.gold else ""
    return len(word) == WORD_LENGTH and state.gold >= set(word) and not state.loss


def _has_just_missed(state: State, clues: Clues) -> bool:
    return state.token is Token.ACTIVE and len(state.words) - 1 in clues.misses


def prompt(state: State, clues: Clues) -> str:
    """Where the attempt stands, and what to do next."""
    if state.answer_known:
        return _ending(state)
    if state.loss and not state.playing_on:
        return {
            Loss.SECOND_MISS: _("A second miss leaves too few turns, so this one is lost."),
            Loss.WRONG_GUESS: _("That letter was not needed, so this one is lost."),
            Loss.EXPIRED: _("The time to finish has run out, so this one is lost."),
        }[state.loss]
    if has_five_golds(state):
        return _("Five golds, brilliant! Tap one now, and use the others in your next words.")
    if state.gold:
        return _("Tap a gold letter to place it.")
    if state.playing_on:
        return _("Playing on, for no points. Take as many turns as you like.")
    if not state.turns_left:
        return _("Last chance: use your Guess Token to find the last letter.")
    if _has_just_missed(state, clues):
        return _("No gold, so that was a miss. Another would lose. Your Guess Token is now active.")
    if state.token is Token.ACTIVE:
        return _("Make your next word, or use your Guess Token.")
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


def bonus_rule(state: State) -> str:
    """The rule of the puzzle's date, for as long as it can matter."""
    if state.result is not Result.PLAYING or state.token is Token.SPENT:
        return ""
    if not miss_clears_bonus(state.date):
        return _("Using the token resets the bonus to 0.")
    if state.token is Token.LOCKED:
        return _("Your first miss resets the bonus to 0.")
    return _("Using the token keeps your bonus.")


def hint(state: State, clues: Clues) -> str:
    """A beginner's longer prompt, where something is new. Empty otherwise."""
    if state.result is not Result.PLAYING or not state.turns_left or has_five_golds(state):
        return ""
    if not state.words:
        return _("Uncover the hidden word in five turns. Tap tiles to make any word, then submit.")
    if state.gold:
        text = _("Gold letters are in the hidden word. Tap one to place it for %(bonus)s points.")
        return "" if any(map(str.isalpha, state.boxes)) else text % {"bonus": GOLD_BONUS}
    if _has_just_missed(state, clues):
        return ""
    if state.outlined:
        return _("An outlined letter is in the hidden word too. Use it in a word to collect it.")
    if len(state.words) == 1:
        return _("Each word places one letter. Rare letters score more and win better medals.")
    if len(state.words) == 2 and clues.ruled_out:
        return _("A letter with a cross is not in the hidden word, but it still scores.")
    return ""


def report(state: State, latest: Step) -> list[str]:
    """In sentences, what a sighted player sees the latest step do."""
    if letter := placed_by(state, latest):
        box = state.boxes.rfind(letter) + 1
        said = [
            _("%(letter)s goes into box %(box)s.")
            % {"letter": spoken(state.language, letter), "box": box}
        ]
        if state.outlined:
            said.append(
                _("Outlined: %(letters)s.") % {"letters": _listed(state.language, state.outlined)}
            )
        if not state.loss:
            said.append(_("Score: %(score)s.") % {"score": state.score})
        return said
    if latest.do is not Do.WORD:
        return []
    gold = _("Gold letters: %(letters)s.") % {"letters": _listed(state.language, state.gold)}
    found = gold if state.gold else _("No gold letters.")
    if state.playing_on:
        return [found]
    points = state.language.points(latest.text)
    values = {"word": latest.text, "points": points, "medal": prize_name(medal_for(points))}
    return [_("%(word)s scores %(points)s. %(medal)s.") % values, found]


def _listed(language: Language, letters: frozenset[str]) -> str:
    return ", ".join(spoken(language, letter) for letter in language.letters if letter in letters)
