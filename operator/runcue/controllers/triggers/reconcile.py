"""Reconciles a Trigger: its state, its faults, and the slots of its schedule.

Conditional triggers fire in the Chain's reconciler, from the plan.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from runcue.api.base import Metadata
from runcue.api.chain import Cause, Chain, ChainSpec
from runcue.api.kinds import kind_of
from runcue.api.names import Annotation, Label, slot_chain_name
from runcue.api.reasons import Reason
from runcue.api.states import ChainState
from runcue.api.times import format_instant
from runcue.api.trigger import MissedSlots, Trigger, TriggerState, TriggerStatus
from runcue.controllers import indexes
from runcue.controllers.chains.start import chain_limit, chains_of, last_cause, last_started
from runcue.controllers.context import Context
from runcue.controllers.requests import ASK_AGAIN_AFTER
from runcue.kube.errors import ApiError
from runcue.rules.chains.plan import uses_scheduled_time
from runcue.rules.origin import is_copy, maker_uid, slot_of
from runcue.rules.schedules import slots
from runcue.rules.schedules.schedule import Schedule, parse_schedule
from runcue.rules.status_conditions import Why, definition_status
from runcue.rules.triggers.slot_turns import slot_may_fire
from runcue.rules.triggers.trigger_graph import references
from runcue.rules.triggers.trigger_state import state_of, why_in_state
from runcue.rules.validation import trigger_problems
from runcue.text import count_of, listing

_REPORT_DELAY = timedelta(seconds=1)


class _Fired(NamedTuple):
    status: TriggerStatus
    wake_at: datetime | None = None
    held_up: Why | None = None


async def reconcile_trigger(context: Context, trigger: Trigger) -> datetime | None:
    if trigger.being_deleted:
        return None
    spec, now = trigger.spec, context.now()
    problems, missing = trigger_problems(spec), _missing(context, trigger)
    bad_schedule = any(problem.reason == Reason.INVALID_SCHEDULE for problem in problems)
    schedule = parse_schedule(spec.schedule, spec.time_zone) if spec.schedule and not bad_schedule else None
    graph_fault = context.graph(trigger.namespace).fault_of(trigger.name)
    is_loop = graph_fault is not None and graph_fault.reason == Reason.LOOP
    fault = problems[0].why if problems else graph_fault if is_loop else missing or graph_fault

    state = state_of(trigger, missing is not None, bad_schedule)
    status = _with_unrecorded_slot(context, trigger, schedule).replace(state=state)
    if state == TriggerState.ACTIVATED and trigger.status.state != state:
        status = status.replace(activation_time=now)
    fired, doing = _Fired(slots.not_counting(status)), why_in_state(trigger, state)
    if schedule and state == TriggerState.ACTIVATED:
        fired = await _fire_due_slot(
            context, trigger, slots.counting_from(trigger, status, schedule, now), schedule
        )
        if fired.status.next_slot is None:
            doing = Why(Reason.SCHEDULE_OVER, "Its schedule has no more slots.")
    doing = fault or fired.held_up or doing
    if schedule and schedule.note:
        doing = Why(doing.reason, f"{doing.message} {schedule.note}")

    status = definition_status(_with_last_chain(context, trigger, fired.status), trigger, fault, now, doing)
    if _only_reports(trigger.status, status):
        context.defer_status_write(trigger, status, _REPORT_DELAY)
    else:
        await context.write_status(trigger, status)
    _post_events(context, trigger, status)
    return fired.wake_at


def _only_reports(before: TriggerStatus, after: TriggerStatus) -> bool:
    """Slots that fired, and how their chains went, can be read again from the chains."""
    kept = ("observed_generation", "conditions", "state", "schedule_id", "skipped_slots")
    return all(getattr(before, field) == getattr(after, field) for field in kept)


def _missing(context: Context, trigger: Trigger) -> Why | None:
    named = references(trigger.spec)
    missing = [s for s in named if not context.store.get(kind_of(s), trigger.namespace, s.name)]
    if not missing:
        return None
    exist = "does not exist" if len(missing) == 1 else "do not exist"
    message = (
        f"It names {listing(map(str, missing))}, which {exist}. Apply what is missing, or correct the name."
    )
    return Why(Reason.MISSING_REFERENCE, message)


def _slot_chains(context: Context, trigger: Trigger) -> list[tuple[datetime, Chain]]:
    chains = chains_of(context, trigger.namespace, trigger.name)
    ours = (chain for chain in chains if maker_uid(chain) == trigger.uid and not is_copy(chain))
    return [(slot, chain) for chain in ours if (slot := slot_of(chain))]


def _with_unrecorded_slot(context: Context, trigger: Trigger, schedule: Schedule | None) -> TriggerStatus:
    """A slot's chain is created first, and the operator may have died before recording it."""
    status = trigger.status
    for slot, chain in sorted(_slot_chains(context, trigger), key=lambda pair: pair[0]):
        if (status.last_slot is None or slot > status.last_slot) and slot <= context.now():
            status = slots.having_fired(status, schedule, slot, chain.uid)
    return status


