"""Waits that can never end: for a trigger that is not available, or in a circle."""

from collections.abc import Callable, Iterator
from datetime import datetime

from runcue.api.reasons import Reason
from runcue.api.trigger import Trigger
from runcue.rules.schedules.schedule import Schedule, ScheduleError, parse_schedule
from runcue.rules.schedules.upstream import (
    TriggerKey,
    key_of_upstream,
    may_be_awaited,
    name_of_upstream,
    needed_slots,
    why_unavailable,
)
from runcue.rules.status_conditions import Why

TriggerLookup = Callable[[TriggerKey], Trigger | None]

# Whether a circle of waits blocks depends on the slots, so it is tried on this many of each member's.
_SLOTS_TRIED, _MOST_STEPS = 10, 200


def wait_fault(trigger: Trigger, trigger_at: TriggerLookup, now: datetime) -> Why | None:
    for wait in trigger.spec.wait_for:
        key = key_of_upstream(trigger.namespace, wait)
        if (found := trigger_at(key)) is None or not may_be_awaited(found, trigger.namespace):
            return Why(Reason.MISSING_REFERENCE, why_unavailable(trigger.namespace, key))
    own = _key(trigger)
    for member in _circle_of(trigger, trigger_at):
        for slot in _upcoming(member, now):
            if own in (path := _path_back(member, slot, trigger_at)):
                awaited = name_of_upstream(trigger.namespace, path[(path.index(own) + 1) % len(path)])
                return Why(
                    Reason.LOOP,
                    f"It waits for {awaited}, which in turn waits for the same slots of this trigger, so"
                    " neither can start. Remove one of the waits, or give one an offset such as -1d.",
                )
    return None


def _key(trigger: Trigger) -> TriggerKey:
    return trigger.namespace, trigger.name


def _upstreams(trigger: Trigger, trigger_at: TriggerLookup) -> Iterator[tuple[int, Trigger]]:
    for index, wait in enumerate(trigger.spec.wait_for):
        found = trigger_at(key_of_upstream(trigger.namespace, wait))
        if found and _key(found) != _key(trigger) and may_be_awaited(found, trigger.namespace):
            yield index, found


def all_upstream_of(trigger: Trigger, trigger_at: TriggerLookup) -> dict[TriggerKey, Trigger]:
    """The triggers that it waits for, directly or through others."""
    found, left = dict[TriggerKey, Trigger](), [trigger]
    while left:
        new = {
            _key(other): other for _, other in _upstreams(left.pop(), trigger_at) if _key(other) not in found
        }
        found |= new
        left += new.values()
    return found


def _circle_of(trigger: Trigger, trigger_at: TriggerLookup) -> list[Trigger]:
    upstream = all_upstream_of(trigger, trigger_at)
    return list(upstream.values()) if _key(trigger) in upstream else []


def _schedule(trigger: Trigger) -> Schedule | None:
    try:
        return parse_schedule(trigger.spec.schedule or "", trigger.spec.time_zone)
    except ScheduleError:
        return None  # that trigger reports it


def _upcoming(trigger: Trigger, now: datetime) -> Iterator[datetime]:
    schedule, slot = _schedule(trigger), now
    for _ in range(_SLOTS_TRIED):
        if schedule is None or (following := schedule.next_after(slot)) is None:
            return
        yield (slot := following)


def _path_back(start: Trigger, slot: datetime, trigger_at: TriggerLookup) -> list[TriggerKey]:
    """The triggers through which a slot comes to need itself, or a later slot of its own trigger."""
    left, seen = [(start, slot, [_key(start)])], set[tuple[TriggerKey, datetime]]()
    while left and len(seen) < _MOST_STEPS:
        trigger, time, path = left.pop()
        for index, upstream in _upstreams(trigger, trigger_at):
            own, theirs, wait = _schedule(trigger), _schedule(upstream), trigger.spec.wait_for[index]
            needed = (
                own
                and theirs
                and needed_slots(wait, time, own, trigger.spec.time_zone, theirs, is_self=False)
            )
            if not needed:
                continue
            if _key(upstream) == _key(start) and needed[1] >= slot:
                return path
            if _key(upstream) not in path and (_key(upstream), needed[1]) not in seen:
                seen.add((_key(upstream), needed[1]))
                left.append((upstream, needed[1], [*path, _key(upstream)]))
    return []
