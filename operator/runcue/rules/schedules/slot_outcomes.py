"""How a trigger's chains decide the outcomes in its slot record."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from runcue.api.chain import Chain
from runcue.api.reasons import Reason
from runcue.api.slots import RecordedSchedule, SlotOutcome, SlotRecord
from runcue.api.states import ChainState
from runcue.api.trigger import Trigger
from runcue.rules.chains.scheduled_time import counted_time, decided_at, has_started
from runcue.rules.origin import is_copy, slot_of
from runcue.rules.schedules.slot_record import outcome_of, schedule_of, segments, with_outcome


def _short_uid(chain: Chain) -> str:
    return chain.uid[-12:]


def unrecorded(record: SlotRecord, chains: Iterable[Chain]) -> list[Chain]:
    """The finished chains that the record does not account for yet. They must not be pruned."""
    recorded = set(record.recorded_chains)
    return [chain for chain in chains if chain.ended and _short_uid(chain) not in recorded]


def was_skipped(chain: Chain) -> bool:
    """The chain of a slot that waited until a newer slot took its place."""
    return chain.status.reason == Reason.SLOTS_SKIPPED and not is_copy(chain)


def new_record(trigger: Trigger, chains: Sequence[Chain], now: datetime) -> SlotRecord:
    """A trigger that has fired before, under a release without the record, starts from the chains it has.

    A failure from before the oldest success is left out, since a pruned chain may have repaired it.
    """
    schedule = RecordedSchedule(
        since=now, schedule=trigger.spec.schedule or "", time_zone=trigger.spec.time_zone
    )
    record = SlotRecord(uid=trigger.uid, schedules=(schedule,))
    if trigger.status.activation_time is None:
        return record
    fired = {chain.name: slot for chain in chains if (slot := slot_of(chain)) and not is_copy(chain)}
    successes = [fired[c.name] for c in chains if c.name in fired and c.status.state == ChainState.SUCCEEDED]
    since = min(successes or fired.values(), default=min(trigger.status.next_slot or now, now))
    older = (c for c in chains if c.ended and c.status.state != ChainState.SUCCEEDED)
    left_out = tuple(_short_uid(c) for c in older if (time := counted_time(c, now)) and time < since)
    return record.replace(complete_since=since, recorded_chains=left_out)


def with_chains(record: SlotRecord, chains: Sequence[Chain], now: datetime) -> SlotRecord:
    """The most recent chain for a slot decides its outcome. A finished chain is applied only once."""
    most_recent: dict[datetime, Chain] = {}
    for chain in sorted(filter(has_started, chains), key=lambda chain: decided_at(chain) or now):
        if (slot := counted_time(chain, now)) and (chain.ended or not chain.being_deleted):
            most_recent[slot] = chain
    running = {slot for slot, chain in most_recent.items() if not chain.ended}
    for slot in running:
        record = _set(record, slot, SlotOutcome.RUNNING)
    if finished := unrecorded(record, chains):
        for chain in sorted(finished, key=lambda chain: chain.status.completion_time or now):
            record = _with_finished(record, chain, most_recent, now)
        record = record.replace(recorded_chains=tuple(sorted(_short_uid(c) for c in chains if c.ended)))
    schedule = schedule_of(record)
    for each in record.ranges:
        slot = each.from_ if each.outcome == SlotOutcome.RUNNING else None
        while slot and slot <= each.to:
            if slot not in running:  # its chain was deleted
                record = with_outcome(record, slot, slot, SlotOutcome.FAILED)
            slot = schedule.next_after(slot)
    return record


def _with_finished(
    record: SlotRecord, chain: Chain, most_recent: dict[datetime, Chain], now: datetime
) -> SlotRecord:
    if chain.spec.waive:
        return _with_waiver(record, chain, now)
    slot = counted_time(chain, now)
    if slot is None or was_skipped(chain):
        return record
    if not has_started(chain):
        return record if outcome_of(record, slot) else _set(record, slot, SlotOutcome.FAILED)
    if most_recent[slot] is not chain:
        return record
    succeeded = chain.status.state == ChainState.SUCCEEDED
    return _set(record, slot, SlotOutcome.SUCCEEDED if succeeded else SlotOutcome.FAILED)


def _with_waiver(record: SlotRecord, chain: Chain, now: datetime) -> SlotRecord:
    waive = chain.spec.waive
    if waive is None or chain.status.reason != Reason.WAIVED or is_copy(chain):
        return record
    for segment in list(segments(record, waive.from_, min(waive.last, chain.status.completion_time or now))):
        if segment.outcome in (None, SlotOutcome.FAILED):
            record = with_outcome(record, segment.first, segment.last, SlotOutcome.WAIVED)
    return record


def _set(record: SlotRecord, time: datetime, outcome: SlotOutcome) -> SlotRecord:
    """A request may name any time, and only a slot of the schedule has an outcome."""
    if outcome_of(record, time) == outcome or schedule_of(record).first_from(time) != time:
        return record
    return with_outcome(record, time, time, outcome)