def _policy(context: Context, trigger: Trigger) -> MissedSlots:
    if trigger.spec.missed_slots:
        return trigger.spec.missed_slots
    graph, jobs = context.graph(trigger.namespace), context.job_lookup(trigger.namespace)
    return MissedSlots.ALL if uses_scheduled_time(graph, trigger.name, jobs) else MissedSlots.LATEST


async def _fire_due_slot(
    context: Context, trigger: Trigger, status: TriggerStatus, schedule: Schedule
) -> _Fired:
    if status.next_slot is None or status.next_slot > context.now():
        return _Fired(status, status.next_slot)
    status, slot, look_again_at = slots.due_slot(status, schedule, _policy(context, trigger), context.now())
    if slot is None:
        return _Fired(status, look_again_at)
    # One slot at a time is on record and planned before the next. That keeps their order, and tells a
    # slot's chain from a copy of it.
    unplanned = any(
        chain.status.state is None and not chain.being_deleted for _, chain in _slot_chains(context, trigger)
    )
    if unplanned or status.last_slot != trigger.status.last_slot:
        return _Fired(status, look_again_at)

    waits = f"The slot of {format_instant(slot)} is waiting"
    async with context.exclusive(trigger.namespace, indexes.holding(trigger.name)):
        limit = chain_limit(context, trigger.namespace, trigger.name, trigger.spec.max_concurrent_chains)
        if not slot_may_fire(limit, last_cause(context, trigger)):
            at_once = count_of(trigger.spec.max_concurrent_chains, "chain")
            message = f"{waits}: the trigger has {at_once} at a time (maxConcurrentChains)."
            return _Fired(status, look_again_at, Why(Reason.QUEUED, message))
        wanted = _chain_for(trigger, slot)
        try:
            chain = context.store.last_seen(Chain, trigger.namespace, wanted.name)
            chain = chain or await context.create(Chain, trigger.namespace, wanted.manifest())
        except ApiError as error:
            if not error.is_denied:
                raise
            why = Why(Reason.REFUSED, f"{waits}: its Chain is refused: {error.message}")
            return _Fired(status, context.now() + ASK_AGAIN_AFTER, why)
    status = slots.having_fired(status, schedule, slot, chain.uid)
    return _Fired(status, status.next_slot)


def _chain_for(trigger: Trigger, slot: datetime) -> Chain:
    metadata = Metadata(
        name=slot_chain_name(trigger.name, trigger.uid, slot),
        labels={Label.TRIGGER: trigger.name},
        annotations={Annotation.MADE_BY: trigger.uid},
        owner_references=(trigger.as_owner(),),
    )
    return Chain(metadata=metadata, spec=ChainSpec(trigger=trigger.name, scheduled_time=slot))


def _with_last_chain(context: Context, trigger: Trigger, status: TriggerStatus) -> TriggerStatus:
    """It outlasts the chain itself, which may be pruned."""
    everything = chains_of(context, trigger.namespace, trigger.name)
    # A backfill's successes would hide that the live schedule is failing.
    chains = [
        c for c in everything if c.status.reason != Reason.RESTORED and c.status.cause != Cause.BACKFILL
    ]
    last = last_started(chains)
    started = last.status.start_time if last else None
    if last and started and started >= (status.last_chain_time or started):
        status = status.replace(
            last_chain=last.name, last_chain_state=last.status.state, last_chain_time=started
        )
    elif status.last_chain_state == ChainState.RUNNING:  # deleted before it ended
        status = status.replace(last_chain_state=ChainState.STOPPED)
    successes = [
        chain.status.completion_time for chain in chains if chain.status.state == ChainState.SUCCEEDED
    ]
    return status.replace(
        last_success_time=max(filter(None, [status.last_success_time, *successes]), default=None)
    )


def _post_events(context: Context, trigger: Trigger, status: TriggerStatus) -> None:
    before = trigger.status
    if status.state and before.state not in (None, status.state):
        why = Why(status.state.capitalize(), status.message)
        context.events.post(trigger, why, warning=False)
    if (skipped := status.skipped_slots - before.skipped_slots) and status.last_skipped_slot:
        message = (
            f"Skipped {count_of(skipped, 'slot')}, up to {format_instant(status.last_skipped_slot)}:"
            " the operator was down, or the trigger was at maxConcurrentChains. See missedSlots."
        )
        context.events.post(trigger, Why(Reason.SLOTS_SKIPPED, message), warning=True)
