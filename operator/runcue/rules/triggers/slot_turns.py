"""Under maxConcurrentChains, a due slot or batch and waiting requests take turns for the last free place."""

from collections.abc import Iterable
from datetime import datetime

from runcue.api.chain import Cause, Chain
from runcue.api.reasons import Reason
from runcue.api.trigger import Trigger, TriggerState
from runcue.rules.concurrency import ConcurrencyLimit
from runcue.rules.triggers.last_chain import last_started


def cause_of_last_start(chains: Iterable[Chain]) -> Cause | None:
    last = last_started(chains)
    return last.status.cause if last else None


def slot_may_fire(limit: ConcurrencyLimit, last_cause: Cause | None) -> bool:
    yields = last_cause in (Cause.SCHEDULE, Cause.EVENT) and limit.waiting > 0
    return limit.free > (1 if yields else 0)


def limit_for_requests(
    limit: ConcurrencyLimit, last_cause: Cause | None, trigger: Trigger, now: datetime
) -> ConcurrencyLimit:
    """The limit, less the place that a due slot is about to take."""
    slot = trigger.status.next_slot
    slot_is_due = trigger.status.state == TriggerState.ACTIVATED and slot is not None and slot <= now
    slot_is_due = slot_is_due and not trigger.spec.wait_for  # such a slot queues like a request
    batch_is_due = trigger.status.events is not None and trigger.status.reason == Reason.QUEUED
    return limit.reserve(1 if (slot_is_due or batch_is_due) and slot_may_fire(limit, last_cause) else 0)
