"""The page of one object. A part that it does not have is left out."""

from collections.abc import Sequence
from datetime import datetime

from runcue.api.base import Json, Resource
from runcue.api.chain import Chain
from runcue.api.continuous_job import NO_BACKOFF, ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.kinds import subject_of
from runcue.api.names import Label
from runcue.api.pool import Pool
from runcue.api.run import Run
from runcue.api.table import Table
from runcue.api.trigger import Trigger
from runcue.catalog.ddl import Dialect, ddl
from runcue.catalog.table_change import unread_note
from runcue.queries.facts import Fact, ObjectLink, ZonedTime, facts_of
from runcue.queries.history import current_of, retries_of
from runcue.rules.status_conditions import first_line
from runcue.rules.triggers.trigger_types import has_switch, starts_chains
from runcue.web.snapshot import Snapshot
from runcue.web.views.graph import graph_of_chain, graph_of_trigger, step_progress
from runcue.web.views.links import link, link_to
from runcue.web.views.rows import PAGE, Shown, row_of


def detail_view(found: Shown, snapshot: Snapshot) -> Json:
    view = row_of(found, snapshot) | _parts(found, snapshot)
    facts = view.get("facts", {})
    if not isinstance(found, Table):
        # The graph shows what a trigger starts.
        shared = {label: value for label, value in facts_of(found).items() if label != "Starts"}
        facts = {
            label: _fact(value) for label, value in shared.items() if not isinstance(value, dict)
        } | facts
        view["values"] = {label: value for label, value in shared.items() if isinstance(value, dict)}
        view["message"] = found.status.message
    view["facts"] = [[label, value] for label, value in facts.items() if value]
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
        case Pool():
            return {"buttons": []}
    return _job_or_crawler(found, snapshot)


def _button(verb: str, target: Resource) -> Json:
    return link_to(target) | {"verb": verb}


def _buttons_of(request: Chain | Run) -> list[Json]:
    if not request.ended:
        return [] if request.spec.stop else [_button("stop", request)]
    return [_button("retry", request)] if isinstance(request, Chain) else []


def _fact(value: Fact) -> object:
    match value:
        case datetime():
            return {"time": value}
        case ZonedTime():
            return {"time": value.instant}
        case ObjectLink():
            return [link(*value)]
    return first_line(str(value))


def _links(kind: type[Resource], *names: str | None) -> list[Json]:
    return [link(kind, name) for name in names if name]


def _trigger(trigger: Trigger, snapshot: Snapshot) -> Json:
    spec, latest = trigger.spec, current_of(snapshot.live_chains_of(trigger))
    buttons = _buttons_of(latest) if latest and latest.status.state != "SUCCEEDED" else []
    if starts_chains(spec):
        buttons.append(_button("fire", trigger))
    if has_switch(spec):
        buttons.append(_button("deactivate" if spec.switched_on else "activate", trigger))
    return {
        "buttons": buttons,
        "graph": graph_of_trigger(trigger, latest, snapshot),
        "latest": latest and row_of(latest, snapshot),
    }


def _chain(chain: Chain, snapshot: Snapshot) -> Json:
    status = chain.status
    steps, retries = (
        [step_progress(step, snapshot) for step in status.steps],
        retries_of(chain, snapshot.chains),
    )
    for step in steps:
        if step["state"] != "KEPT" and (run := snapshot.get(Run, step["run"] or "")):
            step["created"] = run.metadata.creation_timestamp
            step["attempts"] = _attempts(run)
    return {
        "buttons": [] if retries else _buttons_of(chain),
        "graph": graph_of_chain(chain, snapshot),
        "steps": steps,
        "triggers": [link(Trigger, t.name) | {"state": t.state, "note": t.message} for t in status.triggers],
        "log": _default_log(steps),
        "facts": {"Retried as": [*map(link_to, retries)]},
    }


def _default_log(steps: Sequence[Json]) -> str | None:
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
    return {
        "buttons": _buttons_of(run),
        "attempts": _attempts(run),
        "log": run.name,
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
    }


def _job_or_crawler(found: Job | Crawler, snapshot: Snapshot) -> Json:
    subject, triggers = subject_of(type(found), found.name), snapshot.graph.triggers
    starters = [
        name
        for name in snapshot.graph.naming(subject)
        if any(action.target == subject for action in triggers[name].actions)
    ]
    return {"buttons": [_button("run", found)], "facts": {"Started by": _links(Trigger, *starters)}}


def _table(table: Table) -> Json:
    spec, status = table.spec, table.status
    return {
        "buttons": [],
        "message": " ".join(filter(None, (unread_note(status), status.not_applied))),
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
