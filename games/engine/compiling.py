"""How the kernels are compiled and cached."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

_F = TypeVar("_F", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without numba's reference counting, which costs an
# atomic operation for each array in each call and a third of the time spent compiling.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# numba notices changes to a kernel's own file only, and kernels elsewhere build on these two.
_SHARED = (Path(__file__).with_name(name) for name in ("kernels.py", "anagrams.py"))
_VERSION = zlib.crc32(b"".join(map(Path.read_bytes, _SHARED)))


def kernel(function: _F) -> _F:
    """`function` as machine code, compiled at its first call and then kept on disk.

    numba keeps it in NUMBA_CACHE_DIR, else beside the source, else in the user's cache folder.
    """
    function.__qualname__ += f"_{_VERSION:x}"  # It names the cached files.
    try:
        return cast(_F, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # None of those can be written: each process compiles for itself.
        return cast(_F, numba.njit(**_OPTIONS)(function))


def inner(function: _F) -> _F:
    """`function` as machine code that only a kernel can call, and that is cached with it."""
    return cast(_F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def _popcount(_context: Any, _bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), emit


popcount: Callable[[int], int] = intrinsic(_popcount)

# Makes a signed number of an unsigned one, which numba would otherwise mix into a float, and a
# plain one of a constant, for which it would compile the function that receives it again.
int64: Callable[[Any], int] = numba.int64
