"""All that is in a namespace."""

import asyncio
from dataclasses import dataclass

from runcue.actions.namespace import Listed, Namespace, R
from runcue.actions.unrecorded import runs_as_started
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.kinds import KINDS
from runcue.api.run import Run
from runcue.api.trigger import Subject, Trigger
from runcue.kube.errors import ApiError
from runcue.queries.history import Definition, newest_first
from runcue.queries.latest_chain import latest_chain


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
        return [*self.triggers, *self.jobs, *self.crawlers, *self.continuous_jobs, *self.chains, *self.runs]

    def latest_runs(self) -> dict[Subject, Run]:
        return {run.spec.target: run for run in reversed(self.runs)}

    def latest_chains(self) -> list[Chain]:
        by_trigger: dict[str, list[Chain]] = {}
        for chain in self.chains:
            by_trigger.setdefault(chain.spec.trigger, []).append(chain)
        return [latest for chains in by_trigger.values() if (latest := latest_chain(chains))]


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
        newest_first(chains.items),
        newest_first(await runs_as_started(namespace, runs.items)),
        [why for found in (triggers, jobs, crawlers, continuous, chains, runs) for why in found.unreadable],
    )
