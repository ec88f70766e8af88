import pytest

from competitions.rules.tables import Ended, Result, table
from tests.conformance.cases import read_cases


@pytest.mark.parametrize("case", read_cases("standings.jsonl"), ids=lambda case: case.get("id"))
def test_results_make_the_expected_table(case):
    results = [
        Result(tuple(one["players"]), tuple(one["scores"]), Ended(one["ended"]), one.get("loser"))
        for one in case["games"]
    ]

    rows = table(case["players"], results, case["byes"])

    assert [row.rank for row in rows] == [row["rank"] for row in case["table"]]
    assert {row.player: (row.rank, row.points, row.spread) for row in rows} == {
        row["player"]: (row["rank"], row["points"], row["spread"]) for row in case["table"]
    }
