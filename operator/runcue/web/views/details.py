"""The page of one object. A part that it does not have is left out."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from runcue.api.base import Json, Resource
from runcue.api.chain import Chain, defining_trigger
from runcue.api.continuous_job import NO_BACKOFF, ContinuousJob
from runcue.api.crawler import Crawler
from runcue.api.job import Job
from runcue.api.kinds import subject_of
from runcue.api.pool import Pool
from runcue.api.run import Run
from runcue.api.slots import UpstreamWait
from runcue.api.table import Table
from runcue.api.trigger import Trigger
from runcue.catalog.ddl import Dialect, ddl
from runcue.catalog.table_change import crawler_of, is_gone
from runcue.queries.continuous import failing_tasks
from runcue.queries.crawls import crawl_summary
from runcue.queries.events import waiver_of
from runcue.queries.facts import Fact, ObjectLink, ZonedTime, facts_of
from runcue.queries.history import Definition, current_of, retries_of
from runcue.queries.operator_liveness import is_observed
from runcue.queries.tables import table_note
from runcue.queries.trouble import chains_to_repair
from runcue.queries.wording import format_slot, with_times_in
from runcue.rules.chains.chain_retry import arguments_of
from runcue.rules.events.batch_reading import events_of
from runcue.rules.events.failed_batches import failed_batches
from runcue.rules.runs.arguments import variable
from runcue.rules.schedules.backfill import backfill_of
from runcue.rules.schedules.upstream import name_of_upstream, why_blocked
from runcue.rules.status_conditions import first_line
from runcue.rules.triggers.trigger_types import has_switch, starts_chains
from runcue.text import listing
from runcue.web.snapshot import Snapshot
from runcue.web.views.calendar import calendar_view
from runcue.web.views.dependencies import dependencies_view
from runcue.web.views.events import batch_view, event_trigger_view
from runcue.web.views.graph import graph_of_chain, graph_of_trigger
from runcue.web.views.links import button, link, link_to
from runcue.web.views.row_status import Shown
from runcue.web.views.rows import PAGE, row_of
from runcue.web.views.steps import attempts_of, fan_out_view, timeline_step

_LISTS = ("Targets", "Waits for")
# The page shows these in its heading, its graph or its backoff card.
_SHOWN_ELSEWHERE = ("Starts", "In trouble", "Failures in a row", "Next try", "Current run", "Events")


def detail_view(found: Shown, snapshot: Snapshot, query: Mapping[str, str]) -> Json:
    view = row_of(found, snapshot) | _parts(found, snapshot, query)
    facts = view.get("facts", {})
    if not isinstance(found, Table):
        shared = {label: value for label, value in facts_of(found).items() if label not in _SHOWN_ELSEWHERE}
        zone = snapshot.zone_of(found)
        facts = {
            label: _fact(label, value, zone) for label, value in shared.items() if not isinstance(value, dict)
        } | facts
        view["values"] = {label: value for label, value in shared.items() if isinstance(value, dict)}
        view["values"] |= view.pop("replacedValues", {})
        view["message"] = with_times_in(zone, _message(found, view["note"] if view["trouble"] else ""))
    view["facts"] = [[label, value] for label, value in facts.items() if value]
    if not isinstance(found, Chain | Run | Table):
        history = snapshot.history_of(found)
        view["history"] = [row_of(each, snapshot) for each in history[:PAGE]]
        view["older"] = len(history[PAGE:])
    return view


def _message(found: Definition | Chain | Run, trouble: str) -> str:
    if not is_observed(found) and found.status.observed_generation >= 0:
        return "No operator has picked up the latest change yet."
    return trouble or found.status.message


def _parts(found: Shown, snapshot: Snapshot, query: Mapping[str, str]) -> Json:
    match found:
        case Trigger():
            return _trigger(found, snapshot, query)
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
        case Crawler():
            return _crawler(found, snapshot)
    return _runnable(found, snapshot)


def _buttons_of(request: Chain | Run) -> list[Json]:
    if not request.ended:
        return [] if request.spec.stop else [button("stop", request)]
    is_retriable = isinstance(request, Chain) and not (request.spec.waive or request.spec.waive_chain)
    return [button("retry", request)] if is_retriable else []


def _fact(label: str, value: Fact, zone: str) -> object:
    match value:
        case datetime():
            return {"time": value}
        case ZonedTime():
            return {"slot": format_slot(value.instant, zone)}
        case ObjectLink():
            return [link(*value)]
    return str(value).splitlines() if label in _LISTS else with_times_in(zone, first_line(str(value)))


def _links(kind: type[Resource], *names: str | None) -> list[Json]:
    return [link(kind, name) for name in names if name]


def _trigger(trigger: Trigger, snapshot: Snapshot, query: Mapping[str, str]) -> Json:
    spec, chains = trigger.spec, snapshot.chains_of(trigger)
    latest = current_of(snapshot.live_chains_of(trigger))
    buttons = [button("retry", chain) for chain in chains_to_repair(trigger, chains, datetime.now(UTC))[:1]]
    if latest and latest.status.state != "SUCCEEDED" and not (latest.ended and buttons):
        buttons += _buttons_of(latest)
    if starts_chains(spec) and any(
        backfill_of(each) and not (each.ended or each.spec.stop) for each in chains
    ):
        buttons.append(button("stop-backfill", trigger))
    if starts_chains(spec):
        buttons.append(button("fire", trigger, waits=bool(spec.wait_for)))
    if has_switch(spec):
        buttons.append(button("deactivate" if spec.switched_on else "activate", trigger))
    return {
        "buttons": buttons,
        "graph": graph_of_trigger(trigger, latest, snapshot),
        "events": event_trigger_view(trigger, snapshot),
        "calendar": calendar_view(trigger, snapshot, query),
        "dependencies": dependencies_view(snapshot, trigger) if spec.schedule else None,
        "latest": latest and row_of(latest, snapshot),
    }


def _chain(chain: Chain, snapshot: Snapshot) -> Json:
    status = chain.status
    steps = [timeline_step(step, chain, snapshot) for step in status.steps]
    retries = retries_of(chain, snapshot.chains)
    buttons, waiver = [] if retries else _buttons_of(chain), waiver_of(chain, snapshot.chains)
    if events_of(chain) and any(each is chain for each in failed_batches(snapshot.chains)):
        buttons.append(button("waive", chain))
    return {
        "buttons": buttons,
        "batch": batch_view(chain),
        "graph": graph_of_chain(chain, snapshot),
        "steps": steps,
        "triggers": [
            link(Trigger, defining_trigger(each.name))
            | {"title": each.name, "state": each.state, "note": each.message}
            for each in status.triggers
        ],
        "fanOuts": [fan_out_view(step, chain, snapshot) for step in status.steps if step.items is not None],
        "log": _default_log(steps),
        "waits": [] if chain.ended else [_wait(wait, chain, snapshot) for wait in status.waiting_for],
        "facts": {"Retried as": [*map(link_to, retries)], "Waived by": waiver and [link_to(waiver)]},
        "replacedValues": {"Arguments": _marking_ignored(chain, snapshot)},
    }


def _wait(wait: UpstreamWait, chain: Chain, snapshot: Snapshot) -> Json:
    is_local = wait.namespace == chain.namespace
    upstream = snapshot.get(Trigger, wait.trigger if is_local else "")
    zone = snapshot.zone_of(upstream or chain)
    return link(Trigger, wait.trigger) | {
        "namespace": None if is_local else wait.namespace,
        "title": name_of_upstream(chain.namespace, (wait.namespace, wait.trigger)),
        "slots": wait.slots,
        "first": wait.from_ and format_slot(wait.from_, zone),
        "last": wait.to and format_slot(wait.to, zone),
        "note": with_times_in(zone, why_blocked(chain.namespace, wait)) if wait.blocker else "",
    }


def _marking_ignored(chain: Chain, snapshot: Snapshot) -> dict[str, str]:
    """The chain's arguments, each with the steps that did not use it."""
    runs = {
        step.name: run
        for step in chain.status.steps
        for run in (snapshot.get(Run, step.run), *snapshot.item_runs(chain, step).values())
        if run
    }

    def marked(key: str, value: str) -> str:
        steps = [
            name for name, run in runs.items() if variable(key) in map(variable, run.status.ignored_arguments)
        ]
        return f"{value}  (not overridable, so ignored by {listing(steps)})" if steps else value

    return {key: marked(key, value) for key, value in arguments_of(chain).items()}


