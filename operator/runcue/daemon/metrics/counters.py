"""Counters and histograms of what has happened. They are by namespace and kind, to keep the series few."""

import collections
from datetime import datetime

from prometheus_client import CollectorRegistry, Counter, Histogram, disable_created_metrics

from runcue.api.base import Resource
from runcue.api.chain import Cause, Chain
from runcue.api.kinds import DEFINITIONS, kind_of
from runcue.api.pool import Pool
from runcue.api.run import Run
from runcue.api.states import ChainState, RunState
from runcue.api.trigger import Trigger

_BUCKETS = (1, 5, 15, 60, 300, 900, 3600, 4 * 3600, 24 * 3600)
_SCOPE = ("namespace", "kind")

Scope = tuple[str, str]


def definition_of(request: Chain | Run) -> tuple[str, str, str]:
    """Its namespace, kind and name. From the spec, since anyone who may run can set a label."""
    if isinstance(request, Chain):
        return request.namespace, Trigger.kind, request.spec.trigger
    target = request.spec.target
    return request.namespace, kind_of(target).kind, target.name


def _end_states(kind: str) -> set[str]:
    if kind == Trigger.kind:
        return {state for state in ChainState if state.ended}
    ends = {state for state in RunState if state.ended} - {RunState.CANCELLED}
    return {state.for_crawler() if kind == "Crawler" else state for state in ends}


class Counters:
    def __init__(self, registry: CollectorRegistry) -> None:
        def histogram(name: str, meaning: str) -> Histogram:
            return Histogram(name, meaning, _SCOPE, registry=registry, buckets=_BUCKETS)

        disable_created_metrics()  # type: ignore[no-untyped-call]
        self._definitions = collections.Counter[Scope]()
        self._finished = Counter(
            "runcue_finished", "Chains and runs that have ended.", (*_SCOPE, "state"), registry=registry
        )
        self._duration = histogram("runcue_duration_seconds", "From a chain's or run's start to its end.")
        self._wait = histogram("runcue_wait_seconds", "From a chain's or run's creation to its start.")
        self._lateness = histogram("runcue_slot_lateness_seconds", "From a slot to the start of its chain.")

    def follow_definitions(self, gone: Resource | None, new: Resource | None) -> None:
        """Series begin at 0 with the first definition, or a rate would miss the first run."""
        definition = new or gone
        if definition is None or type(definition) not in DEFINITIONS or isinstance(definition, Pool):
            return
        scope = definition.namespace, definition.kind
        self._definitions[scope] += 1 if new else -1
        if new and self._definitions[scope] == 1:
            for histogram in self._histograms_of(definition.kind):
                histogram.labels(*scope)
            for state in _end_states(definition.kind):
                self._finished.labels(*scope, state)
        elif not self._definitions[scope]:
            del self._definitions[scope]
            for histogram in self._histograms_of(definition.kind):
                histogram.remove(*scope)
            for state in _end_states(definition.kind):
                self._finished.remove(*scope, state)

    def _histograms_of(self, kind: str) -> list[Histogram]:
        return [self._duration, self._wait, *([self._lateness] if kind == Trigger.kind else [])]

    def count(self, old: Resource, new: Resource) -> None:
        if not (isinstance(old, Chain | Run) and isinstance(new, Chain | Run)):
            return
        status, scope = new.status, definition_of(new)[:2]
        if scope not in self._definitions:
            return
        if status.start_time and not old.status.start_time:
            _observe(self._wait, scope, new.metadata.creation_timestamp, status.start_time)
            if isinstance(new, Chain) and new.status.cause == Cause.SCHEDULE:
                _observe(self._lateness, scope, new.spec.scheduled_time, status.start_time)
        if new.ended and not old.ended:
            self._finished.labels(*scope, status.state).inc()
            _observe(self._duration, scope, status.start_time, status.completion_time)


def _observe(histogram: Histogram, scope: Scope, start: datetime | None, end: datetime | None) -> None:
    if start and end:
        histogram.labels(*scope).observe(max((end - start).total_seconds(), 0))  # two clocks may differ
