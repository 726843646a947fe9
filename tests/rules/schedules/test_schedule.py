import csv
from calendar import monthrange
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runcue.rules.schedules.schedule import ScheduleError, parse_schedule, parse_zone

at = datetime.fromisoformat
MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

with Path(__file__).with_name("cron-cases.tsv").open() as table:
    CASES = list(csv.reader(table, delimiter="\t"))[1:]


def next_slots(text, zone, after, count):
    schedule, slots = parse_schedule(text, zone), []
    while len(slots) < count and (after := schedule.next_after(after)):
        slots.append(after)
    return slots


@pytest.mark.parametrize(("text", "zone", "after", "expected"), CASES)
def test_worked_examples(text, zone, after, expected):
    if expected == "refused":
        with pytest.raises(ScheduleError):
            parse_schedule(text, zone)
    else:
        assert next_slots(text, zone, at(after), 3) == [at(slot) for slot in expected.split()]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("0 0 */1 * 1", "01-04 01-11 01-18"),  # */1 is still a star, so the weekday decides
        ("0 0 *,5 * 1", "01-04 01-11 01-18"),
        ("0 0 ? * mon", "01-04 01-11 01-18"),
        ("0 0 13 * */1", "01-13 02-13 03-13"),
        ("0 0 */2 * 1", "01-03 01-04 01-05"),  # */2 is not, so the two add up
        ("0 0 1-31 * 1", "01-02 01-03 01-04"),
        ("0 0 13 * 0-6", "01-02 01-03 01-04"),
        ("0 0 30 2 MON", "02-01 02-08 02-15"),
        ("0 0 20/5 * *", "01-20 01-25 01-30"),
        ("0 0 * * WED/2", "01-06 01-08 01-13"),
        ("0 0 1 feb-Dec/4 *", "02-01 06-01 10-01"),
        ("00\t00  09-09, * *", "01-09 02-09 03-09"),
        ("@weekly", "01-03 01-10 01-17"),
        ("@monthly", "02-01 03-01 04-01"),
        (" @midnight\n", "01-02 01-03 01-04"),
        ("cron(0 0 L-2 * ? *)", "01-29 02-26 03-29"),
        ("cron(0 0 L-30 * ? *)", "03-01 05-01 07-01"),
        ("cron(0 0 L-1W * ? *)", "01-29 02-26 03-30"),
        ("cron(0 0 31W * ? *)", "01-29 03-31 05-31"),
        ("cron(0 0 15,L * ? *)", "01-15 01-31 02-15"),
        ("cron(0 0 30-2 * ? *)", "01-02 01-30 01-31"),
        ("cron(0 0 /10 * ? *)", "01-11 01-21 01-31"),
        ("cron(0 0 1 NOV-FEB ? *)", "02-01 11-01 12-01"),
        ("cron(0 0 ? * L *)", "01-02 01-09 01-16"),
        ("cron(0 0 ? * 7 *)", "01-02 01-09 01-16"),
        ("cron(0 0 ? * 1 *)", "01-03 01-10 01-17"),
        ("cron(0 0 ? * FRI-MON/2 *)", "01-03 01-08 01-10"),
        ("cron(0 0 ? * fril *)", "01-29 02-26 03-26"),
        ("cron(0 0 ? * MON#5 *)", "03-29 05-31 08-30"),
    ],
)
def test_days_after_new_year_2027(text, days):
    assert next_slots(text, "UTC", at("2027-01-01T00:00Z"), 3) == [
        at(f"2027-{d}T00:00Z") for d in days.split()
    ]


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("@yearly", [2097, 2098, 2099]),
        ("0 0 29 2 *", [2104, 2108, 2112]),
        ("cron(0 0 1 1 ? 2150,2199)", [2150, 2199]),
        ("cron(0 0 1 1 ? 2090/50)", [2140, 2190]),
        ("cron(0 0 1 1 ? */100)", [2170]),
        ("cron(0 0 1 1 ? 2020)", []),
    ],
)
def test_years(text, years):
    assert [slot.year for slot in next_slots(text, "UTC", at("2096-03-01T00:00Z"), 3)] == years


