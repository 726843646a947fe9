import random

import pytest

from runcue.api.trigger import MissedSlots, TriggerStatus
from runcue.rules.schedules import slots
from runcue.rules.schedules.schedule import parse_schedule
from tests.builders import NOON, at, trigger

HOURLY, HOUR = parse_schedule("@hourly"), 3600


def drain(status, policy, now, schedule=HOURLY):
    fired = []
    while True:
        status, slot, _ = slots.due_slot(status, schedule, MissedSlots(policy), now)
        if slot is None:
            return status, fired
        fired.append(slot)
        status = slots.having_fired(status, schedule, slot, "uid")


@pytest.mark.parametrize(
    ("policy", "seconds", "hours_fired", "skipped"),
    [
        ("Latest", -1, [], 0),
        ("Latest", 0, [0], 0),
        ("Latest", 3 * HOUR + 900, [3], 3),
        ("All", 3 * HOUR + 900, [0, 1, 2, 3], 0),
        ("All", 1200 * HOUR, list(range(201, 1201)), 201),
        ("None", 59, [0], 0),
        ("None", 60, [], 1),
        ("None", 3 * HOUR + 59, [3], 3),
        ("None", 3 * HOUR + 900, [], 4),
    ],
)
def test_missed_slots(policy, seconds, hours_fired, skipped):
    status, fired = drain(TriggerStatus(next_slot=NOON), policy, at(seconds))
    assert fired == [at(hour * HOUR) for hour in hours_fired]
    assert (status.skipped_slots, status.next_slot) == (skipped, HOURLY.next_after(at(seconds)))


@pytest.mark.parametrize("policy", list(MissedSlots))
@pytest.mark.parametrize("seed", range(15))
def test_every_slot_fires_once_or_is_counted_as_skipped(policy, seed):
    dice, schedule = random.Random(seed), parse_schedule("@every 30s")
    status, fired, second, latest = TriggerStatus(next_slot=NOON), [], 0, 0
    for _ in range(60):
        second += dice.choice([1, 7, 30, 200, -45])  # the clock is sometimes set back
        latest = max(latest, second)
        due = slots.due_slot(status, schedule, policy, at(second))
        if due.slot is None or dice.random() < 0.3:  # busy
            status = due.status
        else:  # after a crash, only the chain tells what was decided
            status = slots.having_fired(dice.choice([status, due.status]), schedule, due.slot, "uid")
            fired.append(due.slot)
    status, rest = drain(status, policy, at(latest), schedule)
    assert fired + rest == sorted(set(fired + rest))
    assert len(fired + rest) + status.skipped_slots == latest // 30 + 1


def test_counting_starts_afresh_after_an_edit_or_a_restore_but_not_otherwise():
    first = trigger()
    status = slots.counting_from(first, TriggerStatus(), HOURLY, at(-1))
    restored = first.replace(metadata=first.metadata.replace(uid="another"))
    edits = (
        first,
        trigger(timeout="1h"),
        trigger(timeZone="Etc/GMT"),
        trigger(schedule="0 * * * *"),
        restored,
    )
    nexts = [slots.counting_from(edited, status, HOURLY, at(5 * HOUR)).next_slot for edited in edits]
    assert nexts == [NOON, NOON, at(6 * HOUR), at(6 * HOUR), at(6 * HOUR)]


def test_a_slot_that_fired_is_not_counted_again_when_the_clock_is_behind():
    assert slots.counting_from(trigger(), TriggerStatus(last_slot=NOON), HOURLY, at(-30)).next_slot == at(
        HOUR
    )
