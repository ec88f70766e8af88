"""What makes a puzzle fair, as rules that each pass or fail. The caller words them."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from puzzles.rules.attempt import GRID_SIZE, WORD_LENGTH, State
from puzzles.rules.languages import Language
from puzzles.rules.solver import solve
from puzzles.rules.vocabulary import Vocabulary

GRID_VOWELS = 4


class Rule(StrEnum):
    NOT_BLOCKED = auto()
    NOT_THE_EXAMPLE = auto()
    IS_WORD = auto()
    WINNABLE = auto()
    NO_DEAD_END = auto()
    COMMON_ANSWER = auto()
    PLAIN_ANSWER = auto()
    DISTINCT_ANSWER = auto()
    BOTH_SPELLINGS = auto()
    DISTINCT_TILES = auto()
    FOUR_VOWELS = auto()
    Q_WITH_U = auto()
    ENOUGH_WORDS = auto()
    ENOUGH_ANSWERS = auto()
    TOP_SCORE_IN_REACH = auto()


# Nobody may publish a puzzle that fails one of these. An editor may overrule the rest.
_HARD_RULES = frozenset(
    {Rule.NOT_BLOCKED, Rule.NOT_THE_EXAMPLE, Rule.IS_WORD, Rule.WINNABLE, Rule.NO_DEAD_END}
)


@dataclass(frozen=True, slots=True)
class Lexicon:
    valid: Vocabulary
    common: Vocabulary  # what an ordinary adult knows, without blocked words
    is_inflected: Callable[[str], bool]
    also_in: Container[str]  # the words of the language's second dictionary, if it has one
    blocked: frozenset[str]

    @property
    def language(self) -> Language:
        return self.valid.language


def is_inflected(word: str, words: Container[str]) -> bool:
    """Whether an English word is spelled like one of `words` plus -s or -ed."""
    stems = []
    if word.endswith("S") and not word.endswith("SS"):
        stems.append(word[:-1])
    if word.endswith(("IES", "IED")):
        stems.append(word[:-3] + "Y")
    if word.endswith(("SES", "XES", "ZES", "HES", "OES")):
        stems.append(word[:-2])
    if word.endswith("ED"):
        stems += [word[:-1], word[:-2]]
    return any(len(stem) > 1 and stem in words for stem in stems)


@dataclass(frozen=True, slots=True)
class Finding:
    rule: Rule
    passed: bool
    found: int | None = None  # for a rule with a minimum
    least: int = 0  # that minimum
    letter: str = ""  # for NO_DEAD_END, the letter that fits the fewest words

    @property
    def refuses(self) -> bool:
        return not self.passed and self.rule in _HARD_RULES


def check_answer(answer: str, lexicon: Lexicon) -> Iterator[Finding]:
    """The rules that hold or fail whatever the grid."""
    yield Finding(Rule.NOT_BLOCKED, answer not in lexicon.blocked)
    if answer == lexicon.language.example["answer"]:  # too rare to list among the rules passed
        yield Finding(Rule.NOT_THE_EXAMPLE, False)
    yield Finding(Rule.IS_WORD, answer in lexicon.valid)
    yield Finding(Rule.COMMON_ANSWER, answer in lexicon.common)
    yield Finding(Rule.PLAIN_ANSWER, not lexicon.is_inflected(answer))
    yield Finding(Rule.DISTINCT_ANSWER, len(set(answer)) == WORD_LENGTH)
    if lexicon.language.also_in:
        yield Finding(Rule.BOTH_SPELLINGS, answer in lexicon.also_in)


def check_grid(puzzle: State, lexicon: Lexicon) -> Iterator[Finding]:
    """The rules about the grid, cheapest first, so that a search can stop at the first failure."""
    yield from check_tiles(puzzle, lexicon)
    yield from check_scores(puzzle, lexicon)


def check_tiles(puzzle: State, lexicon: Lexicon) -> Iterator[Finding]:
    """The rules about the grid that need no solving."""
    language, grid, answer = puzzle.language, puzzle.grid, puzzle.answer
    yield Finding(Rule.DISTINCT_TILES, len(set(grid)) == GRID_SIZE)
    yield Finding(Rule.FOUR_VOWELS, sum(tile in language.vowels for tile in grid) == GRID_VOWELS)
    if "Q" in language.letters:
        yield Finding(Rule.Q_WITH_U, "Q" not in grid or "U" in grid)

    words = lexicon.common.playable(grid)
    yield _at_least(language, Rule.ENOUGH_WORDS, len(words))

    fits = {}
    for letter in answer:
        tiles = list(grid)
        for gone in answer.replace(letter, "", 1):
            if gone in tiles:
                tiles.remove(gone)
        absent = ~language.bits(tiles)
        fits[letter] = sum(not bits & absent and letter in word for word, _, bits in words)
    tightest = min(fits, key=fits.__getitem__)
    yield _at_least(language, Rule.NO_DEAD_END, fits[tightest], tightest)

    plausible = sum(
        len(set(word)) == WORD_LENGTH and not lexicon.is_inflected(word) for word, _, _ in words
    )
    yield _at_least(language, Rule.ENOUGH_ANSWERS, plausible)


def check_scores(puzzle: State, lexicon: Lexicon) -> Iterator[Finding]:
    solution = solve(puzzle, lexicon.common)
    yield _at_least(puzzle.language, Rule.TOP_SCORE_IN_REACH, solution.score if solution else 0)
    yield Finding(Rule.WINNABLE, bool(solution or solve(puzzle, lexicon.valid)))


def check_puzzle(puzzle: State, lexicon: Lexicon) -> list[Finding]:
    """Every rule, in the order of `Rule`, which puts the hard ones first."""
    findings = [*check_answer(puzzle.answer, lexicon), *check_grid(puzzle, lexicon)]
    order = list(Rule)
    return sorted(findings, key=lambda finding: order.index(finding.rule))


def _at_least(language: Language, rule: Rule, found: int, letter: str = "") -> Finding:
    least = language.minimums[rule]
    return Finding(rule, found >= least, found, least, letter)
