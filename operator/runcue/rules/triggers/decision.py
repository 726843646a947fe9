"""The decision of one pass over a Trigger: its state, whether it fires, and its new status."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from runcue.api.chain import Chain
from runcue.api.reasons import Reason
from runcue.api.times import format_instant
from runcue.api.trigger import MissedSlots, Subject, Trigger, TriggerState, TriggerStatus
from runcue.rules.concurrency import ConcurrencyLimit
from runcue.rules.schedules import slots
from runcue.rules.status_conditions import Why, definition_status
from runcue.rules.triggers.faults import CheckedTrigger, check_trigger
from runcue.rules.triggers.last_chain import with_last_chain
from runcue.rules.triggers.scheduled import (
    FiringDecision,
    decide_slot,
    slot_is_waiting,
    with_unrecorded_slots,
)
from runcue.rules.triggers.trigger_graph import TriggerGraph
from runcue.rules.triggers.trigger_state import state_of, why_in_state
from runcue.text import count_of


@dataclass(frozen=True)
class TriggerInputs:
    now: datetime
    graph: TriggerGraph
    missing: Sequence[Subject]
    """The jobs and crawlers that it names and that do not exist."""
    chains: Sequence[Chain]
    limit: ConcurrencyLimit
    missed_slots: Callable[[], MissedSlots]


@dataclass(frozen=True)
class TriggerDecision:
    checked: CheckedTrigger
    firing: FiringDecision


def decide_trigger(trigger: Trigger, inputs: TriggerInputs) -> TriggerDecision:
    checked, now = check_trigger(trigger, inputs.missing, inputs.graph), inputs.now
    schedule = checked.schedule
    state = state_of(trigger, bool(inputs.missing), bool(trigger.spec.schedule) and schedule is None)
    status = with_unrecorded_slots(trigger, schedule, inputs.chains, now).replace(state=state)
    if state == TriggerState.ACTIVATED and trigger.status.state != state:
        status = status.replace(activation_time=now)
    if schedule is None or state != TriggerState.ACTIVATED:
        return TriggerDecision(checked, FiringDecision(slots.not_counting(status)))
    firing = decide_slot(trigger, status, schedule, inputs.chains, inputs.limit, inputs.missed_slots, now)
    return TriggerDecision(checked, firing)


def after_creating(decision: TriggerDecision, chain: Chain) -> TriggerDecision:
    status, slot = decision.firing.status, decision.firing.status.next_slot
    assert slot
    status = slots.having_fired(status, decision.checked.schedule, slot, chain.uid)
    return replace(decision, firing=FiringDecision(status, status.next_slot))


def after_refusal(decision: TriggerDecision, refusal: str, try_again_at: datetime) -> TriggerDecision:
    status = decision.firing.status
    assert status.next_slot
    why = Why(Reason.REFUSED, f"{slot_is_waiting(status.next_slot)}: its Chain is refused: {refusal}")
    return replace(decision, firing=FiringDecision(status, try_again_at, why))


def trigger_status(trigger: Trigger, decision: TriggerDecision, inputs: TriggerInputs) -> TriggerStatus:
    (fault, schedule), status = decision.checked, decision.firing.status
    doing = why_in_state(trigger, status.state or TriggerState.CREATED)
    if schedule and status.state == TriggerState.ACTIVATED and status.next_slot is None:
        doing = Why(Reason.SCHEDULE_OVER, "Its schedule has no more slots.")
    doing = fault or decision.firing.held_up or doing
    if schedule and schedule.note:
        doing = Why(doing.reason, f"{doing.message} {schedule.note}")
    return definition_status(with_last_chain(status, inputs.chains), trigger, fault, inputs.now, doing)


def may_defer_write(before: TriggerStatus, after: TriggerStatus) -> bool:
    """Which slots fired, and how their chains went, can be read again from the chains after a crash."""
    kept = ("observed_generation", "conditions", "state", "schedule_id", "skipped_slots")
    return all(getattr(before, field) == getattr(after, field) for field in kept)


def events_between(before: TriggerStatus, after: TriggerStatus) -> Iterator[tuple[Why, bool]]:
    """Each Event to post, and whether it is a warning."""
    if after.state and before.state not in (None, after.state):
        yield Why(after.state.capitalize(), after.message), False
    if (skipped := after.skipped_slots - before.skipped_slots) and after.last_skipped_slot:
        message = (
            f"Skipped {count_of(skipped, 'slot')}, up to {format_instant(after.last_skipped_slot)}:"
            " the operator was down, or the trigger was at maxConcurrentChains. See missedSlots."
        )
        yield Why(Reason.SLOTS_SKIPPED, message), True
