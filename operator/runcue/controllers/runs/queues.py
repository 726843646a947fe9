"""Gathers the limits and queues of jobs, crawlers and pools, and gives a Run its place."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from runcue.api.builtin import Pod
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.kinds import kind_of, subject_of
from runcue.api.pool import Pool
from runcue.api.run import Run
from runcue.api.trigger import Subject
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.controllers.requests import position_in
from runcue.rules.concurrency import ConcurrencyLimit, in_queue_order
from runcue.rules.runs.decision import RunUpdate
from runcue.rules.runs.places import Holder
from runcue.rules.runs.queueing import (
    JobQueue,
    Queue,
    QueueFacts,
    decide_wait,
    max_concurrent_runs,
    pool_queue,
)
from runcue.runtime.queue import StaleError
from runcue.runtime.store import key_of


def stored_target(context: Context, namespace: str, subject: Subject) -> Job | Crawler | None:
    target = context.store.get(kind_of(subject), namespace, subject.name)
    return target if isinstance(target, Job | Crawler) and not target.being_deleted else None


def users_of(context: Context, namespace: str, pool: str) -> list[Job | Crawler]:
    key = indexes.using_pool(pool)
    return [*context.store.by_index(Job, namespace, key), *context.store.by_index(Crawler, namespace, key)]


def holders_of(context: Context, pool: Pool) -> list[Holder]:
    """Attempts that started in the pool, and those of jobs that have joined it since."""
    holders = context.holders.of_pool(pool.namespace, pool.name)
    for user in users_of(context, pool.namespace, pool.name):
        holders += [
            h for h in context.holders.of_target(pool.namespace, _subject(user)) if h.pool != pool.name
        ]
    return holders


def queues_of(context: Context, pool: Pool) -> list[JobQueue]:
    return [_job_queue(context, user) for user in users_of(context, pool.namespace, pool.name)]


def first_expiry(holders: Iterable[Holder]) -> datetime | None:
    return min((holder.until for holder in holders if holder.until), default=None)


def next_in_job_queue(context: Context, target: Job | Crawler) -> list[Run]:
    """In order. Empty if no place is free and none will come free by the mere passing of time."""
    off_the_record = context.holders.off_the_record(target.namespace, _subject(target))
    if _job_limit(context, target).free <= 0 and not first_expiry(off_the_record):
        return []
    return in_queue_order(_job_queue(context, target).unstarted, context.run_ranks.of)


def next_in_pool_queue(context: Context, pool: Pool) -> list[Run]:
    """As `next_in_job_queue`."""
    holders = holders_of(context, pool)
    if len(holders) >= pool.spec.size and not first_expiry(holders):
        return []
    return pool_queue(queues_of(context, pool), context.run_ranks.of)


async def take_place(context: Context, run: Run, target: Job | Crawler, batch_job: str) -> RunUpdate | None:
    """Reserves the places that the run's next attempt needs, or returns the status of a run that waits."""
    namespace, pool_name = run.namespace, target.spec.pool
    if pool_name:
        await context.find(Pool, namespace, pool_name)
    await _confirm_pods(context, namespace)

    # Nothing is awaited from here on, so counting the free places and taking one are a single step.
    current = stored_target(context, namespace, run.spec.target)
    if context.store.get(*key_of(run)) is not run or current is None or current.spec != target.spec:
        raise StaleError
    if context.holders.is_reserved(run, batch_job, pool_name):
        return None
    holders, queues = context.holders.off_the_record(namespace, run.spec.target), QueueFacts()
    if not run.status.definition:  # a run keeps its job's place through its retries
        limit = _job_limit(context, target)
        orphans = [holder for holder in holders if holder.is_orphan]
        queues = queues._replace(
            job=Queue(limit, partial(_ahead_in_job, context, run, target, limit)), orphans=orphans
        )
    if pool_name and (pool := context.store.get(Pool, namespace, pool_name)) and not pool.being_deleted:
        holders += (in_pool := holders_of(context, pool))
        limit = ConcurrencyLimit(f"pool {pool.name}", pool.spec.size, len(in_pool))
        queues = queues._replace(pool=Queue(limit, partial(_ahead_in_pool, context, run, pool)))
    if waiting := decide_wait(run, target, queues):
        return waiting._replace(wake_at=first_expiry(holders))
    context.holders.reserve(run, batch_job, pool_name)
    return None


async def _confirm_pods(context: Context, namespace: str) -> None:
    """The watch of pods may lag behind that of batch Jobs. A pod that it has yet to show holds a place."""
    unconfirmed = context.holders.unconfirmed_pods
    while mark := unconfirmed.get(namespace):
        await context.resync(Pod, namespace)
        if unconfirmed.get(namespace) is mark:
            del unconfirmed[namespace]


def _subject(target: Job | Crawler) -> Subject:
    return subject_of(type(target), target.name)


def _job_limit(context: Context, target: Job | Crawler) -> ConcurrencyLimit:
    namespace, subject = target.namespace, _subject(target)
    on_record = context.store.count(Run, namespace, indexes.holding(subject))
    return ConcurrencyLimit(
        str(subject),
        max_concurrent_runs(target.spec),
        holders=on_record + len(context.holders.off_the_record(namespace, subject)),
        waiting=context.store.count(Run, namespace, indexes.waiting(subject)),
    )


def _job_queue(context: Context, target: Job | Crawler) -> JobQueue:
    namespace, subject = target.namespace, _subject(target)
    have_a_place = {h.run for h in context.holders.of_target(namespace, subject) if not h.is_orphan}

    def waiting(key: str) -> list[Run]:
        runs = context.store.by_index(Run, namespace, key)
        return [run for run in runs if not run.being_deleted and run.name not in have_a_place]

    return JobQueue(
        _job_limit(context, target),
        waiting(indexes.waiting(subject)),
        waiting(indexes.waiting_for_pool(subject)),
    )


def _ahead_in_job(context: Context, run: Run, target: Job | Crawler, limit: ConcurrencyLimit) -> int:
    if limit.waiting <= limit.free:  # there is room for all, so their order does not matter
        return 0
    return position_in(in_queue_order(_job_queue(context, target).unstarted, context.run_ranks.of), run)


def _ahead_in_pool(context: Context, run: Run, pool: Pool) -> int:
    queue = pool_queue(queues_of(context, pool), context.run_ranks.of)
    if all(other is not run for other in queue):  # a retry that has just come due
        queue = in_queue_order([*queue, run], context.run_ranks.of)
    return position_in(queue, run)
