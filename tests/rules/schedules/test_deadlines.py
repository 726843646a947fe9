import random
from datetime import UTC, datetime

import pytest

from runcue.api.slots import Deadline, SlotOutcome
from runcue.rules.schedules import slot_record
from runcue.rules.schedules.deadlines import check_deadline, deadline_of
from tests.builders import at
from tests.rules.schedules.test_slot_record import HOUR, record_of


@pytest.mark.parametrize(
    ("slot", "deadline", "expected"),
    [
        ("2026-06-02T03:00", {"at": "08:00"}, "2026-06-02T06:00"),
        ("2026-06-02T06:00", {"at": "8:00"}, "2026-06-03T06:00"),
        ("2026-03-28T22:00", {"at": "02:30"}, "2026-03-29T01:00"),  # 02:30 does not exist that night
        ("2026-03-28T22:00", {"after": "6h"}, "2026-03-29T04:00"),
    ],
)
def test_when_a_deadline_falls(slot, deadline, expected):
    slot, expected = (datetime.fromisoformat(text).replace(tzinfo=UTC) for text in (slot, expected))
    assert deadline_of(slot, Deadline.from_wire(deadline), "Europe/Berlin") == expected


@pytest.mark.parametrize("deadline", [{"after": "90m"}, {"after": "10m"}, {"at": "18:00"}])
@pytest.mark.parametrize("seed", range(10))
def test_the_late_slots_are_those_past_their_deadline_that_came_while_it_was_on(seed, deadline):
    dice, deadline = random.Random(seed), Deadline.from_wire(deadline)
    record, status, is_on, due, done, wake_at = record_of(), None, True, set(), set(), None
    for second in range(60, 40 * HOUR, 600):
        now, count_before = at(second), status.late_slots if status else 0
        if is_on and second % HOUR == 60 and second > 60:
            due.add(at(second - 60))
        if dice.random() < 0.03:
            is_on = not is_on
            record = (
                slot_record.switched_on(record, now, None) if is_on else slot_record.switched_off(record, now)
            )
        if due - done and dice.random() < 0.2:
            slot, outcome = dice.choice(sorted(due - done)), dice.choice(list(SlotOutcome))
            record = slot_record.with_outcome(record, slot, slot, outcome)
            done |= {slot} if outcome.is_done else set()
        was_told = wake_at is not None and wake_at <= now
        status, wake_at = check_deadline(status, deadline, record, None, now)
        late = sorted(slot for slot in due - done if deadline_of(slot, deadline, "UTC") <= now)
        assert (status.late_slots, status.oldest_late_slot) == (len(late), late[0] if late else None)
        assert was_told or status.late_slots <= count_before


def test_a_slot_that_was_on_time_is_not_late_when_it_is_run_again():
    deadline, slot = Deadline.from_wire({"after": "10m"}), at(HOUR)
    status, _ = check_deadline(None, deadline, record_of(), None, at(1))
    record = slot_record.with_outcome(record_of(), slot, slot, SlotOutcome.SUCCEEDED)
    status, _ = check_deadline(status, deadline, record, None, at(HOUR + 60))
    assert check_deadline(status, deadline, record, None, at(HOUR + 900)).status == status
    record = slot_record.with_outcome(record, slot, slot, SlotOutcome.RUNNING)
    assert check_deadline(status, deadline, record, None, at(HOUR + 900)).status.late_slots == 0


def test_a_late_slot_stays_late_when_the_clock_is_set_back_to_before_it():
    deadline = Deadline.from_wire({"after": "10m"})
    status, _ = check_deadline(None, deadline, record_of(), None, at(1))
    for second in (HOUR + 900, HOUR - 60, HOUR + 960):
        status, _ = check_deadline(status, deadline, record_of(), None, at(second))
        assert (status.late_slots, status.oldest_late_slot) == (1, at(HOUR))


def test_a_check_in_the_last_second_before_a_deadline_does_not_excuse_the_slot():
    deadline = Deadline.from_wire({"after": "90m"})
    record = slot_record.with_outcome(record_of(), at(2 * HOUR), at(2 * HOUR), SlotOutcome.SUCCEEDED)
    status, _ = check_deadline(None, deadline, record_of(), None, at(1))
    status, again_at = check_deadline(status, deadline, record, None, at(2.5 * HOUR - 0.5))
    assert (status.late_slots, again_at) == (0, at(2.5 * HOUR))
    assert check_deadline(status, deadline, record, None, again_at).status.late_slots == 1