@pytest.mark.parametrize(
    ("text", "zone", "after", "slots"),
    [
        pytest.param(
            "0,30 2,3 * * *", "Europe/Berlin", "2027-03-28T00:00Z",
            ["2027-03-28T03:00+02:00", "2027-03-28T03:30+02:00"], id="a gap and its end are one slot",
        ),
        pytest.param(
            "30 2 * * *", "Europe/Berlin", "2027-10-31T02:10+01:00",
            ["2027-11-01T02:30+01:00"], id="asked during the repeat",
        ),
        pytest.param(
            "0 0-23 * * *", "Europe/Berlin", "2027-10-31T01:30+02:00",
            ["2027-10-31T02:00+02:00", "2027-10-31T02:00+01:00"], id="all 24 hours follow real time",
        ),
        pytest.param(
            "15 2 * * *", "Australia/Lord_Howe", "2027-10-02T12:00Z",
            ["2027-10-03T02:30+11:00", "2027-10-04T02:15+11:00"], id="half-hour gap",
        ),
        pytest.param(
            "@daily", "America/Santiago", "2023-09-02T12:00Z",
            ["2023-09-03T01:00-03:00", "2023-09-04T00:00-03:00"], id="gap at midnight",
        ),
        pytest.param(
            "0 9 * * *", "Pacific/Apia", "2011-12-29T10:00-10:00",
            ["2011-12-31T00:00+14:00", "2011-12-31T09:00+14:00"], id="a whole day is skipped",
        ),
        pytest.param(
            "@every 1.5h", "Asia/Kolkata", "1970-01-01T00:00:00.5Z",
            ["1970-01-01T01:30Z", "1970-01-01T03:00Z"], id="@every knows no zone",
        ),
    ],
)  # fmt: skip
def test_clock_changes(text, zone, after, slots):
    found = next_slots(text, zone, at(after), len(slots))
    assert found == [at(slot) for slot in slots]
    assert {slot.tzinfo for slot in found} == {UTC}


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "five fields"),
        ("0 8 * * ? *", "write cron(0 8 * * ? *)"),
        ("0 0 * * 7", "Sunday is 0"),
        ("0 0 * * MONDAY", "SUN-SAT"),
        ("0 22-2 * * *", "22-23,0-2"),
        ("*/0 * * * *", "step of 0"),
        ("R * * * *", "0-59"),
        (", * * * *", "0-59"),
        ("\u0663 * * * *", "0-59"),
        ("0 0 L * *", "Glue's form"),
        ("0 0 * * 5#2", "Glue's form"),
        ("0 0 31 4,6 *", "never fires"),
        ("TZ=Europe/Berlin 0 2 * * *", "timeZone"),
        ("CRON_TZ=UTC @daily", "timeZone"),
        ("@dayly", "did you mean @daily?"),
        ("@reboot", "@hourly"),
        ("@every", "30s"),
        ("@every 30", "30s"),
        ("@every 0s", "at least 1s"),
        ("@every 1500ms", "whole number"),
        ("@every 99999999d", "never fires"),
        ("rate(5 minutes)", "@every 5m"),
        ("cron(0 8 * * ? *", "both brackets"),
        ("cron(0 8 * * ?)", "six fields"),
        ("cron(0 8 * * * *)", "exactly one ?"),
        ("cron(0 8 ? * ? *)", "exactly one ?"),
        ("cron(? 8 * * ? *)", "exactly one ?"),
        ("cron(0 8 ? * 0 *)", "Sunday is 1"),
        ("cron(0 8 ? * 2#6 *)", "#1 to #5"),
        ("cron(0 8 32W * ? *)", "1-31"),
        ("cron(0 8 L-31 * ? *)", "L-30"),
        ("cron(0 8 * * ? 2200)", "1970-2199"),
        ("cron(0 8 * * ? 2030-2028)", "2028-2030"),
        ("cron(0 8 30W 2 ? *)", "never fires"),
        ("cron(0 8 29 2 ? 2100)", "never fires"),
        ("cron(0 8 ? 2 2#5 2027)", "never fires"),
    ],
)
def test_refusals_say_what_to_change(text, advice):
    with pytest.raises(ScheduleError) as refusal:
        parse_schedule(text)
    assert advice in str(refusal.value)
    assert refusal.value.field == "schedule"


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("europe/berlin", "mean Europe/Berlin?"),
        ("Europe/Berln", "mean Europe/Berlin?"),
        ("New York", "mean America/New_York?"),
        ("utc", "mean UTC?"),
        ("UTC+2", "mean Etc/GMT-2?"),
        ("-05:00", "mean Etc/GMT+5?"),
        ("Local", "IANA"),
        ("localtime", "IANA"),
        ("Europe", "IANA"),
        ("", "IANA"),
    ],
)
def test_unknown_zones(name, advice):
    for parse in (parse_zone, lambda zone: parse_schedule("@every 1h", zone)):
        with pytest.raises(ScheduleError) as refusal:
            parse(name)
        assert advice in str(refusal.value)
        assert refusal.value.field == "timeZone"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("0 0 1,31 * *", "31st skips short months"),
        ("cron(0 0 30W * ? *)", "30th skips February"),
        ("0 0 29 2 *", "leap years"),
        ("cron(0 0 ? * 2#5 *)", "only four"),
        ("cron(0 0 L-29 * ? *)", "short months"),
        ("*/90 * * * *", "@every 90m"),
        ("0 */5 * * *", "@every 5h"),
        ("0 9 13 * FRI", "either"),
    ],
)
def test_surprises_have_a_note(text, note):
    assert note in parse_schedule(text).note


