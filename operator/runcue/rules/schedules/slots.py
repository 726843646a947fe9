"""Which slot of a schedule fires now, and which are skipped."""

import hashlib
from datetime import datetime, timedelta
from typing import NamedTuple

from runcue.api.trigger import MissedSlots, Trigger, TriggerStatus
from runcue.rules.schedules.schedule import Schedule

_ON_TIME = timedelta(minutes=1)
_BACKLOG = {MissedSlots.ALL: 1000, MissedSlots.LATEST: 1, MissedSlots.NONE: 1}
_TICK = timedelta(seconds=1)


class Due(NamedTuple):
    status: TriggerStatus
    """With the skipped slots counted and left behind."""
    slot: datetime | None
    look_again_at: datetime | None


def counting_from(
    trigger: Trigger, status: TriggerStatus, schedule: Schedule, now: datetime
) -> TriggerStatus:
    """Slots from before activation, an edit of the schedule or zone, or a restore never fire."""
    spelling = f"{trigger.uid} {trigger.spec.schedule} {trigger.spec.time_zone}"
    schedule_id = hashlib.sha256(spelling.encode()).hexdigest()[:12]
    if status.schedule_id == schedule_id:
        return status
    after = max(now, status.last_slot or now)  # the clock may have been set back
    return status.replace(schedule_id=schedule_id, next_slot=schedule.next_after(after))


def not_counting(status: TriggerStatus) -> TriggerStatus:
    return status.replace(schedule_id="", next_slot=None)


def due_slot(status: TriggerStatus, schedule: Schedule, policy: MissedSlots, now: datetime) -> Due:
    if status.next_slot is None or status.next_slot > now:
        return Due(status, None, status.next_slot)
    _, kept = schedule.between(status.next_slot, now, _BACKLOG[policy])
    following = schedule.next_after(now)
    if policy == MissedSlots.NONE:
        kept = [slot for slot in kept if now - slot < _ON_TIME]
    if not kept:
        return Due(_skipping_until(status, schedule, now).replace(next_slot=following), None, following)
    status = _skipping_until(status, schedule, kept[0] - _TICK).replace(next_slot=kept[0])
    too_late = kept[0] + _ON_TIME if policy == MissedSlots.NONE else None
    return Due(status, kept[0], min(filter(None, (following, too_late)), default=None))


def having_fired(
    status: TriggerStatus, schedule: Schedule | None, slot: datetime, chain_uid: str
) -> TriggerStatus:
    if schedule and status.next_slot and status.next_slot <= slot:
        status = _skipping_until(status, schedule, slot - _TICK).replace(next_slot=schedule.next_after(slot))
    return status.replace(last_slot=slot, last_slot_chain_uid=chain_uid)


def _skipping_until(status: TriggerStatus, schedule: Schedule, last: datetime) -> TriggerStatus:
    if status.next_slot is None or status.next_slot > last:
        return status
    count, newest = schedule.between(status.next_slot, last, 1)
    return (
        status.replace(skipped_slots=status.skipped_slots + count, last_skipped_slot=newest[0])
        if count
        else status
    )
