from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runcue.api.times import format_duration, parse_duration, parse_offset


@pytest.mark.parametrize(
    ("text", "seconds"), [("90s", 90), ("15m", 900), ("1h30m", 5400), ("2d", 172800), ("1h0m0s", 3600)]
)
def test_durations(text, seconds):
    assert parse_duration(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize("text", ["", "30", "1.5h", "30m1h", "-1h", "1 h", "1H", "5ms", "1h\n", "99999d"])
def test_other_spellings_are_refused(text):
    with pytest.raises(ValueError, match="such as 90s"):
        parse_duration(text)


@given(st.integers(0, 9999), st.integers(0, 99999), st.integers(0, 999999), st.integers(0, 99999999))
def test_any_duration_survives_being_stored_and_fits_a_pod(days, hours, minutes, seconds):
    duration = parse_duration(f"{days}d{hours}h{minutes}m{seconds}s")
    assert parse_duration(format_duration(duration)) == duration
    assert duration.total_seconds() < 2**31


@pytest.mark.parametrize(
    ("text", "months", "days", "hours"),
    [("-1d", 0, -1, 0), ("-1d2h", 0, -1, -2), ("+36h", 0, 0, 36), ("7d", 0, 7, 0), ("-2mo1d", -2, -1, 0)],
)
def test_offsets_keep_months_and_days_apart(text, months, days, hours):
    assert parse_offset(text) == (months, days, timedelta(hours=hours))
