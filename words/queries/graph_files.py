"""Graph files in the cache folder. Any of them can be deleted at any time."""

import logging
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from words.lexicon.alphabets import Alphabet
from words.lexicon.graph import WordGraph

logger = logging.getLogger(__name__)

# Each accepted word makes an edition, and each edition in use has a file of a few megabytes.
_FILES_KEPT = 60


def load(key: str, alphabet: Alphabet, size: int, make: Callable[[], WordGraph]) -> WordGraph:
    """The graph of `size` words cached under `key`, from `make` if its file is lost or cut."""
    path = Path(settings.CACHE_DIR) / "words" / f"{key}.graph"
    with suppress(OSError, ValueError, TypeError):
        if len(graph := WordGraph.open(alphabet, path)) == size:
            return graph
    graph = make()
    try:
        _write(path, graph)
        graph = WordGraph.open(alphabet, path)
        _prune(path.parent)
    except OSError as error:
        logger.warning("Could not cache the word list %s: %s", path, error)
    return graph


def _write(path: Path, graph: WordGraph) -> None:
    """Other processes see the whole file or none, and one that they have mapped never changes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        with draft.open("wb") as file:
            file.write(graph.data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _prune(folder: Path) -> None:
    with suppress(FileNotFoundError):  # another process is pruning too
        files = sorted(folder.glob("*.graph"), key=lambda path: path.stat().st_mtime)
        for path in files[:-_FILES_KEPT]:
            path.unlink()
