"""The store's index keys, so that no reconciler looks through a whole namespace."""

from collections.abc import Iterator

from runcue.api.base import Resource
from runcue.api.builtin import BatchJob, Pod
from runcue.api.chain import Chain
from runcue.api.names import Label
from runcue.api.run import Run
from runcue.api.trigger import Subject
from runcue.rules.origin import slot_of


def waiting(parent: Subject | str) -> str:
    """The Runs of a job or crawler, or the Chains of a trigger, whose status says they have not started."""
    return f"waiting for {parent}"


def holding(parent: Subject | str) -> str:
    """Those that hold a place. A slot's chain does from its creation: the trigger waited for one."""
    return f"holding {parent}"


def finished(parent: Subject | str) -> str:
    """Those that count towards its history. A chain's runs go with their chain instead."""
    return f"finished {parent}"


def batch_jobs_of(run_uid: str) -> str:
    return f"batch Jobs of {run_uid}"


def pods_of(batch_job: str) -> str:
    return f"pods of {batch_job}"


def instances_of(continuous_job: str) -> str:
    """Pods and batch Jobs, by name alone, so that those of a deleted namesake are among them."""
    return f"instances of {continuous_job}"


def index_keys_of(resource: Resource) -> Iterator[str]:
    if isinstance(resource, Pod | BatchJob) and (name := resource.metadata.labels.get(Label.CONTINUOUS_JOB)):
        yield instances_of(name)
    match resource:
        case Chain() if resource.ended:
            yield finished(resource.spec.trigger)
        case Chain() if resource.status.plan or slot_of(resource):
            yield holding(resource.spec.trigger)
        case Chain() if not resource.being_deleted:
            yield waiting(resource.spec.trigger)
        case Run() if resource.status.definition and not resource.ended:
            yield holding(resource.spec.target)
        case Run() if not resource.ended:
            yield waiting(resource.spec.target)
        case Run() if not resource.owner(Chain):
            yield finished(resource.spec.target)
        case BatchJob() if run := resource.owner(Run):
            yield batch_jobs_of(run.uid)
        case Pod():
            yield pods_of(resource.metadata.labels.get(Label.BATCH_JOB, ""))
