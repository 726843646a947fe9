"""Continuous jobs: in the overview, and after a pause."""

from collections.abc import Sequence
from datetime import datetime

from rich.text import Text

from runcue.actions.namespace import Namespace
from runcue.actions.operator_liveness import why_not_observed
from runcue.api.continuous_job import NO_BACKOFF, ContinuousJob
from runcue.cli.options import ClusterOptions
from runcue.cli.views.screen import Row, aside, paragraph, show, state, suggest, table, text
from runcue.cli.views.times import relative
from runcue.queries.operator_liveness import (
    is_observed,
)
from runcue.queries.wording import reference, why_false
from runcue.rules.status_conditions import first_line


def _failures(job: ContinuousJob) -> str:
    return str((job.status.backoff or NO_BACKOFF).consecutive_failures)


def continuous_table(jobs: Sequence[ContinuousJob], now: datetime) -> list[Text]:
    def row(job: ContinuousJob) -> Row:
        status, failure = job.status, job.status.last_failure
        notes = [
            f"Not ready: {fault}" if (fault := why_false(job, "Ready")) else why_false(job, "Healthy"),
            why_false(job, "UpToDate"),
        ]
        if failure and first_line(failure.message) not in notes[0]:
            notes.append(f"Last error, {relative(failure.time, now)}: {first_line(failure.message)}")
        cells = [status.current_run, _failures(job), relative(status.next_try_time, now)]
        return Row([job.name, state(status.state), *cells], "\n".join(filter(None, notes)))

    return table(("CONTINUOUS JOB", "STATE", "RUN", "FAILURES", "NEXT TRY"), [row(job) for job in jobs])


async def report_pause(namespace: Namespace, options: ClusterOptions, job: ContinuousJob) -> None:
    show([text(f"{reference(job)} {'paused' if job.spec.paused else 'resumed'}")])
    if not is_observed(job):
        aside(f"warning: {await why_not_observed(namespace, job)}", "yellow")
    elif job.spec.paused and job.status.current_run:
        stopping = options.command("status", f"run/{job.status.current_run}", "--wait")
        suggest("Its run is being stopped. To see it end", stopping)
    else:
        show(paragraph(job.status.message, indent=2))
