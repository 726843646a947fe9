"""A namespace at one moment, with the look-ups that the views need."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import cast

from runcue.actions.history import Definition, arrival
from runcue.actions.namespace import R
from runcue.api.base import Resource
from runcue.api.chain import Chain
from runcue.api.kinds import DEFINITIONS, subject_of
from runcue.api.run import Run
from runcue.api.trigger import Subject, Trigger, TriggerType
from runcue.rules.chains.chain_retry import is_void_retry
from runcue.rules.schedules.backfill import backfill_of
from runcue.rules.triggers.trigger_graph import TriggerGraph


class Snapshot:
    def __init__(self, resources: Iterable[Resource]) -> None:
        self._by_kind: dict[type[Resource], dict[str, Resource]] = defaultdict(dict)
        for resource in resources:
            self._by_kind[type(resource)][resource.name] = resource

    def get(self, kind: type[R], name: str) -> R | None:
        return cast(R | None, self._by_kind[kind].get(name))

    def all(self, kind: type[R]) -> list[R]:
        return cast(list[R], [*self._by_kind[kind].values()])

    @cached_property
    def definitions(self) -> list[Definition]:
        found = [cast(Definition, each) for kind in DEFINITIONS for each in self.all(kind)]
        return sorted(found, key=lambda each: each.name)

    @cached_property
    def chains(self) -> list[Chain]:
        """Newest first, as are the runs."""
        return sorted(self.all(Chain), key=arrival, reverse=True)

    @cached_property
    def runs(self) -> list[Run]:
        return sorted(self.all(Run), key=arrival, reverse=True)

    @cached_property
    def graph(self) -> TriggerGraph:
        return TriggerGraph({trigger.name: trigger.spec for trigger in self.all(Trigger)})

    def history_of(self, definition: Definition) -> Sequence[Chain | Run]:
        if isinstance(definition, Trigger):
            return self.chains_of(definition)
        return self._runs_by_target.get(subject_of(type(definition), definition.name), [])

    def chains_of(self, trigger: Trigger) -> list[Chain]:
        """For a Conditional trigger, those that have it in their plan."""
        joins = trigger.spec.type == TriggerType.CONDITIONAL
        return self._chains_by_trigger.get((trigger.name, joins), [])

    def live_chains_of(self, trigger: Trigger) -> list[Chain]:
        """A backfill's successes would hide that the schedule is failing."""
        chains = self.chains_of(trigger)
        return [chain for chain in chains if not backfill_of(chain)] or chains

    def retries_of(self, chain: Chain) -> list[Chain]:
        retries = (c for c in self.chains if c.spec.retry and c.spec.retry.of == chain.name)
        return [retry for retry in retries if not is_void_retry(retry)]

    @cached_property
    def _chains_by_trigger(self) -> dict[tuple[str, bool], list[Chain]]:
        found = defaultdict(list)
        for chain in self.chains:
            for name in {chain.spec.trigger, *(trigger.name for trigger in chain.status.triggers)}:
                found[name, name != chain.spec.trigger].append(chain)
        return found

    @cached_property
    def _runs_by_target(self) -> dict[Subject, list[Run]]:
        found = defaultdict(list)
        for run in self.runs:
            found[run.spec.target].append(run)
        return found
