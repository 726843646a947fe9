"""Which attempts hold a place under their job's limit or in a pool, going by the cluster's objects alone."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from runcue.api.builtin import BatchJob, Pod
from runcue.api.names import Label
from runcue.api.run import Run
from runcue.api.trigger import Subject
from runcue.rules.attempts.attempt_state import LOST_AFTER
from runcue.rules.attempts.pods import is_alive


class Holder(NamedTuple):
    """An attempt that has not ended. It holds a place in its pool."""

    batch_job: str
    run: str
    target: Subject
    pool: str
    """The pool that its job named when the attempt started."""
    is_on_record: bool
    """Whether its Run's status says that the run is under way. If not, the attempt holds the job's place."""
    is_orphan: bool
    """Whether its Run has been deleted, or has ended without it."""
    until: datetime | None = None
    """When an orphan's node counts as lost, if it has not confirmed the pod's end by then."""


def holder_of(name: str, batch_job: BatchJob | None, pods: Sequence[Pod], named: Run | None) -> Holder | None:
    """`name` is the batch Job's. `named` is the Run that its label names, which may be a later namesake."""
    part = batch_job or next(iter(pods), None)
    labels = part.metadata.labels if part else {}
    if Label.JOB not in labels and Label.CRAWLER not in labels:
        return None
    target = (
        Subject("job", labels[Label.JOB])
        if Label.JOB in labels
        else Subject("crawler", labels[Label.CRAWLER])
    )
    attempt = next((a for a in named.status.attempts if a.batch_job == name), None) if named else None
    if attempt and attempt.state.ended:
        return None
    run = named if named and (attempt or (batch_job and batch_job.is_owned_by(named))) else None
    is_on_record = bool(run and run.status.definition)
    holder = Holder(name, labels.get(Label.RUN, ""), target, labels.get(Label.POOL, ""), is_on_record, False)
    # The place is held until the end is written, so that the job's place and the pool's come free together.
    # Otherwise less urgent work could take the pool's place from the job's next run.
    if run and not run.ended and not run.being_deleted:
        return holder
    if not pods:
        return holder._replace(is_orphan=True) if batch_job and not batch_job.has_had_its_pod else None
    pod = next(filter(is_alive, pods), None)
    if pod is None:
        return None
    due = pod.metadata.deletion_timestamp
    return holder._replace(is_orphan=True, until=due + LOST_AFTER if due else None)
