"""Runs every check on a set of loaded manifests."""

from datetime import datetime

from runcue.manifests.checks.crawlers import crawler_findings
from runcue.manifests.checks.references import ReferenceChecks
from runcue.manifests.checks.triggers import TriggerChecks
from runcue.manifests.findings import Finding
from runcue.manifests.load import LoadedManifests
from runcue.manifests.namespace import by_namespace


def findings_in(loaded: LoadedManifests, now: datetime) -> list[Finding]:
    """The findings, sorted by file and line."""
    findings = set(loaded.findings)
    for namespace in by_namespace(loaded.manifests):
        references = ReferenceChecks(namespace, loaded)
        findings.update(references.findings())
        findings.update(TriggerChecks(namespace, references).findings(now))
        findings.update(crawler_findings(namespace))
    # An invalid field is dropped from the object. Don't then warn that the field is not set.
    refused = {(each.file, each.object, each.field) for each in findings if each.severity == "error"}
    return sorted(
        (f for f in findings if f.severity == "error" or (f.file, f.object, f.field) not in refused),
        key=lambda finding: (finding.file, finding.line, finding.field, finding.message),
    )
