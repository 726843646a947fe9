"""Made-up namespaces for the stub cluster. The chains' statuses come from the operator's own rules."""

import shlex
from datetime import UTC, datetime, timedelta

from runcue.api.states import RunState
from runcue.api.trigger import TriggerSpec, TriggerStatus
from runcue.rules.chains.plan import make_plan
from runcue.rules.chains.simulation import simulate_chain
from runcue.rules.schedules.schedule import parse_schedule
from runcue.rules.triggers.health import why_in_trouble
from runcue.rules.triggers.trigger_graph import TriggerGraph
from tests import builders
from tests.actions.stub_cluster import NAMESPACE, TEMPLATE, attempt, exited
from tests.builders import conditional

SOURCES = ("orders", "customers", "products", "payments", "refunds", "stock")
FAILURE = "Exit code 1.\nValueError: column amount has 14 rows that are not numbers"
LOG = b"""reading s3://landing/payments/ (24 files)
1,204,311 rows read
checking 11 columns
Traceback (most recent call last):
  File "/app/clean.py", line 48, in check
ValueError: column amount has 14 rows that are not numbers
"""


def command_line(_, words):
    return shlex.join(words)


def ago(seconds):
    return (datetime.now(UTC) - timedelta(seconds=seconds)).isoformat(timespec="seconds")


def condition(type, holds=True, message="", reason=None):
    return {
        "type": type,
        "status": str(holds),
        "reason": reason or type,
        "message": message,
        "lastTransitionTime": ago(0),
    }


def define(cluster, plural, name, spec, **status):
    cluster.put(plural, name, spec, {"conditions": [condition("Ready")], **status})


def scheduled(*jobs, **spec):
    fields = {"type": "Scheduled", "schedule": "0 2 * * *", "startOnCreation": True, **spec}
    return TriggerSpec.from_wire({**fields, "actions": [{"job": job} for job in jobs]})


def sales_triggers():
    """25 steps."""
    return {
        "nightly": scheduled(*(f"extract-{s}" for s in SOURCES), timeZone="Europe/Berlin"),
        **{f"then-clean-{s}": conditional("all", f"extract-{s}", f"clean-{s}") for s in SOURCES},
        "then-sales": conditional("all", "clean-orders clean-customers", "join-sales", "score-churn"),
        "then-ledger": conditional("all", "clean-payments clean-refunds", "build-ledger", "find-fraud"),
        "then-stock": conditional("all", "clean-products clean-stock", "count-stock"),
        "on-bad-data": conditional("any", "clean-payments=FAILED", "quarantine"),
        "then-marts": conditional("all", "join-sales", "sales-mart", "export-crm"),
        "then-finance": conditional("all", "build-ledger", "finance-mart", "close-books"),
        "then-forecast": conditional("all", "count-stock", "forecast", "reorder"),
        "on-failure": conditional("chain", "FAILED", "page-on-call"),
    }


def add_pipeline(cluster, triggers):
    for name, spec in triggers.items():
        define(cluster, "triggers", name, spec.to_wire(), state="ACTIVATED")
        for action in spec.actions:
            define(cluster, "jobs", action.job, {"template": TEMPLATE})


def past_slots(spec, count):
    """Newest first."""
    schedule, slots = parse_schedule(spec.schedule, spec.time_zone), [datetime.now(UTC)]
    for _ in range(count):
        slots.append(schedule.last_until(slots[-1] - timedelta(seconds=1)))
    return [slot.astimezone(UTC).isoformat() for slot in slots[1:]]


def add_record(cluster, name, outcomes):
    """`outcomes` has a letter for each past slot, oldest first: Succeeded, Failed, Waived, or - for none."""
    spec = TriggerSpec.from_wire(cluster.objects["triggers", name]["spec"])
    slots, words = past_slots(spec, len(outcomes))[::-1], {"S": "Succeeded", "F": "Failed", "W": "Waived"}
    ranges = [
        {"from": slot, "to": slot, "outcome": words[letter]}
        for slot, letter in zip(slots, outcomes, strict=True)
        if letter in words
    ]
    schedules = [{"since": slots[0], "schedule": spec.schedule, "timeZone": spec.time_zone}]
    record = {"uid": name, "completeSince": slots[0], "ranges": ranges, "schedules": schedules}
    status = {"slots": record, "missedSlots": "All", "lastSlot": slots[-1]}
    why = why_in_trouble(spec, TriggerStatus.from_wire(status), [], datetime.now(UTC))
    healthy = condition("Healthy", False, why.message, why.reason) if why else condition("Healthy")
    cluster.report("triggers", name, conditions=[condition("Ready"), healthy], **status)
    return slots


