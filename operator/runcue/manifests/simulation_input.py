"""Loads the triggers and jobs that `runcue simulate` works on."""

from collections.abc import Iterable
from typing import NamedTuple

from runcue.api.job import Job
from runcue.api.trigger import TriggerSpec
from runcue.errors import UserError
from runcue.manifests.load import load
from runcue.manifests.namespace import NamespaceManifests, by_namespace
from runcue.rules.schedules.upstream import TriggerKey
from runcue.rules.triggers.pipelines import Pipelines


class SimulationInput(NamedTuple):
    namespace: str
    pipelines: Pipelines
    all_triggers: dict[TriggerKey, TriggerSpec]
    """Those of other namespaces too, since a trigger can wait for them."""


def load_pipelines(paths: Iterable[str], default_namespace: str, first: str) -> SimulationInput:
    """Loads the namespace that has the trigger `first`. Files with errors are refused: they would mislead."""
    loaded = load(paths, default_namespace)
    if errors := [finding for finding in loaded.findings if finding.severity == "error"]:
        raise UserError(f"{errors[0]} (runcue check shows all that is wrong)")
    namespaces = by_namespace(loaded.manifests) or [NamespaceManifests(default_namespace, [])]
    having = [namespace for namespace in namespaces if first in namespace.graph.triggers]
    if len(having) > 1 and not (having := [each for each in having if each.name == default_namespace]):
        raise UserError(f"Several namespaces have a trigger named {first}. Choose one with -n.")
    chosen = (having or namespaces)[0]
    jobs = {name: spec for name in chosen.named(Job) if (spec := chosen.job_named(name))}
    pipelines = Pipelines(chosen.graph, jobs)
    pipelines.require_first(first)
    triggers = {(each.name, name): spec for each in namespaces for name, spec in each.graph.triggers.items()}
    return SimulationInput(chosen.name, pipelines, triggers)
