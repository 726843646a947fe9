"""Trails through Triggers."""

from runcue.actions.history import arrival, chains_of, latest_chain, runs_of
from runcue.actions.pipelines import definitions_in
from runcue.actions.remedies import Remedy, to_activate, to_backfill, to_fire, to_retry
from runcue.actions.why.conditions import follow_conditions
from runcue.actions.why.diagnosis import MOST_BRANCHES, Tracker
from runcue.actions.why.requests import follow_chain, follow_holders, is_by_hand, repair_of
from runcue.api.chain import Chain
from runcue.api.kinds import kind_of
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.times import format_instant
from runcue.api.trigger import Trigger, TriggerType
from runcue.rules.schedules.backfill import last_gap
from runcue.text import listing

_MOST_WATCHED = 12  # each costs three reads


async def follow_trigger(tracker: Tracker, found: Trigger | None, depth: int) -> None:
    if not (trigger := await tracker.visit(found, depth)):
        return
    if trigger.spec.type != TriggerType.ON_DEMAND and not trigger.spec.switched_on:
        await _switched_off(tracker, trigger, depth)
    elif trigger.spec.type == TriggerType.CONDITIONAL:
        await _conditional(tracker, trigger, depth)
    else:
        await _first(tracker, trigger, depth)


async def _switched_off(tracker: Tracker, trigger: Trigger, depth: int) -> None:
    how = "startOnCreation is not true" if trigger.spec.active is None else "active is false"
    text = f"It is switched off ({how}), so it does not fire."
    tracker.note(depth, trigger, text, to_activate(trigger.name))
    chain = await latest_chain(tracker.namespace, trigger)
    if chain and any((t.name, t.reason) == (trigger.name, Reason.OFF) for t in chain.status.triggers):
        tracker.note(depth, trigger, f"Chain {chain.name} skipped it.", await repair_of(tracker, chain))


async def _first(tracker: Tracker, trigger: Trigger, depth: int) -> None:
    status, chains = trigger.status, await chains_of(tracker.namespace, trigger)
    if gap := last_gap(trigger, chains, tracker.now):
        first, last = map(format_instant, gap)
        which = f"The slot of {last} was" if first == last else f"The slots from {first} to {last} were"
        text = f"{which} skipped: the operator was down, or the trigger was busy. See its missedSlots."
        tracker.note(depth, trigger, text, to_backfill(trigger.name, first, last))
    if status.reason == Reason.QUEUED:
        tracker.note(depth, trigger, status.message)
        await follow_holders(tracker, chains, depth + 1)
    elif status.reason == Reason.REFUSED:
        quota = Remedy("To see whether a quota is full", ("kubectl", "describe", "resourcequota"))
        tracker.note(depth, trigger, status.message, quota)
    elif status.reason == Reason.SCHEDULE_OVER:
        tracker.note(depth, trigger, status.message, to_fire(trigger.name))
    elif chain := await latest_chain(tracker.namespace, trigger):
        tracker.note(depth, trigger, f"Its latest chain is {chain.name}.{_next_slot(trigger)}")
        await follow_chain(tracker, chain, depth + 1)
    else:
        tracker.note(depth, trigger, f"It has no chain yet.{_next_slot(trigger)}", to_fire(trigger.name))


def _next_slot(trigger: Trigger) -> str:
    slot = trigger.status.next_slot
    return f" Its next slot is {format_instant(slot)}." if slot else ""


async def _conditional(tracker: Tracker, trigger: Trigger, depth: int) -> None:
    chain = await latest_chain(tracker.namespace, trigger)
    firsts = (await definitions_in(tracker.namespace)).graph.firsts_before(trigger.name)
    if chain:
        await follow_conditions(tracker, chain, trigger.name, depth)
    else:
        text = f"No chain has reached it. It follows from {listing(firsts, 'or') or 'the end of a chain'}."
        tracker.note(depth, trigger, text)
        for first in firsts[:MOST_BRANCHES]:
            await follow_trigger(tracker, await tracker.namespace.get(Trigger, first), depth + 1)
    for run in await _runs_by_hand(tracker, trigger, chain):
        remedy = _to_go_on_from(run, chain) if chain else to_fire(firsts[0]) if firsts else None
        tracker.note(depth, run, f"It was started by hand, so {trigger.name} does not see it.", remedy)


async def _runs_by_hand(tracker: Tracker, trigger: Trigger, chain: Chain | None) -> list[Run]:
    """People often repair a step by running its job, and then wait for the rest."""
    watched = dict.fromkeys(c.subject for c in trigger.spec.conditions if c.subject.type != "step")
    latest: list[Run] = []
    for subject in list(watched)[:_MOST_WATCHED]:
        if target := await tracker.namespace.get(kind_of(subject), subject.name):
            latest += (await runs_of(tracker.namespace, target))[:1]
    return [run for run in latest if is_by_hand(run) and (chain is None or arrival(run) > arrival(chain))]


def _to_go_on_from(run: Run, chain: Chain) -> Remedy | None:
    failed = [s for s in chain.status.steps if run.spec.target in s.subjects and s.state != "SUCCEEDED"]
    if (retry := to_retry(chain)) and run.status.state == "SUCCEEDED" and len(failed) == 1:
        return Remedy("Or, if that run did the step's work", (*retry.words, "--skip", failed[0].name))
    return to_fire(chain.spec.trigger) if chain.status.state == "SUCCEEDED" else None
