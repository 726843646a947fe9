"""A Chain up to its plan: finding its trigger, and waiting for its turn."""

from datetime import datetime, timedelta
from functools import partial

from runcue.api.chain import Cause, Chain, ChainStatus
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.names import Label
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.states import ChainState
from runcue.api.trigger import Trigger, TriggerType
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.controllers.requests import (
    OWNER_DELETED,
    STOP_REQUESTED,
    has_lost_its_owner,
    is_accepted,
    mark_accepted,
    position_in,
)
from runcue.rules.chains.chain_retry import plan_retry, why_not_retried
from runcue.rules.chains.plan import make_plan
from runcue.rules.concurrency import ConcurrencyLimit, Rank, Turn, in_queue_order
from runcue.rules.origin import RESTORED, is_copy_of_fired_slot, slot_of
from runcue.rules.schedules.backfill import backfill_of
from runcue.rules.status_conditions import Why, request_status
from runcue.rules.triggers.slot_turns import limit_for_requests
from runcue.rules.validation import problems_of
from runcue.runtime.gather import gather_all
from runcue.runtime.queue import StaleError
from runcue.text import count_of, listing

# A request that was applied before its trigger gives the rest of that pipeline time to be applied too.
_QUIET, _LONGEST_APPLY = timedelta(seconds=3), timedelta(minutes=1)


def cause_of(chain: Chain) -> Cause:
    if chain.spec.retry:
        return Cause.RETRY
    return Cause.SCHEDULE if slot_of(chain) else Cause.BACKFILL if backfill_of(chain) else Cause.REQUEST


def described(context: Context, chain: Chain, status: ChainStatus, why: Why) -> ChainStatus:
    return request_status(status.replace(cause=cause_of(chain)), chain, why, context.now())


async def report(context: Context, chain: Chain, status: ChainStatus, why: Why) -> None:
    await context.write_status(chain, described(context, chain, status, why))
    if status.state == ChainState.FAILED:
        context.events.post(chain, why, warning=True)


def chains_of(context: Context, namespace: str, trigger: str) -> list[Chain]:
    """All but the requests that wait."""
    names = (indexes.finished(trigger), indexes.holding(trigger))
    return [chain for name in names for chain in context.store.by_index(Chain, namespace, name)]


def last_started(chains: list[Chain]) -> Chain | None:
    started = [(chain.status.start_time, chain.name, chain) for chain in chains if chain.status.start_time]
    return max(started, key=lambda entry: entry[:2])[2] if started else None


def waiting_requests(context: Context, namespace: str, trigger: str) -> list[Chain]:
    """First come first served, but a backfill holds up no other request, and goes oldest slot first."""
    waiting = context.store.by_index(Chain, namespace, indexes.waiting(trigger))
    return in_queue_order(waiting, _rank_of)


def _rank_of(chain: Chain) -> Rank:
    return Rank(backfill_slot=chain.spec.scheduled_time if backfill_of(chain) else None)


def chain_limit(context: Context, namespace: str, trigger: str, size: int) -> ConcurrencyLimit:
    return ConcurrencyLimit(
        f"trigger {trigger}",
        size,
        holders=context.store.count(Chain, namespace, indexes.holding(trigger)),
        waiting=context.store.count(Chain, namespace, indexes.waiting(trigger)),
    )


def last_cause(context: Context, trigger: Trigger) -> Cause | None:
    last = last_started(chains_of(context, trigger.namespace, trigger.name))
    return last.status.cause if last else None


def _turn_of(context: Context, chain: Chain, limit: ConcurrencyLimit) -> Turn:
    return limit.turn(
        lambda: position_in(waiting_requests(context, chain.namespace, chain.spec.trigger), chain),
        is_new=chain.status.state is None,
    )


