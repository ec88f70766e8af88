"""What import-linter cannot hold of the layout in docs/architecture.md."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
APPS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["root_packages"]


def files_holding(pattern, room):
    files = [path for app in APPS for path in (ROOT / app / room).rglob("*.py")]
    assert files
    return [str(path.relative_to(ROOT)) for path in files if re.search(pattern, path.read_text())]


@pytest.mark.parametrize("app", APPS)
def test_an_app_has_at_most_ten_loose_modules(app):
    assert len(list((ROOT / app).glob("[!_]*.py"))) <= 10


@pytest.mark.parametrize("room", ["queries", "services", "curation", "importing"])
def test_services_and_queries_see_no_request(room):
    # import-linter sees Django as one module, so it cannot forbid a part of it.
    assert not files_holding(r"\bdjango(\.| import .*)(http|shortcuts)\b", room)


@pytest.mark.parametrize("room", ["queries", "display"])
def test_rooms_that_read_write_nothing(room):
    writes = r"\.(save|create|delete|get_or_create|update_or_create|bulk_\w+)\(|\batomic\b"
    assert not files_holding(writes, room)


def test_views_hold_no_limit():
    assert not files_holding(r"\bLimit\(", "views")


def test_rules_read_no_clock():
    assert not files_holding(r"\b(datetime\.now|date\.today|time\.time)\(", "rules")
