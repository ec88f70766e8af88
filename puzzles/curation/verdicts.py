"""The fairness rules in an editor's words."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from puzzles.rules.fairness import Finding, Rule

_AIMS = {
    Rule.NOT_BLOCKED: gettext_lazy("The answer is not on the blocklist."),
    Rule.IS_WORD: gettext_lazy("The answer is in the dictionary."),
    Rule.WINNABLE: gettext_lazy("The puzzle can be won."),
    Rule.NO_DEAD_END: gettext_lazy("No dead end: whichever letter is last fits enough words."),
    Rule.COMMON_ANSWER: gettext_lazy("The answer is a common word."),
    Rule.PLAIN_ANSWER: gettext_lazy("The answer is not a plural or another inflected form."),
    Rule.DISTINCT_ANSWER: gettext_lazy("The answer has five different letters."),
    Rule.BOTH_SPELLINGS: gettext_lazy("The answer is also in the US list."),
    Rule.DISTINCT_TILES: gettext_lazy("The sixteen tiles are all different."),
    Rule.FOUR_VOWELS: gettext_lazy("The grid has four vowels."),
    Rule.Q_WITH_U: gettext_lazy("There is no Q without a U."),
    Rule.ENOUGH_WORDS: gettext_lazy("Enough common words can be played."),
    Rule.ENOUGH_ANSWERS: gettext_lazy("Enough of them could be the answer."),
    Rule.TOP_SCORE_IN_REACH: gettext_lazy("Common words reach the highest celebration."),
}
_FAULTS = {
    Rule.NOT_BLOCKED: gettext_lazy("The answer is on the blocklist."),
    Rule.NOT_THE_EXAMPLE: gettext_lazy("The answer is that of the example, which anyone can see."),
    Rule.IS_WORD: gettext_lazy("The answer is not in the dictionary."),
    Rule.WINNABLE: gettext_lazy("The puzzle cannot be won with these tiles."),
    Rule.NO_DEAD_END: gettext_lazy("The puzzle has a dead end."),
    Rule.COMMON_ANSWER: gettext_lazy("The answer is not a common word."),
    Rule.PLAIN_ANSWER: gettext_lazy("The answer looks like a plural or another inflected form."),
    Rule.DISTINCT_ANSWER: gettext_lazy("The answer repeats a letter."),
    Rule.BOTH_SPELLINGS: gettext_lazy("The answer is not in the US list."),
    Rule.DISTINCT_TILES: gettext_lazy("The grid repeats a letter."),
    Rule.FOUR_VOWELS: gettext_lazy("The grid does not have four vowels."),
    Rule.Q_WITH_U: gettext_lazy("The grid has a Q but no U."),
    Rule.ENOUGH_WORDS: gettext_lazy("Too few common words can be played."),
    Rule.ENOUGH_ANSWERS: gettext_lazy("Too few playable words could be the answer."),
    Rule.TOP_SCORE_IN_REACH: gettext_lazy("Common words alone score too little."),
}


def aim(rule: Rule) -> str:
    return str(_AIMS[rule])


def fault(rule: Rule) -> str:
    """What a failed rule means. It gives no letter away."""
    return str(_FAULTS[rule])


def measure(finding: Finding) -> str:
    """The figure behind a rule that has one. It can give a letter of the answer away."""
    if finding.found is None:
        return ""
    values = {"found": finding.found, "least": finding.least, "letter": finding.letter}
    if finding.letter:
        return (
            _("Common words for %(letter)s as the last letter: %(found)d; needed: %(least)d.")
            % values
        )
    return _("Found: %(found)d; needed: %(least)d.") % values


def explain(finding: Finding) -> str:
    return f"{fault(finding.rule)} {measure(finding)}".strip()


def repeat_warning(other: date) -> str:
    return _("This is also the answer for %(date)s.") % {"date": date_format(other)}
