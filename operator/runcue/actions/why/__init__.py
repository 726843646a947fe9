"""Follows the trail from any object to the cause of its not having delivered."""

from datetime import UTC, datetime

from runcue.actions.namespace import Namespace
from runcue.actions.remedies import Remedy, to_follow
from runcue.actions.why.diagnosis import Diagnosis, Finding, Named, Tracker
from runcue.actions.why.jobs import follow_continuous_job, follow_job, follow_table
from runcue.actions.why.requests import follow_chain, follow_named_run
from runcue.actions.why.triggers import follow_trigger
from runcue.api.chain import Chain
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.run import Run
from runcue.api.table import Table
from runcue.api.trigger import Trigger
from runcue.kube.errors import ApiError

__all__ = ["Diagnosis", "Finding", "Named", "why"]


async def why(namespace: Namespace, named: Named, now: datetime | None = None) -> Diagnosis:
    tracker = Tracker(namespace, now or datetime.now(UTC))
    try:
        await _follow(tracker, named)
    except ApiError as error:
        if error.status != 403:
            raise
        rights = Remedy("To see your rights", ("kubectl", "auth", "can-i", "--list"))
        tracker.note(0, named, f"The trail ends here, at a right that you lack: {error.message}", rights)
    if tracker.unfinished and not tracker.trail.remedies:
        tracker.note(0, tracker.unfinished, "It has not ended yet.", to_follow(tracker.unfinished))
    return tracker.trail


async def _follow(tracker: Tracker, named: Named) -> None:
    match named:
        case Run():
            await follow_named_run(tracker, named)
        case Chain():
            await follow_chain(tracker, named, 0)
        case Trigger():
            await follow_trigger(tracker, named, 0)
        case ContinuousJob():
            await follow_continuous_job(tracker, named, 0)
        case Job() | Crawler():
            await follow_job(tracker, named, 0)
        case Table():
            await follow_table(tracker, named, 0)
