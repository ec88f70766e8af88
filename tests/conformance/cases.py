"""Finds outside test cases, in the folder that WORDSITE_CASES names."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("WORDSITE_CASES") or Path(__file__).parents[3] / "shared" / "cases")


def case_file(name):
    """The file's path. If it is absent the caller is skipped, unless CI was given the cases."""
    if not (FOLDER / name).is_file():
        if os.environ.get("CI") == "true" and FOLDER.parent.is_dir():
            pytest.fail(f"{name} is missing from {FOLDER}")
        pytest.skip(f"{name} is not in {FOLDER}; set WORDSITE_CASES", allow_module_level=True)
    return FOLDER / name


def read_cases(name):
    lines = case_file(name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if line.strip()]
