"""Where each list's words come from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from scripts.wordlists import english


@dataclass(frozen=True)
class Source:
    language: str
    package: str
    entries: Callable[[Path], Iterable[str]]  # given the package's usr/share
    judged: tuple[str, ...]


def _scowl(spellings: tuple[str, ...]) -> Callable[[Path], Iterable[str]]:
    return lambda share: (entry for entry, _ in english.scowl(share, spellings))


SOURCES = {
    "en-us": Source("en", "scowl", _scowl(english.AMERICAN), ("en-us",)),
    "en-intl": Source("en", "scowl", _scowl(english.INTERNATIONAL), ("en-us", "en-intl")),
}
