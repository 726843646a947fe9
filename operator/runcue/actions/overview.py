"""All that is in a namespace."""

import asyncio
from dataclasses import dataclass

from runcue.actions.history import Definition, arrival
from runcue.actions.namespace import Listed, Namespace, R
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.kinds import KINDS
from runcue.api.run import Run
from runcue.api.trigger import Subject, Trigger
from runcue.kube.errors import ApiError
from runcue.rules.schedules.backfill import backfill_of


@dataclass(frozen=True)
class Overview:
    namespace: str
    triggers: list[Trigger]
    jobs: list[Job]
    crawlers: list[Crawler]
    continuous_jobs: list[ContinuousJob]
    chains: list[Chain]
    """Newest first, as are the runs."""
    runs: list[Run]
    left_out: list[str]
    """What could not be read, and why."""

    def everything(self) -> list[Chain | Run | Definition]:
        return [*self.chains, *self.runs, *self.triggers, *self.jobs, *self.crawlers, *self.continuous_jobs]

    def latest_runs(self) -> dict[Subject, Run]:
        return {run.spec.target: run for run in reversed(self.runs)}

    def latest_chains(self) -> dict[str, Chain]:
        """A backfill's successes would hide that the live schedule is failing."""
        return {chain.spec.trigger: chain for chain in reversed(self.chains) if not backfill_of(chain)}


async def overview_of(namespace: Namespace) -> Overview:
    """A kind that may not be listed is left out, unless that leaves nothing."""
    refusals: list[ApiError] = []

    async def listed(kind: type[R]) -> Listed[R]:
        try:
            return await namespace.listed(kind)
        except ApiError as error:
            if error.status != 403:
                raise
            refusals.append(error)
            return Listed([], [f"You may not list {kind.short_name}s."])

    triggers, jobs, crawlers, continuous, chains, runs = await asyncio.gather(
        listed(Trigger), listed(Job), listed(Crawler), listed(ContinuousJob), listed(Chain), listed(Run)
    )
    if len(refusals) == len(KINDS):
        raise refusals[0]
    return Overview(
        namespace.name,
        triggers.items,
        jobs.items,
        crawlers.items,
        continuous.items,
        sorted(chains.items, key=arrival, reverse=True),
        sorted(runs.items, key=arrival, reverse=True),
        [why for found in (triggers, jobs, crawlers, continuous, chains, runs) for why in found.unreadable],
    )
