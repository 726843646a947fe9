from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runcue.api.fields import ArgumentSource
from runcue.rules.runs.arguments import formatted_time, merged_with_job, resolved, unknown_directive, variable
from runcue.rules.status_conditions import CannotRunError
from tests.builders import NOON, job

LOAD = job(
    defaultArguments={"my-key": "default", "mode": "append"}, nonOverridableArguments={"--bucket": "prod"}
).spec


@pytest.mark.parametrize(
    ("passed", "expected", "ignored"),
    [
        ({}, {"my-key": "default", "mode": "append", "--bucket": "prod"}, ()),
        ({"mode": "replace"}, {"my-key": "default", "mode": "replace", "--bucket": "prod"}, ()),
        ({"--MY_KEY": "x"}, {"my-key": "x", "mode": "append", "--bucket": "prod"}, ()),
        ({"my.key": ""}, {"my-key": "", "mode": "append", "--bucket": "prod"}, ()),
        ({"new": "x"}, {"my-key": "default", "mode": "append", "new": "x", "--bucket": "prod"}, ()),
        ({"BUCKET": "mine"}, {"my-key": "default", "mode": "append", "--bucket": "prod"}, ("BUCKET",)),
    ],
)
def test_override_add_and_ignore(passed, expected, ignored):
    merged = merged_with_job(LOAD, passed)
    assert list(merged.given.items()) == list(expected.items())
    assert merged.ignored == ignored


keys = st.from_regex(r"(--)?[abAB][-_.]?[abAB]?", fullmatch=True)
distinct = st.lists(keys, unique_by=variable, max_size=5)


@given(distinct, distinct, distinct)
def test_the_strongest_layer_wins_and_fixed_ones_come_last(defaults, passed, fixed):
    spec = job(
        defaultArguments=dict.fromkeys(defaults, "default"),
        nonOverridableArguments=dict.fromkeys(fixed, "fixed"),
    ).spec
    got = merged_with_job(spec, dict.fromkeys(passed, "passed")).given
    layers = (("default", defaults), ("passed", passed), ("fixed", fixed))
    assert sorted((variable(key), value) for key, value in got.items()) == sorted(
        {variable(key): value for value, layer in layers for key in layer}.items()
    )
    assert list(got)[len(got) - len(fixed) :] == fixed


@pytest.mark.parametrize(
    ("time_format", "offset", "instant", "zone", "expected"),
    [
        ("%Y-%m-%d", None, "2027-01-01T23:30Z", "Asia/Tokyo", "2027-01-02"),
        ("%Y-%m-%d", "-1d", "2027-03-01T00:00Z", "UTC", "2027-02-28"),
        # The day before is 23 hours long: a calendar day and 24 hours differ.
        ("%d %H:%M", "-1d", "2027-03-28T22:00Z", "Europe/Berlin", "28 00:00"),
        ("%d %H:%M", "-24h", "2027-03-28T22:00Z", "Europe/Berlin", "27 23:00"),
        # The second of two 02:30s.
        ("%H:%M%z", None, "2027-10-31T01:30Z", "Europe/Berlin", "02:30+0100"),
        ("%H:%M%z", "-1h", "2027-10-31T01:30Z", "Europe/Berlin", "02:30+0200"),
        ("%s %%s", None, "1970-01-02T00:00Z", "Asia/Tokyo", "86400 %s"),
        ("year=%Y/month=%-m", "+1d1h", "2027-01-30T23:00Z", "UTC", "year=2027/month=2"),
    ],
)
def test_scheduled_time(time_format, offset, instant, zone, expected):
    assert unknown_directive(time_format) is None
    assert formatted_time(time_format, offset, datetime.fromisoformat(instant), ZoneInfo(zone)) == expected


@pytest.mark.parametrize(("time_format", "unknown"), [("%Q", "%Q"), ("100%", "%"), ("%999999Y", "%9")])
def test_unknown_time_codes(time_format, unknown):
    assert unknown_directive(time_format) == unknown


def rows(outputs, **source):
    given = {"rows": ArgumentSource(step="extract", output="rows", **source)}
    return resolved(given, NOON, ZoneInfo("UTC"), {"extract": outputs}.get)["rows"]


def test_an_output_beats_its_default_even_when_empty():
    assert [rows({"rows": "7"}), rows({"rows": ""}, default="0"), rows({}, default="0")] == ["7", "", "0"]


@pytest.mark.parametrize(
    ("outputs", "says"), [({}, "output rows of an earlier step extract"), ({"rows": "\0"}, "NUL")]
)
def test_an_output_that_cannot_be_passed_fails_the_run(outputs, says):
    with pytest.raises(CannotRunError, match=says):
        rows(outputs)
