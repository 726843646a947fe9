"""Whose turn it is, where only so many runs of a job, or chains of a trigger, may go on at once."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, NamedTuple, TypeVar

from runcue.api.base import Resource
from runcue.api.chain import Cause
from runcue.api.trigger import Trigger, TriggerState

MAX_WAITING = 1000

Turn = Literal["go", "wait", "queue full"]
R = TypeVar("R", bound=Resource)


def first_come(waiting: Iterable[R]) -> list[R]:
    """Creation times are whole seconds; within one, the order of arrival is kept."""
    return sorted(waiting, key=lambda r: r.metadata.creation_timestamp or datetime.min)  # noqa: DTZ901


def must_wait(free: int, waiting: int, is_new: bool) -> bool:
    """Whether it waits wherever it is in the line, which saves sorting a long one for each of its members."""
    return free <= 0 and not (is_new and waiting > MAX_WAITING)


def turn(ahead: int, free: int, is_new: bool) -> Turn:
    if ahead < free:
        return "go"
    return "queue full" if is_new and ahead - max(free, 0) >= MAX_WAITING else "wait"


class Places(NamedTuple):
    """Places under maxConcurrentChains. Due slots and waiting requests take turns for the last one."""

    free: int
    requests_waiting: int
    last_started: Cause | None

    def slot_may_fire(self) -> bool:
        yields = self.last_started == Cause.SCHEDULE and self.requests_waiting > 0
        return self.free > (1 if yields else 0)

    def free_for_requests(self, trigger: Trigger, now: datetime) -> int:
        slot = trigger.status.next_slot
        slot_is_due = trigger.status.state == TriggerState.ACTIVATED and slot is not None and slot <= now
        return self.free - (1 if slot_is_due and self.slot_may_fire() else 0)
