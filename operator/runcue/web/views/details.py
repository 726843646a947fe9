"""The page of one object. A part that it does not have is left out."""

from collections.abc import Sequence

from runcue.api.base import Json, Resource
from runcue.api.chain import Chain
from runcue.api.continuous_job import NO_BACKOFF, ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.kinds import kind_of, subject_of
from runcue.api.names import Label
from runcue.api.run import Run
from runcue.api.table import Table
from runcue.api.times import format_duration
from runcue.api.trigger import Trigger, TriggerType
from runcue.catalog.ddl import Dialect, ddl
from runcue.web.snapshot import Snapshot
from runcue.web.views.graph import graph_of_chain, graph_of_trigger, step_progress
from runcue.web.views.links import link, link_to, occasion_of, unmet
from runcue.web.views.rows import PAGE, Shown, row_of


def detail_view(found: Shown, snapshot: Snapshot) -> Json:
    view = row_of(found, snapshot) | _parts(found, snapshot)
    view["facts"] = [[label, value] for label, value in view["facts"].items() if value]
    if not isinstance(found, Table):
        view["message"] = found.status.message
    if not isinstance(found, Chain | Run | Table):
        history = snapshot.history_of(found)
        view["history"] = [row_of(each, snapshot) for each in history[:PAGE]]
        view["older"] = len(history[PAGE:])
    return view


def _parts(found: Shown, snapshot: Snapshot) -> Json:
    match found:
        case Trigger():
            return _trigger(found, snapshot)
        case Chain():
            return _chain(found, snapshot)
        case Run():
            return _run(found)
        case ContinuousJob():
            return _continuous_job(found, snapshot)
        case Table():
            return _table(found)
    return _job_or_crawler(found, snapshot)


def _button(verb: str, target: Resource) -> Json:
    return link_to(target) | {"verb": verb}


def _buttons_of(request: Chain | Run) -> list[Json]:
    if not request.ended:
        return [] if request.spec.stop else [_button("stop", request)]
    return [_button("retry", request)] if isinstance(request, Chain) else []


def _time(instant: object) -> Json | None:
    return {"time": instant} if instant else None


def _links(kind: type[Resource], *names: str | None) -> list[Json]:
    return [link(kind, name) for name in names if name]


def _trigger(trigger: Trigger, snapshot: Snapshot) -> Json:
    spec, status, chains = trigger.spec, trigger.status, snapshot.live_chains_of(trigger)
    # While requests queue, the one at work is the one to watch.
    latest = next((c for c in chains if c.status.state == "RUNNING"), chains[0] if chains else None)
    buttons = _buttons_of(latest) if latest and latest.status.state != "SUCCEEDED" else []
    if spec.type != TriggerType.CONDITIONAL:
        buttons.append(_button("fire", trigger))
    if spec.type != TriggerType.ON_DEMAND:
        buttons.append(_button("deactivate" if spec.switched_on else "activate", trigger))
    return {
        "buttons": buttons,
        "graph": graph_of_trigger(trigger, latest, snapshot),
        "latest": latest and row_of(latest, snapshot),
        "facts": {
            "Fires": occasion_of(trigger),
            "Workflow": spec.workflow,
            "Next slot": _time(status.next_slot),
            "Last success": _time(status.last_success_time),
            "Skipped slots": status.skipped_slots,
        },
        "values": {"Arguments": spec.arguments},
    }


def _chain(chain: Chain, snapshot: Snapshot) -> Json:
    spec, status, plan = chain.spec, chain.status, chain.status.plan
    steps, retries = [step_progress(step, snapshot) for step in status.steps], snapshot.retries_of(chain)
    for step in steps:
        if step["state"] != "KEPT" and (run := snapshot.get(Run, step["run"] or "")):
            step["created"] = run.metadata.creation_timestamp
            step["attempts"] = _attempts(run)
    return {
        "buttons": [] if retries else _buttons_of(chain),
        "graph": graph_of_chain(chain, snapshot),
        "steps": steps,
        "triggers": [link(Trigger, t.name) | {"state": t.state, "note": t.message} for t in status.triggers],
        "log": _most_important(steps),
        "facts": {
            "Trigger": _links(Trigger, spec.trigger),
            "Cause": status.cause,
            "Retry of": _links(Chain, spec.retry.of if spec.retry else None),
            "Retried as": [*map(link_to, retries)],
            "Scheduled time": _time(spec.scheduled_time or (plan and plan.scheduled_time)),
            "Started": _time(status.start_time),
            "Ended": _time(status.completion_time),
        },
        "values": {"Arguments": (plan and plan.arguments) or spec.arguments},
    }


