"""English words from SCOWL."""

from collections.abc import Iterator
from pathlib import Path

from words.lexicon.alphabets import ALPHABETS

AMERICAN = ("english", "american", "variant_1", "variant_2", "variant_3")
INTERNATIONAL = (
    *AMERICAN,
    *("british", "british_z", "british_variant_1", "british_variant_2", "canadian", "australian"),
)
# The next size, 95, is mostly junk.
_SIZES = (10, 20, 35, 40, 50, 55, 60, 70, 80)


def scowl(share: Path, spellings: tuple[str, ...]) -> Iterator[tuple[str, int]]:
    """Each entry with its size, the best known first."""
    for size in _SIZES:
        for spelling in spellings:
            path = share / "dict" / "scowl" / f"{spelling}-words.{size}"
            if path.exists():
                for entry in path.read_text("utf-8").splitlines():
                    if entry.islower():
                        yield entry, size


def sizes(share: Path) -> dict[str, int]:
    """The smallest size that holds each word."""
    found: dict[str, int] = {}
    for entry, size in scowl(share, INTERNATIONAL):
        if word := ALPHABETS["en"].spell(entry):
            found.setdefault("".join(word), size)
    return found
