"""What every reconciler is given: the cluster, and what is derived from the store as it changes."""

from collections.abc import Callable
from datetime import datetime

from runcue.api.base import Resource
from runcue.api.builtin import Pod
from runcue.api.job import Job, JobSpec
from runcue.api.names import Label
from runcue.controllers.chains.plan_indexes import PlanIndexes
from runcue.controllers.indexes import index_keys_of
from runcue.kube.api import Api
from runcue.rules.attempts.pods import has_exited
from runcue.rules.chains.plan import JobLookup
from runcue.rules.runs.crawler_pod import Crawling
from runcue.rules.triggers.trigger_graph import TriggerGraph
from runcue.runtime.cluster import Cluster
from runcue.runtime.events import Events
from runcue.runtime.store import Store


class Context(Cluster):
    def __init__(self, api: Api, now: Callable[[], datetime], crawling: Crawling) -> None:
        super().__init__(api, Store(index_keys_of, now), now)
        self.crawling = crawling
        self.events = Events(api, now)
        self.claims: set[str] = set()
        """The UIDs of runs that have been given a place, until their next pass knows what came of it."""
        self.plan_indexes = PlanIndexes()
        self.store.listeners.append(self.plan_indexes.on_change)
        self._graphs: dict[str, TriggerGraph] = {}
        self._exits: dict[tuple[str, str], Pod] = {}
        self.store.listeners.append(self._note_exit)

    def graph(self, namespace: str) -> TriggerGraph:
        if namespace not in self._graphs:
            self._graphs[namespace] = TriggerGraph()
        return self._graphs[namespace]

    def job_lookup(self, namespace: str) -> JobLookup:
        def job_named(name: str) -> JobSpec | None:
            job = self.store.get(Job, namespace, name)
            return job.spec if job else None

        return job_named

    def first_exit(self, namespace: str, batch_job: str) -> Pod | None:
        """The pod as it was when its exit was first seen. By the time of a pass, it may look otherwise."""
        return self._exits.get((namespace, batch_job))

    def forget_exit(self, namespace: str, batch_job: str) -> None:
        self._exits.pop((namespace, batch_job), None)

    def _note_exit(self, old: Resource | None, new: Resource | None) -> None:
        if isinstance(new, Pod) and has_exited(new) and not (isinstance(old, Pod) and has_exited(old)):
            self._exits.setdefault((new.namespace, new.metadata.labels.get(Label.BATCH_JOB, "")), new)
