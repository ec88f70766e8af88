"""Tells the apps above of words that are blocked or leave a dictionary, and hears what follows."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.dispatch import Signal

from words.queries.blocklist import blocked_words

words_removed = Signal()


def announce(
    editor: AbstractBaseUser | None, words: Iterable[str], language: str, code: str | None = None
) -> list[str]:
    """What the editor should be told. `code` is the dictionary's, or None for the blocklist."""
    replies: list[tuple[Any, Any]] = words_removed.send(
        None, editor=editor, words=words, language=language, code=code
    )
    return [note for _receiver, notes in replies for note in notes]


@contextmanager
def changing_blocklist(editor: AbstractBaseUser, languages: Iterable[str]) -> Iterator[list[str]]:
    """Announces the words that its block comes to block, and then fills the list with the replies.

    Deleting or editing a row can block a word too: the shipped one that it had lifted.
    """
    before = {language: blocked_words(language) for language in set(languages)}
    notes: list[str] = []
    yield notes
    for language, blocked in before.items():
        notes += announce(editor, blocked_words(language) - blocked, language)
