"""What starts a Databricks job, as the fields of a Trigger."""

import re
from datetime import timedelta

from runcue.api.base import Json
from runcue.importers.databricks.zones import iana_zone
from runcue.importers.draft import Draft
from runcue.importers.options import Options
from runcue.importers.values import Value
from runcue.manifests.gaps import gap, parameter_gap

SECOND = timedelta(seconds=1)

_UNITS = {unit.upper(): timedelta(**{unit: 1}) for unit in ("minutes", "hours", "days", "weeks")}


def was_running(start: Value) -> bool | str:
    return start["pause_status"].choice({"UNPAUSED": True, "PAUSED": False}, "UNPAUSED")


def starts_of(job: Value) -> list[Value]:
    """Each thing that starts the job, in the shape of an entry of its `triggers` list."""
    starts = []
    for key in ("schedule", "continuous"):
        if (start := job.take(key)).data is not None:
            outer = {name: start.take(name) for name in ("pause_status", "sql_condition")}
            outer["sql_condition"].used = False
            starts.append(start if start.unknown else start.with_data({key: start, **outer}))
    if trigger := job.take("trigger"):
        starts.append(trigger)
    listed = job.take("triggers")
    return [*starts, *([listed] if listed.gaps else listed.items())]


def start_of(draft: Draft, start: Value, options: Options) -> Json:
    if schedule := start["schedule"]:
        fields: Json = {
            "type": "Scheduled",
            "schedule": _from_quartz(draft, schedule.required("quartz_cron_expression")),
            "timeZone": iana_zone(schedule["timezone_id"].text().strip()) or None,
        }
    elif periodic := start["periodic"]:
        unit = periodic.required("unit").choice(_UNITS)
        interval = periodic.required("interval")
        interval.number(lowest=1)
        every = unit if isinstance(unit, str) else f"@every {interval.duration(unit)}"
        fields = {"type": "Scheduled", "schedule": every}
        draft.note(periodic, "its intervals count from 1970-01-01 00:00 UTC, not from its last run")
    elif arrival := start["file_arrival"]:
        fields = {"type": "Event", **_file_arrival(draft, arrival, options)}
    else:
        fields = {"type": "Event"}
    return fields | {"startOnCreation": draft.initial_switch(start, was_running(start), options.activate)}


def _file_arrival(draft: Draft, arrival: Value, options: Options) -> Json:
    url = arrival.required("url").text()
    if url.startswith(("/", "dbfs:")):  # only Unity Catalog knows where a volume is stored
        url = options.parameter(url) or parameter_gap(url)
    draft.note(arrival, "a pod of its own lists the path: give it credentials in source.files.template")
    apart, quiet = arrival["min_time_between_triggers_seconds"], arrival["wait_after_last_change_seconds"]
    waits = [wait for wait in (apart, quiet) if wait.number()]
    if quiet in waits:
        longest = max(waits, key=lambda wait: int(wait.text().partition(".")[0]) if not wait.gaps else 2**63)
        batch = {"quiet": longest.duration(SECOND), "window": "1d"}
    else:  # Databricks starts one run for all the files of a listing
        batch = {"window": apart.duration(SECOND) or "10s"}
    return {"source": {"files": {"path": url}}, "batch": batch}


def require_all_read(draft: Draft, start: Value) -> None:
    """Whatever decides when a job runs must be carried over, or be a gap."""
    draft.gaps += (part.gaps for part in start.walk() if part.unknown)
    for part in start.unused_parts():
        draft.gaps.append(
            gap(f"its {part.path[-1]} decides when it runs, and has no counterpart: replace it")
        )


def _from_quartz(draft: Draft, expression: Value) -> str:
    """Glue's form is Quartz's without the seconds."""
    if expression.gaps:
        return expression.gaps
    if len(words := expression.text().split()) not in (6, 7):
        raise expression.error('Quartz has six or seven fields, seconds first, as in "0 30 2 * * ?"')
    seconds, *rest = words
    if seconds.isdecimal():
        if seconds.strip("0"):
            draft.note(expression, f"it fires on the minute, not {seconds} seconds after it")
        return f"cron({' '.join([*rest, '*'][:6])})"
    step = re.fullmatch("[*0]/([1-9][0-9]?)", seconds)
    if step and 60 % int(step[1]) == 0 and set(rest) <= {"*", "?"}:
        return f"@every {step[1]}s"
    return gap(f"{expression.text()} names several seconds of a minute: write a cron schedule, or @every")
