"""The definitions of one namespace, indexed as the operator would hold them."""

from collections.abc import Iterable

from runcue.api.base import Resource
from runcue.api.job import Job, JobSpec
from runcue.api.trigger import Trigger
from runcue.manifests.load import Manifest
from runcue.rules.triggers.trigger_graph import TriggerGraph


class NamespaceManifests:
    def __init__(self, name: str, manifests: Iterable[Manifest]) -> None:
        self.name = name
        self.manifests = list(manifests)
        self._named: dict[type[Resource] | None, dict[str, Manifest]] = {}
        for manifest in self.manifests:
            if manifest.name:
                self._named.setdefault(manifest.kind, {}).setdefault(manifest.name, manifest)
        resources = (manifest.resource for manifest in self.named(Trigger).values())
        self.graph = TriggerGraph({each.name: each.spec for each in resources if isinstance(each, Trigger)})

    def named(self, kind: type[Resource] | None) -> dict[str, Manifest]:
        """The first manifest of each name. A manifest with errors still defines its name."""
        return self._named.get(kind, {})

    def job_named(self, name: str) -> JobSpec | None:
        manifest = self.named(Job).get(name)
        return manifest.resource.spec if manifest and isinstance(manifest.resource, Job) else None


def by_namespace(manifests: Iterable[Manifest]) -> list[NamespaceManifests]:
    groups: dict[str, list[Manifest]] = {}
    for manifest in manifests:
        groups.setdefault(manifest.namespace, []).append(manifest)
    return [NamespaceManifests(name, group) for name, group in groups.items()]
