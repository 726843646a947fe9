"""Trails from Jobs, Crawlers and ContinuousJobs, and from a Table to its crawler."""

from runcue.actions.history import runs_of
from runcue.actions.namespace import reference
from runcue.actions.remedies import Remedy
from runcue.actions.why.diagnosis import MOST_BRANCHES, Tracker
from runcue.actions.why.requests import follow_run, is_by_hand
from runcue.actions.why.triggers import follow_trigger
from runcue.api.continuous_job import ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.kinds import subject_of
from runcue.api.names import Label
from runcue.api.run import Run
from runcue.api.table import Table
from runcue.api.trigger import Trigger
from runcue.text import listing


async def follow_job(tracker: Tracker, job: Job | Crawler, depth: int) -> None:
    if not await tracker.visit(job, depth):
        return
    subject, triggers = subject_of(type(job), job.name), await tracker.namespace.all(Trigger)
    starters = [t for t in triggers if any(action.target == subject for action in t.spec.actions)]
    runs = await runs_of(tracker.namespace, job)
    text = f"It is started by {listing(t.name for t in starters)}." if starters else "No trigger starts it."
    remedy = None if starters or runs else Remedy("To run it", ("runcue", "run", reference(job)))
    tracker.note(depth, job, text + ("" if runs else " It has no run yet."), remedy)
    for starter in starters[:MOST_BRANCHES]:
        await follow_trigger(tracker, starter, depth + 1)
    # The trails of its triggers may have passed its latest run by.
    if runs and (not starters or is_by_hand(runs[0]) or runs[0].status.state != "SUCCEEDED"):
        await follow_run(tracker, runs[0], depth + 1)


async def follow_continuous_job(tracker: Tracker, found: ContinuousJob, depth: int) -> None:
    if not (job := await tracker.visit(found, depth)):
        return
    status, remedy = job.status, None
    lacking = [c for c in status.conditions if c.type in ("Healthy", "UpToDate") and c.status == "False"]
    if job.spec.paused:
        remedy = Remedy("To let it run", ("runcue", "resume", job.name))
    elif lacking:
        remedy = Remedy("To start afresh, once the cause is gone", ("runcue", "restart", job.name))
    tracker.note(depth, job, f"{status.state}: {status.message}", remedy)
    for condition in lacking:
        if condition.message not in status.message:
            tracker.note(depth, job, condition.message)
    failed = status.last_failure.run if status.last_failure and not status.holds("Healthy") else ""
    for name in filter(None, (status.current_run, failed)):
        await follow_run(tracker, await tracker.namespace.get(Run, name), depth + 1)


async def follow_table(tracker: Tracker, table: Table, depth: int) -> None:
    crawler = await tracker.namespace.get(Crawler, table.metadata.labels.get(Label.CRAWLER, ""))
    state = "Its last crawl no longer found it." if table.status.deprecated else "It is in the catalogue."
    if crawler is None:
        tracker.note(depth, table, f"{state} No crawler keeps it up to date.")
        return
    again = Remedy("To crawl again, once its data is back", ("runcue", "run", reference(crawler)))
    text = f"{state} Crawler {crawler.name} keeps it."
    tracker.note(depth, table, text, again if table.status.deprecated else None)
    await follow_job(tracker, crawler, depth + 1)
