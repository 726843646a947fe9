"""The work queue's lanes: which reconciler each has, and how many of its passes may go on at once."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from typing import TypeVar

from runcue.api.base import Resource
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.kinds import KINDS, RUNNABLE
from runcue.api.run import Run
from runcue.api.trigger import Trigger
from runcue.controllers.chains.reconcile import reconcile_chain
from runcue.controllers.context import Context
from runcue.controllers.continuous.reconcile import reconcile_continuous_job
from runcue.controllers.history import prune_chains, prune_runs
from runcue.controllers.runs.reconcile import reconcile_run
from runcue.controllers.templates import reconcile_template
from runcue.controllers.triggers.reconcile import reconcile_trigger
from runcue.controllers.unreadable import report_unreadable
from runcue.daemon.routing import history_of
from runcue.kube.api import Kind
from runcue.runtime.queue import Lane

R = TypeVar("R", bound=Resource)


def unreadable_of(kind: Kind) -> str:
    return f"unreadable {kind.kind}"


def lanes(context: Context) -> dict[str, Lane]:
    def lane(
        kind: type[R], reconcile: Callable[[Context, R], Awaitable[datetime | None]], width: int
    ) -> Lane:
        async def one_pass(namespace: str, name: str) -> datetime | None:
            await context.confirm_writes(namespace)
            resource = context.store.get(kind, namespace, name)
            return await reconcile(context, resource) if resource else None

        async def report(namespace: str, name: str) -> None:
            await context.confirm_writes(namespace)
            await context.write_draft(kind, namespace, name)

        return Lane(one_pass, width, None if kind in (Job, Crawler) else report)

    return {
        Run.kind: lane(Run, reconcile_run, width=64),
        Chain.kind: lane(Chain, reconcile_chain, width=32),
        Trigger.kind: lane(Trigger, reconcile_trigger, width=16),
        ContinuousJob.kind: lane(ContinuousJob, reconcile_continuous_job, width=16),
        Job.kind: lane(Job, reconcile_template, width=4),
        Crawler.kind: lane(Crawler, reconcile_template, width=2),
        history_of(Trigger): Lane(partial(prune_chains, context), width=2),
        **{history_of(kind): Lane(partial(prune_runs, context, kind), width=1) for kind in RUNNABLE.values()},
        **{unreadable_of(kind): Lane(partial(report_unreadable, context, kind), width=1) for kind in KINDS},
    }
