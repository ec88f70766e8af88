"""What one editor may see of a puzzle and its checks."""

from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _

from players.models import Player
from puzzles.curation.clues import known_near
from puzzles.curation.proposals import Proposal
from puzzles.curation.verdicts import aim, fault, measure, repeat_warning
from puzzles.models import Puzzle
from puzzles.rules.attempt import Do
from puzzles.rules.fairness import Finding
from puzzles.rules.solver import solve


@dataclass(frozen=True, slots=True)
class Check:
    verdict: str  # "passed", "warning" or "refused"
    text: str
    detail: str


@dataclass(frozen=True, slots=True)
class Preview:
    tiles: list[tuple[str, int]]
    words: int
    common_words: int
    # The rest is left empty while the answer is covered: even the best score narrows it down.
    refusals: int = 0
    warnings: int = 0
    answer: str = ""
    checks: list[Check] = field(default_factory=list)
    best_score: int = 0
    best_words: list[str] = field(default_factory=list)


def build_preview(
    editor: Player,
    proposal: Proposal,
    puzzle: Puzzle | None,
    day: date | None,
    *,
    covered: bool = False,
) -> Preview:
    """`puzzle` is the stored one that the proposal is for, and `day` the date it would run on."""
    state, lexicon = proposal.state, proposal.standard.lexicon
    checks, solution = [], None
    if not covered:
        checks = [*map(_check, proposal.findings), _check_repeats(editor, proposal, puzzle, day)]
        solution = solve(state, lexicon.valid)
    line = [step.text for step in solution.steps if step.do is Do.WORD] if solution else []
    verdicts = [check.verdict for check in checks]
    return Preview(
        tiles=[(letter, state.language.values[letter]) for letter in state.grid],
        words=len(lexicon.valid.playable(state.grid)),
        common_words=len(lexicon.common.playable(state.grid)),
        refusals=verdicts.count("refused"),
        warnings=verdicts.count("warning"),
        answer="" if covered else state.answer,
        checks=sorted(checks, key=lambda check: check.verdict == "passed"),
        best_score=solution.score if solution else 0,
        best_words=["•" * len(word) if word in lexicon.blocked else word for word in line],
    )


def _check(finding: Finding) -> Check:
    if finding.passed:
        return Check("passed", aim(finding.rule), measure(finding))
    return Check("refused" if finding.refuses else "warning", fault(finding.rule), measure(finding))


def _check_repeats(
    editor: Player, proposal: Proposal, puzzle: Puzzle | None, day: date | None
) -> Check:
    """Leaves hidden puzzles out, so that checking a word is no way to test a guess."""
    state = proposal.state
    same = known_near(state.language, editor, state.date).filter(answer=state.answer)
    others = [other for other in same.order_by("date") if other != puzzle and other.date != day]
    if others:
        return Check("warning", " ".join(repeat_warning(o.date) for o in others if o.date), "")
    planned = puzzle and puzzle.date and puzzle.answer == state.answer
    detail = "" if planned else _("Covered puzzles are compared only when it is saved with a date.")
    return Check("passed", _("The answer is not used again within two years."), detail)
