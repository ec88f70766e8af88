from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.clocks import CLOCKS, NO_TIME, runs_out, time_run

START = datetime(2026, 3, 1, tzinfo=UTC)
SECOND, MINUTE, HOUR = (timedelta(**{unit: 1}) for unit in ("seconds", "minutes", "hours"))

# Whole minutes around the start, which a test can count one by one.
spans = st.lists(st.tuples(st.integers(-30, 120), st.integers(1, 40)), max_size=6)


def pauses_of(spans):
    return [(START + at * MINUTE, START + (at + length) * MINUTE) for at, length in spans]


def running_minutes(spans):
    paused = {minute for at, length in spans for minute in range(at, at + length)}
    return [minute for minute in range(400) if minute not in paused]


def banks_after(clock, turns):
    bank = clock.bank
    for took in turns:
        bank = clock.bank_after(bank, clock.time_for_turn(bank) - took)
        yield bank


def test_the_clocks_on_offer():
    assert " ".join(CLOCKS) == "24h 72h 7d 8h+48h 24h+5d 5+10 10+10 20+0"
    assert [code for code, clock in CLOCKS.items() if clock.is_live] == ["5+10", "10+10", "20+0"]


def test_only_time_beyond_the_allowance_comes_out_of_the_bank():
    clock = CLOCKS["8h+48h"]
    banks = list(banks_after(clock, [3 * HOUR, 11 * HOUR, 20 * HOUR]))
    assert banks == [48 * HOUR, 45 * HOUR, 33 * HOUR]
    assert clock.time_for_turn(banks[-1]) == 41 * HOUR


def test_a_live_turn_costs_its_time_and_earns_the_increment():
    banks = list(banks_after(CLOCKS["10+10"], [25 * SECOND, 4 * SECOND]))
    assert banks == [9 * MINUTE + 45 * SECOND, 9 * MINUTE + 51 * SECOND]


@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
@given(shares=st.lists(st.floats(0, 1), max_size=20))
def test_no_time_is_made_or_lost(clock, shares):
    bank, charged = clock.bank, NO_TIME
    for share in shares:
        time = clock.time_for_turn(bank)
        took = time * share
        charged += max(took - clock.allowance, NO_TIME)
        bank = clock.bank_after(bank, time - took)
        assert bank >= NO_TIME
    assert bank == clock.bank - charged + len(shares) * clock.increment


@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
def test_no_first_turn_is_urgent_for_more_than_half_of_its_time(clock):
    assert NO_TIME < clock.warning(clock.bank) <= clock.time_for_turn(clock.bank) / 2


@settings(max_examples=300)
@given(spans, st.integers(1, 100))
def test_a_clock_runs_out_after_its_last_running_minute(spans, minutes):
    deadline = runs_out(START, minutes * MINUTE, pauses_of(spans))
    assert deadline == START + (running_minutes(spans)[minutes - 1] + 1) * MINUTE
    assert time_run(START, deadline, pauses_of(spans)) == minutes * MINUTE


@settings(max_examples=300)
@given(spans, st.integers(-10, 200))
def test_paused_time_counts_once_however_the_pauses_overlap(spans, end):
    ran = sum(minute < end for minute in running_minutes(spans))
    assert time_run(START, START + end * MINUTE, pauses_of(spans * 2)) == ran * MINUTE
