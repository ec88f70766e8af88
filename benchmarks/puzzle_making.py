"""How fast Wordif's puzzles are made and solved. Both need Django, on a scratch database."""

import statistics
import time
from datetime import date, timedelta
from random import Random

from puzzles.models import Puzzle
from puzzles.queries.lexicons import current_standard
from puzzles.rules.fairness import check_puzzle
from puzzles.rules.generator import generate
from puzzles.rules.languages import ENGLISH
from puzzles.rules.scoring import MISS_CLEARS_BONUS_FROM
from puzzles.rules.solver import solve
from puzzles.services.publishing import fill_gaps
from puzzles.services.schedule import days_between


def solve_ms(puzzles: int = 200) -> float:
    """The median time to solve a fair puzzle with the whole dictionary, half under each rule."""
    lexicon, random = current_standard(ENGLISH).lexicon, Random(1)
    answers = ENGLISH.answers
    times = []
    for number in range(puzzles):
        day = MISS_CLEARS_BONUS_FROM - timedelta(number % 2)
        puzzle = generate(day, random.sample(answers, len(answers)), lexicon, random)
        assert puzzle
        started = time.perf_counter()
        solution = solve(puzzle, lexicon.valid)
        times.append(time.perf_counter() - started)
        assert solution
    return 1000 * statistics.median(times)


def year_s() -> float:
    """The time to generate and store 365 puzzles as the sweep does. They are then removed."""
    days = days_between(date(2090, 1, 1), date(2090, 12, 31))
    started = time.perf_counter()
    fill_gaps(ENGLISH, days)
    seconds = time.perf_counter() - started

    made = Puzzle.objects.of(ENGLISH).filter(date__in=days)
    lexicon = current_standard(ENGLISH).lexicon
    assert len({puzzle.answer for puzzle in made}) == 365
    assert all(finding.passed for puzzle in made for finding in check_puzzle(puzzle.start, lexicon))
    made.delete()
    return seconds
