"""Loads the triggers and jobs that `runcue simulate` and `runcue render` work on."""

from collections.abc import Iterable
from typing import NamedTuple

from runcue.api.base import Resource
from runcue.api.job import Job, JobSpec
from runcue.api.trigger import Trigger, TriggerSpec
from runcue.errors import UserError
from runcue.manifests.load import load
from runcue.manifests.namespace import NamespaceManifests, by_namespace
from runcue.rules.schedules.upstream import TriggerKey
from runcue.rules.triggers.pipelines import Pipelines
from runcue.text import did_you_mean


class SimulationInput(NamedTuple):
    namespace: str
    pipelines: Pipelines
    all_triggers: dict[TriggerKey, TriggerSpec]
    """Those of other namespaces too, since a trigger can wait for them."""


def _load(
    paths: Iterable[str], default_namespace: str, kind: type[Resource], name: str
) -> tuple[NamespaceManifests, list[NamespaceManifests]]:
    """The namespace that has this object, and all of them. Files with errors are refused."""
    loaded = load(paths, default_namespace)
    if errors := [finding for finding in loaded.findings if finding.severity == "error"]:
        raise UserError(f"{errors[0]} (runcue check shows all that is wrong)")
    namespaces = by_namespace(loaded.manifests) or [NamespaceManifests(default_namespace, [])]
    having = [namespace for namespace in namespaces if name in namespace.named(kind)]
    if len(having) > 1 and not (having := [each for each in having if each.name == default_namespace]):
        raise UserError(f"Several namespaces have a {kind.kind.lower()} named {name}. Choose one with -n.")
    return (having or namespaces)[0], namespaces


def load_job(paths: Iterable[str], default_namespace: str, name: str) -> JobSpec:
    chosen, _ = _load(paths, default_namespace, Job, name)
    if not (job := chosen.job_named(name)):
        raise UserError(f"There is no job named {name}.{did_you_mean(name, chosen.named(Job))}")
    return job


def load_pipelines(paths: Iterable[str], default_namespace: str, first: str) -> SimulationInput:
    """Loads the namespace that has the trigger `first`."""
    chosen, namespaces = _load(paths, default_namespace, Trigger, first)
    jobs = {name: spec for name in chosen.named(Job) if (spec := chosen.job_named(name))}
    pipelines = Pipelines(chosen.graph, jobs)
    pipelines.require_first(first)
    triggers = {(each.name, name): spec for each in namespaces for name, spec in each.graph.triggers.items()}
    return SimulationInput(chosen.name, pipelines, triggers)
