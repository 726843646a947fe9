"""When a Scheduled trigger creates the Chain of a slot."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from runcue.api.base import Metadata
from runcue.api.chain import Chain, ChainSpec
from runcue.api.names import Annotation, Label, slot_chain_name
from runcue.api.reasons import Reason
from runcue.api.times import format_instant
from runcue.api.trigger import MissedSlots, Trigger, TriggerStatus
from runcue.rules.concurrency import ConcurrencyLimit
from runcue.rules.origin import is_copy, maker_uid, slot_of
from runcue.rules.schedules import slots
from runcue.rules.schedules.schedule import Schedule
from runcue.rules.status_conditions import Why
from runcue.rules.triggers.slot_turns import cause_of_last_start, slot_may_fire
from runcue.text import count_of


class FiringDecision(NamedTuple):
    status: TriggerStatus
    wake_at: datetime | None = None
    held_up: Why | None = None
    """Why the trigger can't fire, though it is due."""
    chain_to_create: Chain | None = None


def _slot_chains(trigger: Trigger, chains: Sequence[Chain]) -> list[tuple[datetime, Chain]]:
    ours = (chain for chain in chains if maker_uid(chain) == trigger.uid and not is_copy(chain))
    return sorted(((slot, chain) for chain in ours if (slot := slot_of(chain))), key=lambda pair: pair[0])


def with_unrecorded_slots(
    trigger: Trigger, schedule: Schedule | None, chains: Sequence[Chain], now: datetime
) -> TriggerStatus:
    """A slot's chain is created first, and the operator may have died before it recorded the slot."""
    status = trigger.status
    for slot, chain in _slot_chains(trigger, chains):
        if (status.last_slot is None or slot > status.last_slot) and slot <= now:
            status = slots.having_fired(status, schedule, slot, chain.uid)
    return status


def decide_slot(
    trigger: Trigger,
    status: TriggerStatus,
    schedule: Schedule,
    chains: Sequence[Chain],
    limit: ConcurrencyLimit,
    missed_slots: Callable[[], MissedSlots],
    now: datetime,
) -> FiringDecision:
    status = slots.counting_from(trigger, status, schedule, now)
    if status.next_slot is None or status.next_slot > now:
        return FiringDecision(status, status.next_slot)
    status, slot, wake_at = slots.due_slot(status, schedule, missed_slots(), now)
    # Each slot is recorded, and its chain has a status, before the next slot fires. That keeps the slots in
    # order, and tells a slot's chain from a copy of it.
    is_new = any(c.status.state is None and not c.being_deleted for _, c in _slot_chains(trigger, chains))
    if slot is None or is_new or status.last_slot != trigger.status.last_slot:
        return FiringDecision(status, wake_at)
    if not slot_may_fire(limit, cause_of_last_start(chains)):
        at_once = count_of(trigger.spec.max_concurrent_chains, "chain")
        message = f"{slot_is_waiting(slot)}: the trigger has {at_once} at a time (maxConcurrentChains)."
        return FiringDecision(status, wake_at, Why(Reason.QUEUED, message))
    return FiringDecision(status, wake_at, chain_to_create=_chain_for(trigger, slot))


def slot_is_waiting(slot: datetime) -> str:
    return f"The slot of {format_instant(slot)} is waiting"


def _chain_for(trigger: Trigger, slot: datetime) -> Chain:
    metadata = Metadata(
        name=slot_chain_name(trigger.name, trigger.uid, slot),
        labels={Label.TRIGGER: trigger.name},
        annotations={Annotation.MADE_BY: trigger.uid},
        owner_references=(trigger.as_owner(),),
    )
    return Chain(metadata=metadata, spec=ChainSpec(trigger=trigger.name, scheduled_time=slot))
