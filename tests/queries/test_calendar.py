from datetime import datetime

import pytest

from runcue.api.chain import Chain
from runcue.api.trigger import Trigger
from runcue.cli.views.calendar import calendar_lines
from runcue.queries.calendar import calendar_of
from runcue.queries.slots import slots_of


def trigger(schedule, since, *ranges, zone="Europe/Berlin", **status):
    record = {
        "uid": "t",
        "completeSince": since,
        "schedules": [{"since": since, "schedule": schedule, "timeZone": zone}],
        "ranges": [dict(zip(("from", "to", "outcome"), each, strict=True)) for each in ranges],
    }
    spec = {"type": "Scheduled", "schedule": schedule, "timeZone": zone, "actions": [{"job": "load"}]}
    return Trigger.from_wire(
        {"metadata": {"name": "t", "uid": "t"}, "spec": spec, "status": {"slots": record, **status}}
    )


def shown(found, now, chains=None):
    return [line.plain for line in calendar_lines(slots_of(found, chains, datetime.fromisoformat(now)))]


def test_a_daily_trigger_has_a_row_for_each_month_since_its_record_began():
    daily = trigger(
        "0 2 * * *",
        "2026-02-24T12:00:00Z",
        ("2026-02-25T01:00:00Z", "2026-03-01T01:00:00Z", "Succeeded"),
        ("2026-03-02T01:00:00Z", "2026-03-03T01:00:00Z", "Failed"),
        ("2026-03-04T01:00:00Z", "2026-03-04T01:00:00Z", "Waived"),
        nextSlot="2026-03-07T01:00:00Z",
    )
    waiting = {"trigger": "t", "scheduledTime": "2026-03-03T01:00:00Z"}
    chain = Chain.from_wire({"metadata": {"name": "again"}, "spec": waiting})
    assert shown(daily, "2026-03-07T12:00:00Z", [chain]) == [
        "DAY      1     4     7     10    13    16    19    22    25    28    31",
        "2026-02  " + "? " * 24 + "+ + + +",
        "2026-03  + X w ~ - - w" + " ." * 24,
        "+ succeeded  X failed  w waiting  ~ waived  - not run  ? no record  . to come  (Europe/Berlin)",
        "Failed: 2026-03-02T02:00:00+01:00",
    ]


@pytest.mark.parametrize(("day", "at_two"), [("2026-03-29", None), ("2026-06-01", 1), ("2026-10-25", 2)])
def test_an_hourly_trigger_has_23_24_or_25_slots_in_a_row(day, at_two):
    slots = slots_of(
        trigger("0 * * * *", "2026-01-01T00:00:00Z"), None, datetime.fromisoformat(f"{day}T12:00:00Z")
    )
    cells = calendar_of(slots).rows[-1].cells
    assert [cell and cell.slots for cell in cells] == [1, 1, at_two, *[1] * 21]


def test_one_failure_shows_among_the_successes_of_its_hour():
    often = trigger(
        "@every 1s",
        "2026-03-01T00:00:00Z",
        ("2026-03-01T00:00:00Z", "2026-03-01T01:30:00Z", "Succeeded"),
        ("2026-03-01T01:30:01Z", "2026-03-01T01:30:01Z", "Failed"),
        ("2026-03-01T01:30:02Z", "2026-03-01T02:10:00Z", "Succeeded"),
        zone="UTC",
    )
    assert shown(often, "2026-03-01T02:10:00.5Z")[1] == "Sun 2026-03-01  + X +" + " ." * 21


def test_failures_from_before_the_calendar_are_counted():
    failures = [(f"2024-0{month}-01T00:00:00Z",) * 2 + ("Failed",) for month in range(1, 9)]
    lines = shown(trigger("@daily", "2024-01-01T00:00:00Z", *failures, zone="UTC"), "2026-03-07T12:00:00Z")
    assert lines[-6:-4] == [
        "Failed: 3 slots within 2024-01-01T00:00:00Z to 2024-03-01T00:00:00Z",
        "Failed: 2024-04-01T00:00:00Z",
    ]
