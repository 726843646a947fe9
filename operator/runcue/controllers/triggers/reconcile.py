"""Reconciles a Trigger: its state, its faults, and the slots of its schedule.

Conditional triggers fire in the Chain's reconciler, from the plan.
"""

from datetime import datetime, timedelta

from runcue.api.chain import Chain
from runcue.api.kinds import kind_of
from runcue.api.trigger import Trigger
from runcue.controllers import indexes
from runcue.controllers.chains.queue import chain_limit, chains_of
from runcue.controllers.context import Context
from runcue.kube.errors import ApiError
from runcue.rules.chains.plan import effective_missed_slots
from runcue.rules.status_conditions import ASK_AGAIN_AFTER
from runcue.rules.triggers.decision import (
    TriggerDecision,
    TriggerInputs,
    after_creating,
    after_refusal,
    decide_trigger,
    events_between,
    may_defer_write,
    trigger_status,
)
from runcue.rules.triggers.trigger_graph import references
from runcue.runtime.queue import StaleError

_WRITE_DELAY = timedelta(seconds=1)


async def reconcile_trigger(context: Context, trigger: Trigger) -> datetime | None:
    if trigger.being_deleted:
        return None
    async with context.exclusive(trigger.namespace, indexes.holding(trigger.name)):
        if context.store.get(Trigger, trigger.namespace, trigger.name) is not trigger:
            raise StaleError  # it changed while this pass waited for the lock
        inputs = _inputs(context, trigger)
        decision = decide_trigger(trigger, inputs)
        if wanted := decision.firing.chain_to_create:
            decision = await _create_chain(context, trigger.namespace, wanted, decision)
    status = trigger_status(trigger, decision, inputs)
    if may_defer_write(trigger.status, status):
        context.defer_status_write(trigger, status, _WRITE_DELAY)
    else:
        await context.write_status(trigger, status)
    for why, warning in events_between(trigger.status, status):
        context.events.post(trigger, why, warning=warning)
    return decision.firing.wake_at


def _inputs(context: Context, trigger: Trigger) -> TriggerInputs:
    namespace, name, graph = trigger.namespace, trigger.name, context.graph(trigger.namespace)
    return TriggerInputs(
        now=context.now(),
        graph=graph,
        missing=[s for s in references(trigger.spec) if not context.store.get(kind_of(s), namespace, s.name)],
        chains=chains_of(context, namespace, name),
        limit=chain_limit(context, namespace, name, trigger.spec.max_concurrent_chains),
        missed_slots=lambda: effective_missed_slots(graph, name, context.job_lookup(namespace)),
    )


async def _create_chain(
    context: Context, namespace: str, wanted: Chain, decision: TriggerDecision
) -> TriggerDecision:
    try:
        chain = context.store.last_seen(Chain, namespace, wanted.name)
        return after_creating(decision, chain or await context.create(Chain, namespace, wanted.manifest()))
    except ApiError as error:
        if not error.is_denied:
            raise
        return after_refusal(decision, error.message, context.now() + ASK_AGAIN_AFTER)
