"""Finds references to objects that the files do not define, and objects that are defined twice."""

import re
from collections.abc import Iterator
from functools import cached_property

from runcue.api.base import Resource
from runcue.api.chain import Chain
from runcue.api.crawler import Crawler
from runcue.api.fields import ArgumentSources
from runcue.api.job import Job
from runcue.api.kinds import RUNNABLE
from runcue.api.pool import Pool
from runcue.api.run import Run
from runcue.api.trigger import Subject, Trigger, TriggerSpec, When
from runcue.api.trigger_event import TriggerEvent
from runcue.manifests.findings import Finding
from runcue.manifests.load import LoadedManifests, Manifest
from runcue.manifests.namespace import NamespaceManifests
from runcue.manifests.schema.schema_check import closest
from runcue.manifests.yaml.nodes import Node
from runcue.rules.runs.security import why_unknown_security_configuration
from runcue.rules.triggers.trigger_types import refusal_to_fire, starts_chains
from runcue.rules.validation import Path
from runcue.text import listing

_KINDS: dict[str, type[Resource]] = {**RUNNABLE, "trigger": Trigger, "pool": Pool}
# A suggestion compares a name with every other, which is too slow when a whole folder was left out.
_MAX_SUGGESTIONS = 50
_NAME_IN_TEXT = re.compile(r"""name"?: *["']?([-.a-z0-9]+)""")


class ReferenceChecks:
    def __init__(self, namespace: NamespaceManifests, loaded: LoadedManifests) -> None:
        self._namespace, self._loaded = namespace, loaded
        self._advice: dict[tuple[str, str], str] = {}
        self.all_readable = not loaded.unreadable
        # TriggerChecks uses these to avoid reporting a trigger as unreachable because of a misspelt name.
        self.meant_to_start: set[Subject] = set()
        self.watching_unknown_names: set[str] = set()

    def findings(self) -> Iterator[Finding]:
        for manifest in self._namespace.manifests:
            first = self._namespace.named(manifest.kind).get(manifest.name, manifest)
            if first is not manifest:
                where = f"{first.file}:{first.line_of(('metadata', 'name'))}"
                message = f"already defined at {where}, and only one would be kept: rename or remove one"
                yield manifest.finding(("metadata", "name"), message)
            if manifest.resource:
                yield from self._unknown_names(manifest, manifest.resource)
                yield from self._unknown_identities(manifest, manifest.resource)
            elif manifest.kind is Trigger:
                self.meant_to_start.update(*map(_subjects_of, _written_actions(manifest)))

    def is_step(self, name: str) -> bool:
        return name in self._names["step"]

    @cached_property
    def watched_or_read(self) -> set[Subject]:
        """Every job, crawler and step that a condition watches, and every step whose outputs are read."""
        resources = (manifest.resource for manifest in self._namespace.manifests if manifest.resource)
        read = {name for each in resources for _, type_, name in _names_in(each) if type_ == "step"}
        specs = self._namespace.graph.triggers.values()
        conditions = [each for spec in specs for each in spec.conditions]
        conditions += [each for spec in specs for action in spec.actions for each in action.conditions]
        return {Subject("step", name) for name in read} | {condition.subject for condition in conditions}

    def _unknown_names(self, manifest: Manifest, resource: Resource) -> Iterator[Finding]:
        for path, type_, name in _names_in(resource):
            if name in self._names[type_]:
                graph = self._namespace.graph
                if (
                    isinstance(resource, Chain)
                    and (spec := graph.triggers.get(name))
                    and not starts_chains(spec)
                ):
                    yield manifest.finding(path, refusal_to_fire(name, spec, graph.firsts_before(name)))
                continue
            if not {"when", "after", "forEach"}.isdisjoint(path):
                self.watching_unknown_names.add(resource.name)
            if name not in self._names["unreadable"]:
                advice = self._other_type(type_, name, path) or self._advice_on(type_, name)
                noun = _KINDS[type_].kind if type_ in _KINDS else type_
                yield manifest.finding(path, f"these files define no {noun} {name}. {advice}")

    def _other_type(self, type_: str, name: str, path: Path) -> str | None:
        others: tuple[str, ...] = ("job", "crawler") if type_ not in ("trigger", "pool") else ()
        if type_ == "step" and "when" not in path:
            steps = self._steps_by_target.get(name)
            return f"The step that runs {name} is called {listing(steps, 'or')}." if steps else None
        if "when" in path and name in self._names["named step"]:
            others = ("step",)
        for other in others:
            if name in self._names[other]:
                self._note_meant(name)
                return f"There is a {other} of that name: did you mean {other}: {name}?"
        return None

    def _advice_on(self, type_: str, name: str) -> str:
        if (type_, name) not in self._advice and len(self._advice) < _MAX_SUGGESTIONS:
            self._advice[type_, name] = self._defined_elsewhere(type_, name) or self._near_name(type_, name)
        return self._advice.get((type_, name)) or "Add it, or check the file that has it along with this one."

    def _near_name(self, type_: str, name: str) -> str:
        if not (near := closest(name, self._names[type_])):
            return ""
        self._note_meant(near[0])
        return f"Did you mean {near[0]}?"

    def _note_meant(self, name: str) -> None:
        self.meant_to_start |= {Subject("job", name), Subject("crawler", name), Subject("step", name)}

    def _defined_elsewhere(self, type_: str, name: str) -> str | None:
        for manifest in self._loaded.manifests:
            if type_ in _KINDS and (manifest.kind, manifest.name) == (_KINDS[type_], name):
                return (
                    f"There is one in namespace {manifest.namespace}, but this is {self._namespace.name}, "
                    "and references never cross namespaces."
                )
        for node in self._loaded.others:
            if (node.text_at("kind").lower(), node.text_at("metadata", "name")) == (type_, name):
                theirs = node.text_at("apiVersion")
                return f"The one of that name has apiVersion {theirs}, not {Job.api_version}."
        return None

    def _unknown_identities(self, manifest: Manifest, resource: Resource) -> Iterator[Finding]:
        for path, job_name, chosen in _identities_in(resource):
            job = self._namespace.job_named(job_name)
            if job and (message := why_unknown_security_configuration(job_name, job, chosen)):
                yield manifest.finding(path, message)

    @cached_property
    def _steps_by_target(self) -> dict[str, dict[str, None]]:
        steps: dict[str, dict[str, None]] = {}
        for action in (each for spec in self._namespace.graph.triggers.values() for each in spec.actions):
            steps.setdefault(action.target.name, {})[action.step] = None
        return steps

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        names = {type_: set(self._namespace.named(kind)) for type_, kind in _KINDS.items()}
        triggers = (manifest for manifest in self._namespace.manifests if manifest.kind is Trigger)
        actions = [action for manifest in triggers for action in _written_actions(manifest)]
        return names | {
            "step": {_subjects_of(action)[1].name for action in actions},
            "named step": {action.text_at("name") for action in actions},
            "unreadable": {name for text in self._loaded.unreadable for name in _NAME_IN_TEXT.findall(text)},
        }