def _default_log(steps: Sequence[Json]) -> str | None:
    """The run whose log to show unasked: the first that failed, else one at work, else the last."""
    ran = [step for step in steps if step["run"]]
    failed = [step for step in ran if step["state"] in ("FAILED", "TIMEOUT")]
    running = [step for step in ran if step["state"] == "RUNNING"]
    return next((str(step["run"]) for step in (*failed, *running, *reversed(ran))), None)


def _run(run: Run) -> Json:
    return {
        "buttons": _buttons_of(run),
        "attempts": attempts_of(run),
        "log": run.name,
    }


def _continuous_job(job: ContinuousJob, snapshot: Snapshot) -> Json:
    status, runs = job.status, snapshot.history_of(job)
    # Between two runs the page keeps the last one, so that nothing moves.
    shown = snapshot.get(Run, status.current_run or (runs[0].name if runs else ""))
    afresh = "run" if job.spec.paused and not status.current_run else "restart"
    return {
        "buttons": [button("resume" if job.spec.paused else "pause", job), button(afresh, job)],
        "backoff": _backoff(job, shown),
        "attempts": attempts_of(shown) if shown else [],
        "log": shown and shown.name,
    }


def _backoff(job: ContinuousJob, run: Run | None) -> Json | None:
    """None unless something has failed. The wait for minInterval is no backoff."""
    backoff, tasks = job.status.backoff or NO_BACKOFF, failing_tasks(run) if run else {}
    if not backoff.consecutive_failures and not tasks:
        return None
    return {
        "tasks": tasks,
        "failures": backoff.consecutive_failures,
        "threshold": job.spec.backoff.failure_threshold,
        "delay": backoff.delay.total_seconds(),
        "maxDelay": job.spec.backoff.max_delay.total_seconds(),
        "until": job.status.next_try_time,
    }


