"""An answer and a grid as an editor gave them: read, completed and judged, but not yet saved."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from datetime import date
from string import ascii_uppercase

from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from core.refusals import Refused
from puzzles.curation.verdicts import explain, fault
from puzzles.queries.lexicons import Standard
from puzzles.rules.attempt import GRID_SIZE, WORD_LENGTH, State
from puzzles.rules.fairness import Finding, check_answer, check_puzzle
from puzzles.rules.generator import best_grid
from puzzles.rules.languages import Language
from puzzles.services.schedule import SECRET_RANDOM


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
            raise Refused(" ".join(self.refusals), "unfair")


def read_answer(language: Language, text: str) -> str:
    answer = _letters(language, text)
    if answer is None or len(answer) != WORD_LENGTH:
        raise Refused(
            _("The answer must be five letters from %(letters)s."),
            "bad_answer",
            letters=_range(language),
        )
    return answer


def read_grid(language: Language, text: str, answer: str) -> str:
    """Empty if `text` is."""
    grid = _letters(language, text)
    if grid is None:
        raise Refused(
            _("The grid may hold only letters from %(letters)s."),
            "bad_grid",
            letters=_range(language),
        )
    if grid and len(grid) != GRID_SIZE:
        raise Refused(
            _("The grid must have 16 letters, not %(count)d."), "grid_size", count=len(grid)
        )
    if grid and (lacking := Counter(answer) - Counter(grid)):
        raise Refused(
            _("The puzzle cannot be won: the grid lacks a tile for %(letters)s."),
            "grid_lacks_tile",
            letters=", ".join(lacking),
        )
    return grid


@sensitive_variables()
def propose(day: date, answer: str, grid: str, standard: Standard) -> Proposal:
    """Judge a puzzle, after drawing a grid for it if `grid` is empty."""
    lexicon = standard.lexicon
    if not grid:
        if refusal := next((f for f in check_answer(answer, lexicon) if f.refuses), None):
            raise Refused(fault(refusal.rule), "unfair")
        grid = best_grid(day, answer, lexicon, SECRET_RANDOM)
    state = State(standard.language, day, grid, answer)
    return Proposal(state, check_puzzle(state, lexicon), standard)


def _letters(language: Language, text: str) -> str | None:
    """The letters in upper case, without what sets them apart, or accents that have no tile."""
    if not text.strip():
        return ""
    plain = unicodedata.normalize("NFKC", text[:200])
    kept = (c for c in plain if not (c.isspace() or c in "-,/" or unicodedata.category(c) == "Cf"))
    return language.spell("".join(kept)) or None


def _range(language: Language) -> str:
    return _("A to Z") if language.letters == ascii_uppercase else " ".join(language.letters)
