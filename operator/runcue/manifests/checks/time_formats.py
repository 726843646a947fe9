"""Checks for `scheduledTime` arguments that are valid, but can't be what was meant."""

import re
from collections.abc import Iterator, Mapping

from runcue.api.base import Resource
from runcue.api.fields import ArgumentSource
from runcue.api.job import Job
from runcue.api.trigger import Trigger
from runcue.manifests.findings import Finding
from runcue.manifests.namespace import NamespaceManifests
from runcue.rules.validation import Path

_SHOWS_MINUTES = re.compile("%-?[MRTs]")
_LIKE_MONTHS = re.compile("[-+]?(1[0-2]|[1-9])m")


def time_format_findings(namespace: NamespaceManifests) -> Iterator[Finding]:
    for manifest in namespace.manifests:
        for path, sources in _argument_sources(manifest.resource):
            for key, source in sources.items():
                if source.scheduled_time is None:
                    continue
                here, codes = (*path, "argumentsFrom", key), source.scheduled_time.replace("%%", "")
                if "%" not in codes:
                    message = (
                        "it has no % code, so every run gets this same text: write a format such as %Y-%m-%d"
                    )
                    yield manifest.finding((*here, "scheduledTime"), message)
                elif _LIKE_MONTHS.fullmatch(source.offset or "") and not _SHOWS_MINUTES.search(codes):
                    message = (
                        f"m means minutes, which the format does not show. For months, write {source.offset}o"
                    )
                    yield manifest.finding((*here, "offset"), message, "warning")


def _argument_sources(resource: Resource | None) -> Iterator[tuple[Path, Mapping[str, ArgumentSource]]]:
    if isinstance(resource, Job | Trigger):
        yield ("spec",), resource.spec.arguments_from
    if isinstance(resource, Trigger):
        for index, action in enumerate(resource.spec.actions):
            yield ("spec", "actions", index), action.arguments_from
