"""Everything that can be known to be wrong with a set of manifests without a cluster."""

from datetime import datetime

from runcue.manifests.checks.crawlers import crawler_findings
from runcue.manifests.checks.pipelines import PipelineChecks
from runcue.manifests.checks.references import References
from runcue.manifests.findings import Finding
from runcue.manifests.load import Loaded
from runcue.manifests.namespace import by_namespace


def findings_in(loaded: Loaded, now: datetime) -> list[Finding]:
    """In order of file and line."""
    findings = set(loaded.findings)
    for namespace in by_namespace(loaded.manifests):
        references = References(namespace, loaded)
        findings.update(references.findings())
        findings.update(PipelineChecks(namespace, references).findings(now))
        findings.update(crawler_findings(namespace))
    # A refused field is left out of the object, which is no reason to warn that it is not set.
    refused = {(each.file, each.object, each.field) for each in findings if each.severity == "error"}
    return sorted(
        (f for f in findings if f.severity == "error" or (f.file, f.object, f.field) not in refused),
        key=lambda finding: (finding.file, finding.line, finding.field, finding.message),
    )