async def start_chain(context: Context, chain: Chain) -> datetime | None:
    if not slot_of(chain):
        chain = await _take_request(context, chain)
    trigger = await context.find(Trigger, chain.namespace, chain.spec.trigger)
    if refusal := await _why_it_never_starts(context, chain, trigger):
        await report(context, chain, chain.status.replace(state=refusal[0]), refusal[1])
        return None
    if trigger is None or trigger.being_deleted:
        why = Why(Reason.NOT_FOUND, f"Waiting for trigger {chain.spec.trigger}, which does not exist.")
        await _wait(context, chain, why, chain_limit(context, chain.namespace, chain.spec.trigger, size=0))
        return None
    if settled_at := _still_being_applied(context, chain, trigger):
        why = Why(Reason.NOT_FOUND, f"Trigger {trigger.name} is new; waiting for the rest of its pipeline.")
        await _wait(context, chain, why, chain_limit(context, chain.namespace, chain.spec.trigger, size=0))
        return settled_at
    if slot_of(chain):
        await _plan(context, chain)
        return None
    async with context.exclusive(chain.namespace, indexes.holding(trigger.name)):
        trigger = context.store.get(Trigger, chain.namespace, trigger.name) or trigger
        limit = chain_limit(context, chain.namespace, trigger.name, trigger.spec.max_concurrent_chains)
        limit = limit_for_requests(limit, last_cause(context, trigger), trigger, context.now())
        if _turn_of(context, chain, limit) == "go":
            await _plan(context, chain)
            return None
    at_once = count_of(trigger.spec.max_concurrent_chains, "chain")
    message = f"Waiting for its turn: trigger {trigger.name} has {at_once} at a time (maxConcurrentChains)."
    await _wait(context, chain, Why(Reason.QUEUED, message), limit)
    return None


async def _take_request(context: Context, chain: Chain) -> Chain:
    if not is_accepted(
        chain
    ):  # a request sees all that was applied before it, and watches keep no such order
        await gather_all(*(context.resync(kind, chain.namespace) for kind in (Trigger, Job, Crawler)))
    trigger = context.store.get(Trigger, chain.namespace, chain.spec.trigger)
    return await mark_accepted(context, chain, {Label.TRIGGER: chain.spec.trigger}, trigger)


async def _why_it_never_starts(
    context: Context, chain: Chain, trigger: Trigger | None
) -> tuple[ChainState, Why] | None:
    if trigger and is_copy_of_fired_slot(chain, trigger):
        return ChainState.STOPPED, RESTORED
    if await has_lost_its_owner(context, chain):
        return ChainState.STOPPED, OWNER_DELETED
    if chain.spec.stop:
        return ChainState.STOPPED, STOP_REQUESTED
    if problems := problems_of(chain):
        return ChainState.FAILED, problems[0].why
    if chain.spec.retry and (why_not := why_not_retried(chain, await _retried_by(context, chain))):
        return ChainState.FAILED, Why(Reason.INVALID_RETRY, why_not)
    if trigger and trigger.spec.type == TriggerType.CONDITIONAL:
        firsts = listing(context.graph(chain.namespace).firsts_before(trigger.name), "or")
        instead = firsts or "the trigger that starts its pipeline"
        message = f"Trigger {trigger.name} is Conditional, so it fires only within a chain. Fire {instead}."
        return ChainState.FAILED, Why(Reason.CONDITIONAL_TRIGGER, message)
    return None


async def _retried_by(context: Context, chain: Chain) -> Chain | None:
    name = chain.spec.retry.of if chain.spec.retry else ""
    old = context.store.get(Chain, chain.namespace, name)
    return old if old and old.ended else await context.refresh(Chain, chain.namespace, name)


def _still_being_applied(context: Context, chain: Chain, trigger: Trigger) -> datetime | None:
    asked, applied = chain.metadata.creation_timestamp, trigger.metadata.creation_timestamp
    if not asked or not applied or not (applied > asked or chain.status.reason == Reason.NOT_FOUND):
        return None
    triggers = context.store.all(Trigger, chain.namespace)
    newest = max(other.metadata.creation_timestamp or applied for other in triggers)
    settled_at = min(newest + _QUIET, applied + _LONGEST_APPLY)
    return settled_at if context.now() < settled_at else None


async def _wait(context: Context, chain: Chain, why: Why, limit: ConcurrencyLimit) -> None:
    if not slot_of(chain) and _turn_of(context, chain, limit) == "queue full":
        await report(context, chain, chain.status.replace(state=ChainState.FAILED), limit.why_full())
    else:
        await report(context, chain, chain.status.replace(state=ChainState.WAITING), why)


async def _plan(context: Context, chain: Chain) -> None:
    graph = context.graph(chain.namespace)
    if chain.spec.trigger not in graph.triggers:
        raise StaleError
    jobs = context.job_lookup(chain.namespace)
    if chain.spec.retry is None:
        plan = make_plan(graph, chain.spec.trigger, chain.spec.arguments, jobs)
    elif old := context.store.get(Chain, chain.namespace, chain.spec.retry.of):
        plan = plan_retry(graph, chain, old, jobs, partial(context.store.get, Run, chain.namespace))
    else:
        raise StaleError
    status = chain.status.replace(state=ChainState.RUNNING, plan=plan, start_time=context.now())
    await report(context, chain, status, Why(Reason.RUNNING, "Its first steps are starting."))