def add_chain(cluster, name, triggers, failing=(), age=1500, log=LOG, slot=None):
    """An ended chain of the first of `triggers`, with its runs, their pods and their logs."""
    first, job = next(iter(triggers)), builders.job().spec
    plan = make_plan(TriggerGraph(triggers), first, {}, lambda _: job)
    ends = dict.fromkeys(failing, RunState.FAILED)
    played = simulate_chain(plan, datetime.now(UTC), lambda _: job, lambda _: True, ends)
    steps, last_end = [], age
    for index, each in enumerate(played.steps):
        start = age - 300 * (each.wave - 1)
        end = start - 120 - 47 * index % 170
        step = each.progress.replace(run=f"{each.progress.name}-{name[-5:]}")
        steps.append(step.replace(run_uid=step.run))
        _add_run(cluster, name, step, start, end, log)
        last_end = min(last_end, end)
    message = played.why.message.strip() + (" Exit code 1." if failing else "")
    status = played.status.replace(steps=tuple(steps), plan=plan, message=message).to_wire()
    status |= {"reason": played.why.reason, "cause": "Schedule"}
    status |= {"startTime": ago(age), "completionTime": ago(last_end)}
    labels = {"runcue.dev/trigger": first}
    spec = {"trigger": first} | ({"scheduledTime": slot} if slot else {})
    cluster.put("chains", name, spec, status, labels=labels, creationTimestamp=ago(age))


def _add_run(cluster, chain, step, start, end, log):
    failed = step.state.failed
    status = {"state": step.state, "completionTime": ago(end), "startTime": ago(start)}
    status |= {"reason": "Error", "message": FAILURE} if failed else {"reason": "Succeeded"}
    only = attempt(1, pod=step.run, runningSince=ago(start - 15), exitCode=int(failed), **status)
    cluster.put(
        "runs",
        step.run,
        {"job": step.job},
        {**status, "attempts": [only]},
        labels={"runcue.dev/chain": chain, "runcue.dev/job": step.job},
        ownerReferences=[{"apiVersion": "runcue.dev/v1", "kind": "Chain", "name": chain, "uid": chain}],
        creationTimestamp=ago(start),
    )
    cluster.pod(step.run, exited(int(failed)))
    cluster.logs[step.run, "main"] = [[log]]


def add_waiting_trigger(cluster, name, *upstream, blocked_slot=None):
    """With `blocked_slot`, it has a chain that waits for that failed slot of the first upstream trigger."""
    keys = [dict(zip(("trigger", "namespace"), reversed(each.split("/")), strict=False)) for each in upstream]
    add_pipeline(cluster, {name: scheduled(name, schedule="0 5 * * *", waitFor=keys)})
    if blocked_slot:
        wait = {"namespace": NAMESPACE, **keys[0], "slots": 1, "from": blocked_slot, "to": blocked_slot}
        status = {
            "state": "WAITING",
            "reason": "WaitingForUpstream",
            "message": f"Waiting for {upstream[0]}.",
        }
        status["waitingFor"] = [wait | {"blocker": "Failed", "blockedSlot": blocked_slot}]
        cluster.put("chains", f"{name}-w8x2p", {"trigger": name}, status, labels={"runcue.dev/trigger": name})


def add_many_triggers(cluster, count):
    for number in range(count):
        source = SOURCES[number % len(SOURCES)]
        on, schedule = number % 23 != 7, f"{number * 7 % 60} * * * *"
        spec = scheduled(f"extract-{source}", schedule=schedule, startOnCreation=on).to_wire()
        status = {"state": "ACTIVATED", "nextSlot": ago(-600 - number * 420 % 3000)}
        name = f"shop-{number // len(SOURCES):03}-{source}"
        define(cluster, "triggers", name, spec, **status if on else {"state": "DEACTIVATED"})


def add_backing_off_job(cluster, name, seconds_left):
    message, due = "5 runs have failed in a row. The last: Exit code 1.", ago(-seconds_left)
    define(
        cluster,
        "continuousjobs",
        name,
        {"tasks": [{"name": "clicks", "template": TEMPLATE}]},
        state="BACKING_OFF",
        message=message,
        conditions=[condition("Ready"), condition("Healthy", False, message, "BackingOff")],
        nextTryTime=due,
        backoff={"consecutiveFailures": 5, "delay": f"{2 * seconds_left}s", "nextRunTime": due},
    )


def add_table(cluster, name, **columns):
    spec = {"database": "lake", "name": name, "location": f"s3://landing/{name}/", "format": "parquet"}
    spec |= {"columns": [{"name": column, "type": type} for column, type in columns.items()]}
    spec |= {"partitionKeys": [{"name": "day", "type": "date"}], "include": ["**/*.parquet"]}
    cluster.put("tables", f"lake.{name}", spec, {"files": 730, "bytes": 4_200_000_000, "partitions": 365})
