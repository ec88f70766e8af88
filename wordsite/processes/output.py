"""A command's standard output, which is written whole or fails."""

import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def checked_output(*, all_or_nothing: bool) -> Iterator[None]:
    """Raise if any output is not written. With `all_or_nothing`, take the rest back from a file."""
    if not isinstance(given := sys.stdout, io.TextIOWrapper):
        yield
        return
    descriptor = given.fileno()
    if isinstance(given.buffer, io.RawIOBase):
        # Unbuffered, Python drops the rest of a short write in silence.
        buffer = io.BufferedWriter(io.FileIO(descriptor, "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffer, given.encoding, given.errors, line_buffering=True)
    before = os.fstat(descriptor)
    undoable = all_or_nothing and stat.S_ISREG(before.st_mode)
    try:
        try:
            yield
        finally:
            _flush(descriptor)
        if undoable:
            os.fsync(descriptor)  # Some file systems say only now that they are full.
    except BaseException:
        if undoable and os.fstat(descriptor).st_size > before.st_size:
            with suppress(OSError):
                os.ftruncate(descriptor, before.st_size)
                os.lseek(descriptor, before.st_size, os.SEEK_SET)
        raise


def _flush(descriptor: int) -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again on its way out, with a traceback.
        stuck, sys.stdout = sys.stdout, io.StringIO()
        kept = os.dup(descriptor)
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        stuck.flush()
        os.dup2(kept, descriptor)
        raise
