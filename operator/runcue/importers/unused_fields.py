"""Reports the fields of a definition that the importer never read, so that none is dropped silently."""

from runcue.importers.draft import Draft
from runcue.importers.values import Value
from runcue.text import listing

_ADVICE = {
    key: advice
    for keys, advice in {
        "Role run_as": "Give the pod credentials, for example with a serviceAccountName in its template",
        "WorkerType NumberOfWorkers MaxCapacity AllocatedCapacity ExecutionClass job_clusters new_cluster"
        " existing_cluster_id": "It runs as one pod: set resources in its template",
        "GlueVersion PythonVersion Runtime libraries environments environment_key git_source": (
            "The image decides that"
        ),
        "Connections ConnectionName": "The pod needs its own route and login to those stores",
        "email_notifications webhook_notifications notification_settings": (
            "For alerts, add a trigger with when.chain, or use the operator's metrics"
        ),
        "permissions access_control_list": "Kubernetes' roles say who may do what",
        "RecrawlPolicy": "Each crawl lists every file, and reads those that are new or changed",
        "SampleSize": "A crawl reads every file once. To read only some of each table, set sample",
    }.items()
    for key in keys.split()
}


def note_unused_fields(draft: Draft, source: Value) -> None:
    groups: dict[str, list[Value]] = {}
    for part in source.unused_parts():
        groups.setdefault(_ADVICE.get(str(part.path[-1]), ""), []).append(part)
    for advice, parts in groups.items():
        fields = listing(sorted({_field(part, source) for part in parts}), most=100)
        draft.note(parts[0], f"not carried over: {fields}. {advice}".removesuffix(". "))
    for part in source.walk():
        if part.unknown:
            draft.gaps.append(part.gaps)
        if part.replaces:
            draft.note(part, f"{part.path[-1]} is also set on line {part.replaces}; the later one counts")


def _field(part: Value, source: Value) -> str:
    inner = part.path[len(source.path) :] if part.path[: len(source.path)] == source.path else part.path[-1:]
    return ".".join(key for key in inner if isinstance(key, str))
