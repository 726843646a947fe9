"""Explains Triggers."""

from runcue.actions.history import chains_of, latest_chain_of, runs_of
from runcue.actions.pipelines import definitions_in
from runcue.actions.suggestions import Suggestion, to_activate, to_backfill, to_fire, to_retry
from runcue.actions.why.conditions import explain_conditions
from runcue.actions.why.diagnosis import MAX_BRANCHES, Diagnoser
from runcue.actions.why.requests import explain_chain, explain_holders, is_by_hand, retry_suggestion
from runcue.api.chain import Chain
from runcue.api.kinds import kind_of
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.times import format_instant
from runcue.api.trigger import Trigger
from runcue.queries.latest_chain import creation_order
from runcue.rules.schedules.backfill import last_gap
from runcue.rules.triggers.trigger_types import is_off, starts_chains
from runcue.text import listing

_MAX_WATCHED = 12  # each costs three reads


async def explain_trigger(diagnoser: Diagnoser, found: Trigger | None, depth: int) -> None:
    if not (trigger := await diagnoser.visit(found, depth)):
        return
    if is_off(trigger.spec):
        await _switched_off(diagnoser, trigger, depth)
    elif not starts_chains(trigger.spec):
        await _conditional(diagnoser, trigger, depth)
    else:
        await _first(diagnoser, trigger, depth)


async def _switched_off(diagnoser: Diagnoser, trigger: Trigger, depth: int) -> None:
    how = "startOnCreation is not true" if trigger.spec.active is None else "active is false"
    text = f"It is switched off ({how}), so it does not fire."
    diagnoser.note(depth, trigger, text, to_activate(trigger.name))
    chain = await latest_chain_of(diagnoser.namespace, trigger)
    if chain and any((t.name, t.reason) == (trigger.name, Reason.OFF) for t in chain.status.triggers):
        diagnoser.note(
            depth, trigger, f"Chain {chain.name} skipped it.", await retry_suggestion(diagnoser, chain)
        )


async def _first(diagnoser: Diagnoser, trigger: Trigger, depth: int) -> None:
    status, chains = trigger.status, await chains_of(diagnoser.namespace, trigger)
    if gap := last_gap(trigger, chains, diagnoser.now):
        first, last = map(format_instant, gap)
        which = f"The slot of {last} was" if first == last else f"The slots from {first} to {last} were"
        text = f"{which} skipped: the operator was down, or the trigger was busy. See its missedSlots."
        diagnoser.note(depth, trigger, text, to_backfill(trigger.name, first, last))
    if status.reason == Reason.QUEUED:
        diagnoser.note(depth, trigger, status.message)
        await explain_holders(diagnoser, chains, depth + 1)
    elif status.reason == Reason.REFUSED:
        quota = Suggestion("To see whether a quota is full", ("kubectl", "describe", "resourcequota"))
        diagnoser.note(depth, trigger, status.message, quota)
    elif status.reason == Reason.SCHEDULE_OVER:
        diagnoser.note(depth, trigger, status.message, to_fire(trigger.name))
    elif chain := await latest_chain_of(diagnoser.namespace, trigger):
        diagnoser.note(depth, trigger, f"Its latest chain is {chain.name}.{_next_slot(trigger)}")
        await explain_chain(diagnoser, chain, depth + 1)
    else:
        diagnoser.note(depth, trigger, f"It has no chain yet.{_next_slot(trigger)}", to_fire(trigger.name))


def _next_slot(trigger: Trigger) -> str:
    slot = trigger.status.next_slot
    return f" Its next slot is {format_instant(slot)}." if slot else ""


async def _conditional(diagnoser: Diagnoser, trigger: Trigger, depth: int) -> None:
    chain = await latest_chain_of(diagnoser.namespace, trigger)
    firsts = (await definitions_in(diagnoser.namespace)).graph.firsts_before(trigger.name)
    if chain:
        await explain_conditions(diagnoser, chain, trigger.name, depth)
    else:
        text = f"No chain has reached it. It follows from {listing(firsts, 'or') or 'the end of a chain'}."
        diagnoser.note(depth, trigger, text)
        for first in firsts[:MAX_BRANCHES]:
            await explain_trigger(diagnoser, await diagnoser.namespace.get(Trigger, first), depth + 1)
    for run in await _runs_by_hand(diagnoser, trigger, chain):
        suggestion = _to_go_on_from(run, chain) if chain else to_fire(firsts[0]) if firsts else None
        diagnoser.note(depth, run, f"It was started by hand, so {trigger.name} does not see it.", suggestion)


async def _runs_by_hand(diagnoser: Diagnoser, trigger: Trigger, chain: Chain | None) -> list[Run]:
    """People often repair a step by running its job, and then wait for the rest."""
    watched = dict.fromkeys(c.subject for c in trigger.spec.conditions if c.subject.type != "step")
    latest: list[Run] = []
    for subject in list(watched)[:_MAX_WATCHED]:
        if target := await diagnoser.namespace.get(kind_of(subject), subject.name):
            latest += (await runs_of(diagnoser.namespace, target))[:1]
    return [
        run
        for run in latest
        if is_by_hand(run) and (chain is None or creation_order(run) > creation_order(chain))
    ]


def _to_go_on_from(run: Run, chain: Chain) -> Suggestion | None:
    failed = [s for s in chain.status.steps if run.spec.target in s.subjects and s.state != "SUCCEEDED"]
    if (retry := to_retry(chain)) and run.status.state == "SUCCEEDED" and len(failed) == 1:
        return Suggestion("Or, if that run did the step's work", (*retry.words, "--skip", failed[0].name))
    return to_fire(chain.spec.trigger) if chain.status.state == "SUCCEEDED" else None