@pytest.mark.parametrize("text", ["0 0 31 1,3 *", "0 0 1-31 * *", "*/15 */6 * * 1", "@every 7s", "@daily"])
def test_plain_schedules_have_no_note(text):
    assert parse_schedule(text).note is None


@pytest.mark.parametrize(("text", "gap"), [("@every 1s", timedelta(seconds=1)), ("* * * * *", MINUTE)])
def test_years_of_slots_are_counted_without_listing_them(text, gap):
    first, last = at("2020-01-01T00:00Z"), at("2030-01-01T00:00Z")
    count, newest = parse_schedule(text, "Europe/Berlin").between(first, last, 2)
    assert (count, newest) == ((last - first) // gap + 1, [last - gap, last])


@pytest.mark.parametrize("text", ["@every 1m", "* * * * *"])
def test_edges_of_a_range(text):
    schedule, noon, tick = parse_schedule(text), at("2027-01-01T12:00Z"), timedelta(microseconds=1)
    assert schedule.between(noon, noon, 5) == (1, [noon])
    assert schedule.between(noon, noon, 0) == (1, [])
    assert schedule.between(noon + tick, noon + MINUTE - tick, 5) == (0, [])
    assert schedule.between(noon, noon - DAY, 5) == (0, [])
    assert schedule.next_after(noon - tick) == noon
    assert schedule.next_after(datetime.max.replace(tzinfo=UTC)) is None


CLOCK_CHANGES = [
    ("Europe/Berlin", "2027-03-28T01:00Z"),
    ("Europe/Berlin", "2027-10-31T01:00Z"),
    ("Europe/Dublin", "2027-10-31T01:00Z"),  # its summer time is the standard one
    ("America/New_York", "2150-03-08T07:00Z"),
    ("Australia/Sydney", "2027-04-03T16:00Z"),
    ("Australia/Lord_Howe", "2027-04-03T15:00Z"),  # by half an hour
    ("Australia/Lord_Howe", "2027-10-02T15:30Z"),
    ("America/Santiago", "2023-09-03T04:00Z"),  # at midnight
    ("America/Santiago", "2023-04-02T03:00Z"),
    ("America/Havana", "2023-11-05T05:00Z"),
    ("America/St_Johns", "2010-11-07T02:31Z"),  # from 00:01 back into the day before
    ("Antarctica/Troll", "2027-10-31T01:00Z"),  # by two hours
    ("Pacific/Apia", "2011-12-30T10:00Z"),  # a day forward
    ("Pacific/Kwajalein", "1969-09-30T13:00Z"),  # 23 hours back
]


def watch_the_clock(zone, first, last, wanted, every_hour):
    """The oracle: looks at the wall clock once a minute, and remembers the latest time it has shown."""
    slots, latest = [], None
    for index in range((last - first) // MINUTE + 1):
        instant = first + index * MINUTE
        wall = instant.astimezone(zone).replace(tzinfo=None)
        latest = latest or wall - MINUTE
        newly_passed = [latest + (n + 1) * MINUTE for n in range((wall - latest) // MINUTE)]
        if any(map(wanted, [wall] if every_hour else newly_passed)):
            slots.append(instant)
        latest = max(latest, wall)
    return slots


@pytest.mark.parametrize(("zone", "change"), CLOCK_CHANGES)
@settings(seeded, max_examples=12)
@given(
    minutes=st.sets(st.sampled_from([0, 1, 15, 30, 45, 59]), min_size=1, max_size=3),
    hours=st.none() | st.sets(st.sampled_from([0, 1, 2, 3, 12, 23]), min_size=1),
    weekdays=st.sets(st.integers(0, 6), min_size=3),
    minutes_from_change=st.sampled_from([-1500, -61, -1, 0, 1, 29, 60]),
)
def test_agrees_with_watching_the_clock(zone, change, minutes, hours, weekdays, minutes_from_change):
    def wanted(wall):
        return (
            wall.minute in minutes and wall.hour in (hours or range(24)) and wall.isoweekday() % 7 in weekdays
        )

    clock, change = ZoneInfo(zone), at(change)
    assert change.astimezone(clock).utcoffset() != (change - MINUTE).astimezone(clock).utcoffset()
    minute, hour, weekday = (",".join(map(str, field or "*")) for field in (minutes, hours, weekdays))
    text = f"{minute} {hour} * * {weekday}"
    first, last = change + minutes_from_change * MINUTE, change + 1.5 * DAY
    watched = watch_the_clock(clock, change - 1.5 * DAY, last, wanted, every_hour=hours is None)
    expected = [slot for slot in watched if slot >= first]

    assert parse_schedule(text, zone).between(first, last, 1000) == (len(expected), expected)
    assert parse_schedule(text, zone).between(first, last, 3) == (len(expected), expected[-3:])
    *found, beyond = next_slots(text, zone, first - MINUTE, len(expected) + 1)
    assert found == expected
    assert beyond > last


def nearest_weekday(month, number):
    if not 1 <= number <= len(month):
        return []
    return [min((day for day in month if day.weekday() < 5), key=lambda day: abs(day.day - number))]


def on_weekday(month, glue_number):
    return [day for day in month if day.isoweekday() % 7 + 1 == glue_number]


def walk(first, last, step, highest):
    values = [first]
    while values[-1] != last:
        values.append(values[-1] % highest + 1)
    return values[::step]


_date, _back, _weekday, _step = st.integers(1, 31), st.integers(0, 30), st.integers(1, 7), st.integers(1, 4)
# Glue's three middle fields, and an oracle that picks from the list of a month's dates.
GLUE_DAYS = st.one_of(
    _date.map(lambda n: (f"{n}W * ?", lambda month: nearest_weekday(month, n))),
    _back.map(lambda n: (f"L-{n} * ?", lambda month: month[::-1][n : n + 1])),
    _back.map(lambda n: (f"L-{n}W * ?", lambda month: nearest_weekday(month, len(month) - n))),
    _weekday.map(lambda n: (f"? * {n}L", lambda month: on_weekday(month, n)[-1:])),
    st.builds(
        lambda n, k: (f"? * {n}#{k}", lambda month: on_weekday(month, n)[k - 1 : k]),
        _weekday,
        st.integers(1, 5),
    ),
    st.builds(
        lambda a, b, step: (
            f"{a}-{b}/{step} * ?",
            lambda month: [d for d in month if d.day in walk(a, b, step, 31)],
        ),
        _date,
        _date,
        _step,
    ),
    st.builds(
        lambda a, b, step: (
            f"? * {a}-{b}/{step}",
            lambda month: sorted(day for n in walk(a, b, step, 7) for day in on_weekday(month, n)),
        ),
        _weekday,
        _weekday,
        _step,
    ),
)


@settings(seeded, max_examples=300)
@given(days=GLUE_DAYS, year=st.integers(1970, 2197))
def test_glue_days_agree_with_the_calendar(days, year):
    fields, pick = days
    months = [
        [date(y, m, d + 1) for d in range(monthrange(y, m)[1])]
        for y in (year, year + 2)
        for m in range(1, 13)
    ]
    expected = [day for month in months for day in pick(month)]
    schedule = parse_schedule(f"cron(0 0 {fields} {year}-{year + 2}/2)")
    count, slots = schedule.between(at(f"{year - 1}-06-01T00:00Z"), at(f"{year + 4}-01-01T00:00Z"), 1000)
    assert (count, [slot.date() for slot in slots]) == (len(expected), expected)


@seeded
@given(
    form=st.sampled_from(
        ["{} 0 * * *", "0 0 {} * *", "0 0 * * {}", "cron(0 0 {} * ? *)", "cron(0 0 ? * {} *)"]
    ),
    field=st.text("0123*?,-/#LW", min_size=1, max_size=5),
)
def test_any_field_is_refused_or_fires(form, field):
    try:
        schedule = parse_schedule(form.format(field))
    except ScheduleError:
        return
    assert schedule.next_after(at("2027-01-01T00:00Z")) > at("2027-01-01T00:00Z")
