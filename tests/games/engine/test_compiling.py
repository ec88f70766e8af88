import runpy

import numba
import pytest

SOURCE = """
from games.engine.compiling import kernel

@kernel
def double(number):
    return 2 * number
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads a kernel from a folder that cannot take a cache: even root can write into no file."""
    (tmp_path / "__pycache__").touch()
    (tmp_path / "doubling.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    return lambda: runpy.run_module("doubling")["double"]


def test_a_read_only_package_keeps_its_kernels_elsewhere(load, tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "data"))

    assert load()(1) == 2
    assert list((tmp_path / "data").rglob("*.nbc"))


def test_kernels_still_run_when_nothing_can_be_written(load, tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "__pycache__"))

    double = load()

    assert double(2) == 4
    assert double.stats.cache_path is None
