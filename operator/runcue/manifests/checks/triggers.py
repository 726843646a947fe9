"""Checks a namespace's triggers together, for loops, unreachable triggers and plans that would fail."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from graphlib import CycleError, TopologicalSorter

from runcue.api.chain import Chain, Plan
from runcue.api.fields import ArgumentSource
from runcue.api.reasons import Reason
from runcue.api.trigger import Trigger, TriggerSpec, TriggerType
from runcue.manifests.checks.references import ReferenceChecks
from runcue.manifests.findings import Finding
from runcue.manifests.namespace import NamespaceManifests
from runcue.rules.chains.plan import make_plan
from runcue.rules.chains.plan_index import PlanIndex
from runcue.rules.runs.arguments import given_by, merged_with_job
from runcue.rules.runs.sizes import why_arguments_too_large
from runcue.rules.schedules.schedule import parse_schedule
from runcue.rules.validation import Path, trigger_problems


class TriggerChecks:
    """Does not report a problem that is only a consequence of an error that `references` has reported."""

    def __init__(self, namespace: NamespaceManifests, references: ReferenceChecks) -> None:
        self._namespace, self._references, self._graph = namespace, references, namespace.graph
        self._manifests = namespace.named(Trigger)
        self._plans = {
            name: make_plan(self._graph, name, {}, namespace.job_named)
            for name, spec in self._graph.triggers.items()
            if spec.type != TriggerType.CONDITIONAL
        }
        self._invalid = {name for name, spec in self._graph.triggers.items() if trigger_problems(spec)}
        self._in_a_loop: set[str] = set()

    def findings(self, now: datetime) -> Iterator[Finding]:
        yield from self._unreachable_or_looping()
        for name, plan in self._plans.items():
            if not plan.problem:
                yield from self._failing_steps(name, plan)
            elif (self._invalid | self._in_a_loop).isdisjoint(self._graph.followers(name)):
                yield self._manifests[name].finding((), f"its chains would fail. {plan.problem}")
        yield from self._failing_requests()
        for name, spec in self._graph.triggers.items():
            warnings = [*_switched_off(name, spec), *self._ignored_arguments(spec)]
            if spec.schedule and name not in self._invalid:
                warnings += _schedule_over(spec.schedule, spec.time_zone, now)
            yield from (self._manifests[name].finding(path, text, "warning") for path, text in warnings)

    def _unreachable_or_looping(self) -> Iterator[Finding]:
        explained = self._explained_by_other_errors()
        # `fault_of` walks a trigger's whole pipeline, so skip the triggers that are clearly fine.
        healthy = {name for first in self._plans for name in self._graph.can_fire(first)} & self._loop_free()
        for name in self._graph.triggers:
            if name in healthy or name in self._in_a_loop or not (fault := self._graph.fault_of(name)):
                continue
            if fault.reason == Reason.LOOP:
                self._in_a_loop.update(self._graph.loop_through(name) or ())
            elif name in explained:
                continue
            yield self._manifests[name].finding(("spec", "when"), fault.message)

    def _loop_free(self) -> set[str]:
        order = TopologicalSorter({name: self._graph.watchers(name) for name in self._graph.triggers})
        with suppress(CycleError):  # the sorter still returns the nodes that no cycle blocks
            order.prepare()
        names: set[str] = set()
        while ready := order.get_ready():
            names.update(ready)
            order.done(*ready)
        return names

    def _explained_by_other_errors(self) -> set[str]:
        """The triggers that may be unreachable only because of an error that is reported elsewhere."""
        triggers, references = self._graph.triggers, self._references
        if not references.all_readable:
            return set(triggers)
        explained: set[str] = set()
        for name, spec in triggers.items():
            watched = {condition.subject for condition in spec.conditions}
            is_affected = name in references.watching_unknown_names or watched & references.meant_to_start
            if is_affected and name not in explained:
                explained.update(self._graph.affected_by(name))
        finals = {name for name, spec in triggers.items() if spec.is_final}
        return explained | finals if len(triggers) < len(self._manifests) else explained - finals

    def _failing_steps(self, first: str, plan: Plan) -> Iterator[Finding]:
        plan_index, firing = PlanIndex(plan), self._graph.can_fire(first)
        for trigger in (each for each in plan.triggers if each.is_final or each.name in firing):
            for index, step in enumerate(trigger.steps):
                job = self._namespace.job_named(step.job or "")
                given = merged_with_job(job, given_by(step)).given if job else {}
                if (too_large := why_arguments_too_large(given)) and trigger.name not in self._invalid:
                    message = f"with those of job {step.job}, its {too_large}"
                    yield self._manifests[trigger.name].finding(("spec", "actions", index), message)
                for key, source in given.items():
                    if not isinstance(source, ArgumentSource) or source.default is not None:
                        continue
                    needed = source.step or ""
                    if self._references.is_step(needed) and not plan_index.trigger_of(needed, trigger):
                        yield self._manifests[trigger.name].finding(
                            ("spec", "actions", index),
                            f"in a chain of {first}, its argument {key} needs an output of step {needed}, "
                            "which does not come before it: watch that step, or give a default",
                        )

    def _failing_requests(self) -> Iterator[Finding]:
        for manifest in self._namespace.manifests:
            if isinstance(chain := manifest.resource, Chain) and chain.spec.arguments:
                first, usual = chain.spec.trigger, self._plans.get(chain.spec.trigger)
                if usual and not usual.problem:
                    plan = make_plan(self._graph, first, chain.spec.arguments, self._namespace.job_named)
                    if plan.problem:
                        yield manifest.finding(("spec", "arguments"), plan.problem)

    def _ignored_arguments(self, spec: TriggerSpec) -> Iterator[tuple[Path, str]]:
        # A trigger's own arguments are not checked. They go to many jobs, and some may rightly ignore them.
        for index, action in enumerate(spec.actions):
            job = self._namespace.job_named(action.job or "")
            for key in merged_with_job(job, given_by(action)).ignored if job else ():
                field = "arguments" if key in action.arguments else "argumentsFrom"
                advice = f"it is ignored, because job {action.job} has it under nonOverridableArguments"
                yield ("spec", "actions", index, field, key), advice


def _switched_off(name: str, spec: TriggerSpec) -> Iterator[tuple[Path, str]]:
    if spec.type == TriggerType.ON_DEMAND or spec.switched_on:
        return
    if spec.active is False:
        yield ("spec", "active"), "every apply switches it off: remove active, and set startOnCreation: true"
    else:
        advice = f"set startOnCreation: true, or run `runcue activate {name}` after applying it"
        yield ("spec", "startOnCreation"), f"it will never be switched on: {advice}"


def _schedule_over(schedule: str, zone: str, now: datetime) -> Iterator[tuple[Path, str]]:
    if not parse_schedule(schedule, zone).next_after(now):
        yield ("spec", "schedule"), "its last slot has passed: change the year, or write * for every year"
