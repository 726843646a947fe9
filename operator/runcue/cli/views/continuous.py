"""Continuous jobs: in the overview, in detail, and after a pause."""

from collections.abc import Sequence
from datetime import datetime

from rich.text import Text

from runcue.actions.namespace import reference
from runcue.actions.operator_liveness import is_observed, no_operator
from runcue.api.continuous_job import NO_BACKOFF, ContinuousJob
from runcue.cli.options import ClusterOptions
from runcue.cli.views.listings import fault_of
from runcue.cli.views.screen import Row, aside, facts, paragraph, sections, show, state, suggest, table, text
from runcue.cli.views.times import exact, relative
from runcue.rules.status_conditions import first_line


def _lacks(job: ContinuousJob, type: str) -> str:
    """Why a condition is false, if it is."""
    condition = job.status.condition(type)
    return condition.message if condition and condition.status == "False" else ""


def _failures(job: ContinuousJob) -> str:
    return str((job.status.backoff or NO_BACKOFF).consecutive_failures)


def continuous_table(jobs: Sequence[ContinuousJob], now: datetime) -> list[Text]:
    def row(job: ContinuousJob) -> Row:
        status, failure = job.status, job.status.last_failure
        notes = [
            f"Not ready: {fault}" if (fault := fault_of(job)) else _lacks(job, "Healthy"),
            _lacks(job, "UpToDate"),
        ]
        if failure and first_line(failure.message) not in notes[0]:
            notes.append(f"Last error, {relative(failure.time, now)}: {first_line(failure.message)}")
        cells = [status.current_run, _failures(job), relative(status.next_try_time, now)]
        return Row([job.name, state(status.state), *cells], "\n".join(filter(None, notes)))

    return table(("CONTINUOUS JOB", "STATE", "RUN", "FAILURES", "NEXT TRY"), [row(job) for job in jobs])


def continuous_details(job: ContinuousJob, now: datetime) -> list[Text]:
    status, failure = job.status, job.status.last_failure
    unhealthy = _lacks(job, "Healthy")
    details = {
        "Paused": "yes" if job.spec.paused else "",
        "Current run": status.current_run,
        "Not healthy": "" if unhealthy.strip() in status.message else unhealthy,
        "Not up to date": _lacks(job, "UpToDate"),
        "Failures in a row": _failures(job),
        "Next try": exact(status.next_try_time, now),
        "Last error": f"{exact(failure.time, now)}, in run {failure.run}\n{failure.message}"
        if failure
        else "",
        "Tasks": ", ".join(task.name for task in job.spec.tasks),
        "Retry mode": job.spec.task_retry_mode,
        "Update policy": job.spec.update_policy,
    }
    title = Text.assemble(f"{reference(job)} ", state(status.state))
    return sections([title, *paragraph(status.message, indent=2)], facts(details))


def report_pause(options: ClusterOptions, job: ContinuousJob) -> None:
    show([text(f"{reference(job)} {'paused' if job.spec.paused else 'resumed'}")])
    if not is_observed(job):
        aside(f"warning: {no_operator(job)}", "yellow")
    elif job.spec.paused and job.status.current_run:
        stopping = options.command("status", f"run/{job.status.current_run}", "--wait")
        suggest("Its run is being stopped. To see it end", stopping)
    else:
        show(paragraph(job.status.message, indent=2))
