"""What starts a Databricks job, as the fields of a Trigger."""

import re
from datetime import timedelta

from runcue.api.base import Json
from runcue.importers.draft import FROM_AN_EVENT, Draft
from runcue.importers.options import Options
from runcue.importers.values import Value
from runcue.manifests.gaps import gap

_UNITS = {"HOURS": timedelta(hours=1), "DAYS": timedelta(days=1), "WEEKS": timedelta(weeks=1)}


def was_running(start: Value) -> bool | str:
    return start["pause_status"].choice({"UNPAUSED": True, "PAUSED": False}, "UNPAUSED")


def start_of(draft: Draft, job: Value, options: Options) -> Json:
    if start := job["schedule"]:
        schedule = _from_quartz(draft, start.required("quartz_cron_expression"))
        fields = {"schedule": schedule, "timeZone": start["timezone_id"].text() or None}
    elif periodic := (start := job["trigger"])["periodic"]:
        unit = periodic.required("unit").choice(_UNITS)
        interval = periodic.required("interval")
        interval.number(lowest=1)
        fields = {"schedule": unit if isinstance(unit, str) else f"@every {interval.duration(unit)}"}
        draft.note(periodic, "its intervals count from 1970-01-01 00:00 UTC, not from its last run")
    else:
        if start:
            start.discard("pause_status")
            draft.note(start, FROM_AN_EVENT)
        return {"type": "OnDemand"}
    on = draft.initial_switch(start, was_running(start), options.activate)
    return {"type": "Scheduled", **fields, "startOnCreation": on}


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
