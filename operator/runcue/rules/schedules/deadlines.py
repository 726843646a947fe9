"""Which slots of a trigger are late."""

from datetime import datetime
from typing import NamedTuple

from runcue.api.reasons import Reason
from runcue.api.slots import Deadline, DeadlineStatus, SlotRecord
from runcue.api.times import format_instant
from runcue.rules.schedules.schedule import Schedule, parse_schedule
from runcue.rules.schedules.slot_record import active_schedule_of, segments
from runcue.rules.schedules.zones import SECOND
from runcue.rules.status_conditions import Why
from runcue.text import count_of


class Lateness(NamedTuple):
    status: DeadlineStatus
    check_again_at: datetime | None


def _daily(at: str, zone: str) -> Schedule:
    hour, minute = map(int, at.split(":"))
    return parse_schedule(f"{minute} {hour} * * *", zone)


def deadline_of(slot: datetime, deadline: Deadline, zone: str) -> datetime | None:
    return slot + deadline.after if deadline.after else _daily(deadline.at or "", zone).next_after(slot)


def _overdue_until(deadline: Deadline, zone: str, now: datetime) -> datetime:
    """The deadline of every slot up to this time has passed."""
    if deadline.after:
        return now - deadline.after
    return (_daily(deadline.at or "", zone).last_until(now) or now) - SECOND


def check_deadline(
    before: DeadlineStatus | None,
    deadline: Deadline,
    record: SlotRecord,
    cleared_until: datetime | None,
    now: datetime,
) -> Lateness:
    """No slot up to `cleared_until` is late: a later success has made up for it."""
    before = before or DeadlineStatus(checked_until=now)
    if record.complete_since is None:  # the trigger has never been on
        return Lateness(before, None)
    schedule, zone = active_schedule_of(record), record.schedules[-1].time_zone
    overdue_until = _overdue_until(deadline, zone, now)
    unchecked = max(before.checked_until.replace(microsecond=0) + SECOND, record.complete_since)
    first = max(before.oldest_late_slot or unchecked, record.complete_since)
    first = max(first, cleared_until + SECOND) if cleared_until else first

    count, oldest, newest, checked_until = 0, None, None, before.checked_until
    # A clock that was set back must not lose sight of the slots that are already known to be late.
    for segment in segments(record, first, max(now, checked_until)):
        if segment.is_done:  # it has met its deadline, so running it again can't make it late
            checked_until = max(checked_until, segment.last)
            continue
        last = min(segment.last, max(overdue_until, before.checked_until)).replace(microsecond=0)
        late, slots = schedule.between(segment.first, last, 1)
        if late:
            count, oldest, newest = count + late, oldest or schedule.first_from(segment.first), slots[0]
            checked_until = max(checked_until, slots[0])
        if (
            following := schedule.first_from(max(last + SECOND, segment.first))
        ) and following <= segment.last:
            break  # this slot still has time
    status = DeadlineStatus(
        checked_until=checked_until, late_slots=count, oldest_late_slot=oldest, newest_late_slot=newest
    )
    upcoming = schedule.next_after(max(checked_until, overdue_until, first - SECOND))
    return Lateness(status, upcoming and deadline_of(upcoming, deadline, zone))


def why_late(status: DeadlineStatus) -> Why | None:
    if not status.oldest_late_slot or not status.newest_late_slot:
        return None
    newest = format_instant(status.newest_late_slot)
    if status.late_slots == 1:
        return Why(Reason.DEADLINE_MISSED, f"The slot of {newest} has not succeeded by its deadline.")
    return Why(
        Reason.DEADLINE_MISSED,
        f"{count_of(status.late_slots, 'slot')} have not succeeded by their deadline, from"
        f" {format_instant(status.oldest_late_slot)} to {newest}.",
    )
