from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from runcue.api.slots import WaitFor
from runcue.rules.schedules.offsets import shifted
from runcue.rules.schedules.schedule import parse_schedule
from runcue.rules.schedules.upstream import needed_slots
from runcue.rules.schedules.wait_faults import wait_fault
from tests.builders import NOON, trigger

BERLIN = "Europe/Berlin"


def local(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(BERLIN))


def needed(own, slot, upstream, *, zone=BERLIN, is_self=False, **wait):
    theirs = parse_schedule(upstream, zone)
    span = needed_slots(
        WaitFor(trigger="up", **wait),
        local(slot).astimezone(NOON.tzinfo),
        parse_schedule(own, BERLIN),
        BERLIN,
        theirs,
        is_self=is_self,
    )
    slots = theirs.between(*span, 1000)[1] if span else []
    return [f"{slot.astimezone(ZoneInfo(BERLIN)):%m-%d %H:%M}" for slot in slots]


@pytest.mark.parametrize("zone", [BERLIN, "UTC", "America/New_York"])
@pytest.mark.parametrize(("day", "count"), [("2026-03-30", 23), ("2026-06-02", 24), ("2026-10-26", 25)])
def test_yesterday_has_23_24_or_25_hours(day, count, zone):
    slots = needed("0 5 * * *", f"{day}T05:00", "@hourly", zone=zone, period="Day", offset="-1d")
    assert (len(slots), slots[0][-5:], slots[-1][-5:]) == (count, "00:00", "23:00")


@pytest.mark.parametrize(
    ("own", "slot", "upstream", "wait", "expected"),
    [
        ("0 5 * * *", "2026-06-02T05:00", "0 2 * * *", {}, ["06-02 02:00"]),
        ("0 5 * * *", "2026-06-02T05:00", "0 5 * * *", {}, ["06-02 05:00"]),
        ("0 5 * * *", "2026-06-02T05:00", "0 6 * * *", {}, ["06-01 06:00"]),
        ("0 5 * * *", "2026-06-02T05:00", "0 2,14 * * *", {}, ["06-01 14:00", "06-02 02:00"]),
        ("@hourly", "2026-06-02T09:00", "0 2 * * *", {}, ["06-02 02:00"]),
        ("0 5 * * 1-5", "2026-06-01T05:00", "0 2 * * *", {}, ["05-30 02:00", "05-31 02:00", "06-01 02:00"]),
        ("0 5 * * *", "2026-06-02T05:00", "0 6 * * *", {"offset": "2h"}, ["06-02 06:00"]),
        ("0 5 * * *", "2026-06-01T05:00", "0 2 * * 1-5", {"period": "Day", "offset": "-1d"}, []),
        ("0 5 * * *", "2026-06-03T05:00", "0 2 * * 0,1", {"period": "Week"}, ["06-01 02:00", "06-07 02:00"]),
        (
            "0 5 * * *",
            "2026-03-31T05:00",
            "0 2 1,28 * *",
            {"period": "Month", "offset": "-1mo"},
            ["02-01 02:00", "02-28 02:00"],
        ),
        (
            "10 * * * *",
            "2026-06-02T05:10",
            "*/30 * * * *",
            {"period": "Hour", "offset": "-1h"},
            ["06-02 04:00", "06-02 04:30"],
        ),
        ("0 5 * * *", "2026-06-02T05:00", "0 5 * * *", {"is_self": True}, ["06-01 05:00"]),
        (
            "0 5,6,7 * * *",
            "2026-06-02T06:00",
            "0 5,6,7 * * *",
            {"is_self": True, "period": "Day"},
            ["06-02 05:00"],
        ),
    ],
)
def test_needed_slots(own, slot, upstream, wait, expected):
    assert needed(own, slot, upstream, **wait) == expected


@pytest.mark.parametrize(
    ("time", "offset", "expected"),
    [
        ("2026-03-31T05:00", "-1mo", "2026-02-28T05:00"),
        ("2026-01-15T05:00", "-13mo1d2h", "2024-12-14T03:00"),
        ("2026-03-30T05:00", "-2d", "2026-03-28T05:00"),
        ("2026-03-30T05:00", "-48h", "2026-03-28T04:00"),
    ],
)
def test_months_and_days_follow_the_calendar(time, offset, expected):
    assert shifted(local(time), offset, ZoneInfo(BERLIN)) == local(expected)


def faults(**specs):
    triggers = {("data", name): trigger(name, **spec) for name, spec in specs.items()}
    found = {key[1]: wait_fault(each, triggers.get, NOON) for key, each in triggers.items()}
    return {name: why.reason for name, why in found.items() if why}


def waits(schedule, other, **wait):
    return {"schedule": schedule, "waitFor": [{"trigger": other, **wait}]}


@pytest.mark.parametrize(
    ("specs", "in_a_loop"),
    [
        ({"a": waits("@daily", "b"), "b": waits("@daily", "a")}, "ab"),
        (
            {
                "a": waits("@daily", "b"),
                "b": waits("@daily", "c"),
                "c": waits("@daily", "a"),
                "d": waits("@daily", "a"),
            },
            "abc",
        ),
        ({"a": waits("@hourly", "b"), "b": waits("0 3 * * *", "a")}, "ab"),
        ({"a": waits("0 5 * * *", "b", period="Day"), "b": waits("0 9 * * *", "a")}, "ab"),
        ({"a": waits("0 5 * * *", "b"), "b": waits("0 2 * * *", "a")}, ""),
        ({"a": waits("@daily", "b"), "b": waits("@daily", "a", offset="-1d")}, ""),
        ({"a": waits("@daily", "a")}, ""),
    ],
)
def test_only_waits_for_each_others_same_slots_are_a_loop(specs, in_a_loop):
    assert faults(**specs) == dict.fromkeys(in_a_loop, "Loop")


def test_an_unshared_trigger_reads_the_same_as_a_missing_one():
    waiting = trigger("close", waitFor=[{"trigger": "nightly", "namespace": "lake"}])

    def fault(**spec):
        other = trigger(**spec)
        return wait_fault(
            waiting, lambda _: other.replace(metadata=other.metadata.replace(namespace="lake")), NOON
        )

    assert fault(sharedWith=["data"]) is None
    assert fault() == fault(sharedWith=["other"]) == wait_fault(waiting, lambda _: None, NOON) is not None
