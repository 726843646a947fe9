"""The operator's /metrics. Each replica tells of itself, and only the leader of the pipelines."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CollectorRegistry, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

from runcue.api.base import Resource
from runcue.daemon.engine import Engine
from runcue.daemon.metrics.counters import Counters
from runcue.daemon.metrics.gauges import Gauges

_TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


@dataclass(frozen=True)
class Scrape:
    families: Iterable[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.families


class Metrics:
    def __init__(self, engine: Engine) -> None:
        """Before the store is filled."""
        self._engine = engine
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._counters = Counters(self._registry)
        self._writes_before_this_term = 0
        self._one_scrape = asyncio.Lock()
        engine.context.store.listeners.append(self._on_change)

    def _leads(self) -> bool:
        # A leader that was frozen still has its queue for a moment.
        return self._engine.queue is not None and self._engine.election.may_write()

    def _on_change(self, old: Resource | None, new: Resource | None) -> None:
        writes = self._engine.client.requests["status"]
        if not self._leads():
            self._writes_before_this_term = writes
        if old is None or new is None:
            self._counters.follow_definitions(old, new)
        elif writes > self._writes_before_this_term:  # until then it hears what the last leader has counted
            self._counters.count(old, new)

    def snapshot(self) -> Scrape:
        """Quick to take. The slow part is put off until it is collected, which any thread may do."""
        context = self._engine.context
        gauges = (
            Gauges(context.store, context.now(), bool(context.archive_url)).collect() if self._leads() else ()
        )
        return Scrape(itertools.chain(list(self._of_this_replica()), self._registry.collect(), gauges))

    def _of_this_replica(self) -> Iterator[Metric]:
        client, queue = self._engine.client, self._engine.queue
        yield GaugeMetricFamily("runcue_leader", "1 on the replica that leads.", int(self._leads()))
        depth = GaugeMetricFamily("runcue_queue_depth", "Passes that are due or under way.", labels=["lane"])
        for name, passes in (queue.depths() if queue else {}).items():
            depth.add_metric([name], passes)
        requests = CounterMetricFamily("runcue_api_requests", "Requests of the reconcilers.", labels=["verb"])
        for verb, count in client.requests.items():
            requests.add_metric([verb], count)
        errors = CounterMetricFamily("runcue_api_errors", "Those that failed; 0: no answer.", labels=["code"])
        for code, count in client.errors.items():
            errors.add_metric([str(code)], count)
        yield from (depth, requests, errors, self._ended_by_deletion())

    def _ended_by_deletion(self) -> Metric:
        meaning = "Unfinished chains or runs that a definition's deletion has ended in the last hour."
        family = GaugeMetricFamily("runcue_ended_by_deletion", meaning, labels=["namespace", "kind", "name"])
        totals = Counter[tuple[str, str, str]]()
        for deletion in self._engine.deleted_work.of_the_last_hour():
            totals[deletion.namespace, deletion.kind, deletion.name] += deletion.ended
        for labels, total in totals.items():
            family.add_metric(labels, total)
        return family

    async def answer(self, _: web.Request) -> web.Response:
        async with self._one_scrape:  # in a thread, so that no pass waits for all of it
            text = await asyncio.to_thread(generate_latest, self.snapshot())
        return web.Response(body=text, headers={"Content-Type": _TEXT_FORMAT})
