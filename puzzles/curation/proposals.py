"""An answer and a grid as an editor gave them: read, completed and judged, but not yet saved."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from players.refusals import Refused
from puzzles.curation.verdicts import explain, fault
from puzzles.lexicons import Standard
from puzzles.rules.attempt import GRID_SIZE, WORD_LENGTH, State
from puzzles.rules.fairness import Finding, check_answer, check_puzzle
from puzzles.rules.generator import best_grid
from puzzles.schedule import SECRET_RANDOM


@dataclass(frozen=True, slots=True)
class Proposal:
    state: State
    findings: list[Finding]
    standard: Standard

    @property
    def refusals(self) -> list[str]:
        return [explain(finding) for finding in self.findings if finding.refuses]

    @property
    def warnings(self) -> list[str]:
        return [explain(f) for f in self.findings if not f.passed and not f.refuses]

    def require_publishable(self) -> None:
        if self.refusals:
            raise Refused(" ".join(self.refusals))


def read_answer(text: str) -> str:
    answer = _letters(text)
    if answer is None or len(answer) != WORD_LENGTH:
        raise Refused(_("The answer must be five letters from A to Z."))
    return answer


def read_grid(text: str, answer: str) -> str:
    """Empty if `text` is."""
    grid = _letters(text)
    if grid is None:
        raise Refused(_("The grid may hold only letters from A to Z."))
    if grid and len(grid) != GRID_SIZE:
        raise Refused(_("The grid must have 16 letters, not %(count)d.") % {"count": len(grid)})
    if grid and (lacking := Counter(answer) - Counter(grid)):
        raise Refused(
            _("The puzzle cannot be won: the grid lacks a tile for %(letters)s.")
            % {"letters": ", ".join(lacking)}
        )
    return grid


@sensitive_variables()
def propose(day: date, answer: str, grid: str, standard: Standard) -> Proposal:
    """Judge a puzzle, after drawing a grid for it if `grid` is empty."""
    lexicon = standard.lexicon
    if not grid:
        if refusal := next((f for f in check_answer(answer, lexicon) if f.refuses), None):
            raise Refused(fault(refusal.rule))
        grid = best_grid(day, answer, lexicon, SECRET_RANDOM)
    state = State(day, grid, answer)
    return Proposal(state, check_puzzle(state, lexicon), standard)


def _letters(text: str) -> str | None:
    """The letters in upper case, without accents or anything typed to set them apart."""
    if not text.strip():
        return ""
    plain = unicodedata.normalize("NFKD", text[:200])
    kept = "".join(
        c
        for c in plain
        if not (c.isspace() or c in "-,/" or unicodedata.category(c) in ("Mn", "Cf"))
    )
    return kept.upper() if kept.isascii() and kept.isalpha() else None