def _written_actions(trigger: Manifest) -> list[Node]:
    """The actions as they are written in the file, because an invalid trigger has no model."""
    spec = trigger.node.child("spec")
    actions = spec and spec.child("actions")
    return actions.value if actions and isinstance(actions.value, list) else []


def _subjects_of(action: Node) -> tuple[Subject, Subject]:
    job, crawler = action.text_at("job"), action.text_at("crawler")
    target = Subject("job", job) if job else Subject("crawler", crawler)
    return target, Subject("step", action.text_at("name") or target.name)


def _names_in(resource: Resource) -> Iterator[tuple[Path, str, str]]:
    """For each reference: its path, the type of object that it refers to, and the name."""
    if isinstance(resource, Job | Crawler) and resource.spec.pool:
        yield ("spec", "pool"), "pool", resource.spec.pool
    match resource:
        case Trigger(spec=trigger):
            yield from _names_in_trigger(trigger)
        case Job(spec=job):
            yield from _steps_in(job.arguments_from, ("spec",))
        case Chain() | TriggerEvent():
            yield ("spec", "trigger"), "trigger", resource.spec.trigger
        case Run(spec=run):
            yield ("spec", "continuousJob" if run.continuous_job else run.target.type), *run.target


def _names_in_trigger(spec: TriggerSpec) -> Iterator[tuple[Path, str, str]]:
    yield from _steps_in(spec.arguments_from, ("spec",))
    for index, action in enumerate(spec.actions):
        yield ("spec", "actions", index, action.target.type), *action.target
        yield from _steps_in(action.arguments_from, ("spec", "actions", index))
        yield from _watched_in(action.when, ("spec", "actions", index))
        for position, step in enumerate(action.after or ()):
            yield ("spec", "actions", index, "after", position), "step", step
        if action.for_each and action.for_each.step:
            yield ("spec", "actions", index, "forEach", "step"), "step", action.for_each.step
    yield from _watched_in(spec.when, ("spec",))


def _watched_in(when: When | None, path: Path) -> Iterator[tuple[Path, str, str]]:
    logic = "all" if when and when.all else "any"
    for index, condition in enumerate(when.conditions if when else ()):
        yield (*path, "when", logic, index, condition.subject.type), *condition.subject


def _steps_in(sources: ArgumentSources, path: Path) -> Iterator[tuple[Path, str, str]]:
    for key, source in sources.items():
        if source.step:
            yield (*path, "argumentsFrom", key, "step"), "step", source.step


def _identities_in(resource: Resource) -> Iterator[tuple[Path, str, str]]:
    """For each choice of a security configuration: its path, the job's name, and the chosen name."""
    field = "securityConfiguration"
    if isinstance(resource, Run) and resource.spec.job and resource.spec.security_configuration:
        yield ("spec", field), resource.spec.job, resource.spec.security_configuration
    if isinstance(resource, Trigger):
        for index, action in enumerate(resource.spec.actions):
            if action.job and action.security_configuration:
                yield ("spec", "actions", index, field), action.job, action.security_configuration
            elif action.job and resource.spec.security_configuration:
                yield ("spec", field), action.job, resource.spec.security_configuration
