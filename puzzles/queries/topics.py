"""The topics by which open leaderboards hear of results.

A result is announced twice, however many friends its player has: as that player's, and as the
language's. A small table follows each of its players, and so hears of no stranger. A large one
follows the language, and asks its players' counters whether the news was theirs.
"""

from collections.abc import Collection

from puzzles.rules.languages import Language

_MOST_FOLLOWED = 30  # They all go into the address of the page's stream.


def topics_of_result(language: Language, player_id: int) -> list[str]:
    return [results_topic(language, player_id), _language_topic(language)]


def topics_of_table(language: Language, player_ids: Collection[int]) -> list[str]:
    if len(player_ids) > _MOST_FOLLOWED:
        return [_language_topic(language)]
    return [results_topic(language, pk) for pk in sorted(player_ids)]


def results_topic(language: Language, player_id: int) -> str:
    return f"{_language_topic(language)}:{player_id}"


def _language_topic(language: Language) -> str:
    return f"wordif:{language.code}"
