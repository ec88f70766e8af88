"""Commands on a site that has never been started."""

import pytest

pytestmark = [pytest.mark.processes, pytest.mark.database]


def test_a_check_names_the_empty_database_and_an_import_sets_it_up(new_site, tmp_path):
    refused = new_site.run("verify_games", check=False)
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, "the database is empty" in line) == (1, True)

    (tmp_path / "puzzles.csv").write_text("date,answer,grid\n2026-01-05,NORTH,ACEFGHIKLNORSTYZ\n")
    new_site.run("import_puzzles", "puzzles.csv")
    assert "2026-01-05,NORTH,ACEFGHIKLNORSTYZ" in new_site.run("export_puzzles").stdout