def _runnable(found: Job | Crawler, snapshot: Snapshot) -> Json:
    subject, triggers = subject_of(type(found), found.name), snapshot.graph.triggers
    starters = [
        name
        for name in snapshot.graph.naming(subject)
        if any(action.target == subject for action in triggers[name].actions)
    ]
    return {"buttons": [button("run", found)], "facts": {"Started by": _links(Trigger, *sorted(starters))}}


def _crawler(crawler: Crawler, snapshot: Snapshot) -> Json:
    view = _runnable(crawler, snapshot)
    tables = sorted((t for t in snapshot.all(Table) if crawler_of(t) == crawler.name), key=lambda t: t.name)
    ended = (run for run in snapshot.history_of(crawler) if isinstance(run, Run) and run.ended)
    if last := next(ended, None):
        view["lastCrawl"] = row_of(last, snapshot) | {"tables": crawl_summary(last)}
    if crawler.spec.targets or tables:
        view |= {"tables": [row_of(t, snapshot) for t in tables[:PAGE]], "moreTables": len(tables[PAGE:])}
    return view


def _table(table: Table) -> Json:
    spec, status = table.spec, table.status
    return {
        "buttons": [],
        "message": table_note(table, datetime.now(UTC)),
        "schema": [
            {"name": column.name, "type": column.type, "partitionKey": is_key}
            for columns, is_key in ((spec.columns, False), (spec.partition_keys, True))
            for column in columns
        ],
        "changes": [{"time": change.time, "message": change.message} for change in reversed(status.changes)],
        "ddl": None if is_gone(status) else {dialect: ddl(spec, dialect) for dialect in Dialect},
        "facts": {
            "Location": spec.location,
            "Format": spec.format,
            "Files": status.files,
            "Size": status.bytes and {"bytes": status.bytes},
            "Partitions": status.partitions,
            "Crawler": _links(Crawler, crawler_of(table)),
        },
        "values": {"Options": spec.options},
    }
