"""The queue of Runs that wait for a place under their job's or crawler's limit."""

from runcue.api.builtin import BatchJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.reasons import Reason
from runcue.api.run import Run
from runcue.api.states import RunState
from runcue.controllers import indexes
from runcue.controllers.context import Context
from runcue.controllers.requests import position_in
from runcue.rules.concurrency import ConcurrencyLimit, in_queue_order
from runcue.rules.runs.decision import RunUpdate
from runcue.rules.status_conditions import Why
from runcue.runtime.store import key_of
from runcue.text import count_of


def line_for(context: Context, run: Run) -> list[Run]:
    """The runs of the same job or crawler that wait for a place, in order."""
    waiting = context.store.by_index(Run, run.namespace, indexes.waiting(run.spec.target))
    return in_queue_order(other for other in waiting if not other.being_deleted)


def wait_for_turn(context: Context, run: Run, target: Job | Crawler) -> RunUpdate | None:
    """None if the run may start. Its place is then reserved."""
    limit = ConcurrencyLimit(
        str(run.spec.target),
        target.spec.max_concurrent_runs if isinstance(target, Job) else 1,
        holders=context.store.count(Run, run.namespace, indexes.holding(run.spec.target)),
        waiting=context.store.count(Run, run.namespace, indexes.waiting(run.spec.target)),
    )

    def count_ahead() -> int:
        if limit.waiting <= limit.free and context.store.get(*key_of(run)) is run:
            return 0
        queue = line_for(context, run)
        waiting = [other for other in queue if not _has_started_unrecorded(context, other)]
        return position_in(waiting, run) + len(queue) - len(waiting)

    turn = limit.turn(count_ahead, is_new=run.status.state is None)
    if turn == "go":
        context.claims.add(run.uid)  # no lock, so that the batch Jobs of one job are created side by side
        return None
    if turn == "queue full":
        return RunUpdate(run.status, RunState.FAILED, limit.why_full())
    field = " (maxConcurrentRuns)" if isinstance(target, Job) else ""
    message = f"Waiting for its turn: {limit.key} has {count_of(limit.size, 'run')} at a time{field}."
    return RunUpdate(run.status, RunState.WAITING, Why(Reason.QUEUED, message))


def _has_started_unrecorded(context: Context, run: Run) -> bool:
    return run.uid in context.claims or bool(
        context.store.count(BatchJob, run.namespace, indexes.batch_jobs_of(run.uid))
    )