def _most_important(steps: Sequence[Json]) -> str | None:
    """The run whose log to show unasked: the first that failed, else one at work, else the last."""
    ran = [step for step in steps if step["run"]]
    failed = [step for step in ran if step["state"] in ("FAILED", "TIMEOUT")]
    running = [step for step in ran if step["state"] == "RUNNING"]
    return next((str(step["run"]) for step in (*failed, *running, *reversed(ran))), None)


def _attempts(run: Run) -> list[Json]:
    return [
        {
            "number": attempt.number,
            "task": attempt.task,
            "state": attempt.state,
            "note": attempt.message,
            "pod": attempt.pod,
            "node": attempt.node,
            "exitCode": attempt.exit_code,
            "start": attempt.start_time,
            "runningSince": attempt.running_since,
            "end": attempt.completion_time,
        }
        for attempt in run.status.attempts
    ]


def _run(run: Run) -> Json:
    target, status = run.spec.target, run.status
    return {
        "buttons": _buttons_of(run),
        "attempts": _attempts(run),
        "log": run.name,
        "facts": {
            target.type.capitalize(): _links(kind_of(target), target.name),
            "Chain": _links(Chain, run.metadata.labels.get(Label.CHAIN)),
            "Started": _time(status.start_time),
            "Ended": _time(status.completion_time),
            "Ignored arguments": ", ".join(status.ignored_arguments),
        },
        "values": {"Arguments": status.arguments or run.spec.arguments, "Outputs": status.outputs},
    }


def _continuous_job(job: ContinuousJob, snapshot: Snapshot) -> Json:
    status, backoff, runs = job.status, job.status.backoff or NO_BACKOFF, snapshot.history_of(job)
    current = snapshot.get(Run, status.current_run)
    shown = current or (runs[0] if runs else None)
    afresh = "restart" if status.current_run or status.state == "BACKING_OFF" else "run"
    return {
        "buttons": [_button("resume" if job.spec.paused else "pause", job), _button(afresh, job)],
        "backoff": {
            "failures": backoff.consecutive_failures,
            "threshold": job.spec.backoff.failure_threshold,
            "delay": backoff.delay.total_seconds(),
            "maxDelay": job.spec.backoff.max_delay.total_seconds(),
            "until": status.next_try_time or backoff.next_run_time,
        },
        "attempts": _attempts(current) if current else [],
        "log": shown and shown.name,
        "facts": {
            "Current run": _links(Run, status.current_run),
            "Tasks": ", ".join(task.name for task in job.spec.tasks),
            "Retry mode": job.spec.task_retry_mode,
            "Update policy": job.spec.update_policy,
            "Last failure": _time(status.last_failure and status.last_failure.time),
            "Not up to date": unmet(job, "UpToDate"),
        },
    }


def _job_or_crawler(found: Job | Crawler, snapshot: Snapshot) -> Json:
    subject, triggers = subject_of(type(found), found.name), snapshot.graph.triggers
    starters = [
        name
        for name in snapshot.graph.naming(subject)
        if any(action.target == subject for action in triggers[name].actions)
    ]
    facts: Json = {"Started by": _links(Trigger, *starters), "Timeout": format_duration(found.spec.timeout)}
    parts: Json = {"buttons": [_button("run", found)], "facts": facts}
    if isinstance(found, Crawler):
        facts["Database"] = found.spec.database
    else:
        facts |= {"Retries": str(found.spec.max_retries), "Runs at once": found.spec.max_concurrent_runs}
        parts["values"] = {
            "Default arguments": found.spec.default_arguments,
            "Non-overridable arguments": found.spec.non_overridable_arguments,
        }
    return parts


def _table(table: Table) -> Json:
    spec, status = table.spec, table.status
    return {
        "buttons": [],
        "message": status.not_applied,
        "schema": [
            {"name": column.name, "type": column.type, "partitionKey": is_key}
            for columns, is_key in ((spec.columns, False), (spec.partition_keys, True))
            for column in columns
        ],
        "changes": [{"time": change.time, "message": change.message} for change in reversed(status.changes)],
        "ddl": {dialect: ddl(spec, dialect) for dialect in Dialect},
        "facts": {
            "Location": spec.location,
            "Format": spec.format,
            "Files": status.files,
            "Size": status.bytes and {"bytes": status.bytes},
            "Partitions": status.partitions,
            "Crawler": _links(Crawler, table.metadata.labels.get(Label.CRAWLER)),
        },
        "values": {"Options": spec.options},
    }
